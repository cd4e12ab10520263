"""Which names are refused: those that would pass for the site's staff, and abusive ones."""

import re
from collections.abc import Collection, Iterable
from hashlib import sha256

import regex
from pyobscenity import english_dataset  # type: ignore[import-untyped]

from samedeal.community import names
from samedeal.community.readings import plain_words, readings, runs
from samedeal.protocol.errors import Refused

_ABUSIVE = "that name has a word that this site does not allow: choose another"
_RESERVED = "that name could be taken for the staff of this site: choose another"

_PRODUCT = "samedeal"
_TITLES = "admins?", "administrators?", "moderators?", "mods?", "staff", "sysops?", "webmaster"
"""Refused as any word of a name."""
_TITLES_WITHIN = r"\badmii?n", r"admins?\b", "modera[dt](?:or|er|eur|rice)", _PRODUCT
_TITLES_ABROAD = "админ", "модератор", "管理员", "管理員", "관리자", "운영자"
"""Sought in the name as it is written, since their plain words need a table that would slow every start."""
_ROLES = *_TITLES, "moderation", "support", "official", "system", "operator", "helpdesk", "siteowner"
_FILLERS = (
    *("the", "x", "real", "site", "server", "team", "host", "owner", "bot", "help", "head", "super", "member"),
    *("customer", "tech", "message"),
)
"""A name is refused if it is made of nothing but roles and these."""

_UNMISTAKABLE = (
    *("f[uv]ck", "fcuk", "phuck", "c[uv]nt(?!h)", r"bitch(?!e\b)", "whore(?!n)", "n[il]gger", "ni(?:gg|qq)a"),
    *("faggot", "hitler", "siegheil", "pa?edophile", "masturbat", "wetback"),
)
"""Refused even inside another word, as the list's long entries are. Too many names hold its short ones."""
_UNLISTED = (
    *("nazi", "kkk", "paedo", "wank(?:er|ing)", "shit(?:e|t?y|ter|ting)", "titt(?:y|ies)", "slutty", "pussies"),
    *("faggy", "raped", "biatch", "fuk(?:u|you)"),
)
_REAL_NAMES = (
    *("dicks?", "fu", "fuk", "fk", "f[ae]ck", "abb?os?", "bich", "hookers?", "dykes?", "semen", "negros?", "cocks"),
    *("de cock", "[a-z]anal", "cum (?:hardy|laude)", "bastard[aio]s?", r"\w+incesti"),
)
_BEGINNINGS = "big", "bull", "horse", "dip", "dumb", "fat", "jack", "holy", "eat", "neo", "child", "my", "suckmy", "x+"
_ENDINGS = (
    *("head", "hole", "face", "bag", "hat", "shot", "hub", "wipe"),
    *("sucker", "licker", "eater", "lord", "lover", "star", "x+"),
)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_LONG_WORD = 7
_LONG_ENTRY = 6


def _any(patterns: Iterable[str]) -> str:
    return f"(?:{'|'.join(patterns) or '(?!)'})"


class NameRules:
    def __init__(self, site_name: str, own_words: Collection[str]) -> None:
        own = sorted({plain_words(word).replace(" ", "") for word in own_words} - {""})
        self._own_words = frozenset(own)
        self._own_parts = [word for word in own if len(word) >= _LONG_WORD or _UNSPACED.search(word)]
        self._site_name = re.compile(_or_alike(re.escape(plain_words(site_name).replace(" ", "") or _PRODUCT)))

        role = _any(map(_or_alike, (*_ROLES, _PRODUCT)))
        self._only_roles = re.compile(f"{_any(_FILLERS)}*{role}{_any((role, *_FILLERS))}*")
        self._title = re.compile(_or_alike(_any([rf"\b{_any(_TITLES)}\b", *_TITLES_WITHIN])))

        entries = english_dataset.containers
        spellings = [each.as_regex().replace(r"\b", "") for entry in entries for each in entry.patterns]
        headwords = [entry.metadata["originalWord"].replace(" ", "") for entry in entries]
        listed = _any([*spellings, *_UNLISTED])
        innocent = [re.escape(term) for entry in entries for term in entry.whitelistedTerms]
        unmistakable = _any([*_UNMISTAKABLE, *(word for word in headwords if len(word) >= _LONG_ENTRY)])
        beginning, ending = _any(_BEGINNINGS), _any(_ENDINGS)
        self._innocent = re.compile(_any([rf"\b{_any(_REAL_NAMES)}\b", *innocent]))
        self._abuse = re.compile(rf"{unmistakable}|\b{beginning}?{listed}{{1,2}}{ending}?s?\b")
        self._split_abuse = re.compile(rf"{unmistakable}|{beginning}{listed}|{listed}{ending}")

        patterns = self._site_name, self._only_roles, self._title, self._innocent, self._abuse
        self.digest = sha256(repr([own, _TITLES_ABROAD, *(each.pattern for each in patterns)]).encode()).hexdigest()
        """Changes when the rules do."""

    def objection(self, name: str) -> str | None:
        """Why no player may take this tidy name, if that is so."""
        seen = readings(name)
        if any(map(self._is_abusive, seen)):
            return _ABUSIVE
        titled_abroad = any(word.startswith(_TITLES_ABROAD) for word in name.casefold().split())
        return _RESERVED if titled_abroad or any(map(self._is_staff_like, seen)) else None

    def check_player(self, typed: str) -> None:
        if objection := self.objection(names.tidy(typed)):
            raise Refused("bad_name", objection)

    def check_group(self, typed: str) -> None:
        """A school may well have a group called Staff, but no group may pass for the site's own."""
        for words in readings(names.tidy(typed, names.GROUP_NAME_LENGTH)):
            if self._is_abusive(words):
                raise Refused("bad_name", _ABUSIVE)
            if any(_PRODUCT in each and self._only_roles.fullmatch(each) for each in self._joined(words)):
                raise Refused("bad_name", _RESERVED)

    def _is_abusive(self, words: str) -> bool:
        joined = runs(words)
        return bool(
            (self._abuse.search(words) and self._abuse.search(self._innocent.sub("_", words)))
            or any(map(self._split_abuse.fullmatch, joined))
            or not self._own_words.isdisjoint([*words.split(), *joined])
            or any(part in words for part in self._own_parts)
        )

    def _is_staff_like(self, words: str) -> bool:
        titled = self._title.search(words) or any(map(self._title.fullmatch, runs(words)))
        return bool(titled or any(map(self._only_roles.fullmatch, self._joined(words))))

    def _joined(self, words: str) -> set[str]:
        """Also with the product's name for the site's, which could make a pattern backtrack without end."""
        joined = words.replace(" ", "")
        return {joined, self._site_name.sub(_PRODUCT, joined, count=1)}


def _or_alike(pattern: str) -> str:
    """Also with the Latin letters that pass for others."""
    return pattern.replace("m", "(?:m|rn)").replace("i", "[il]")
