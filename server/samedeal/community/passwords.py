"""Hashing passwords. Each call takes 64 MiB and a good part of a second, so none may run on the event loop."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from samedeal.protocol.errors import Refused

SHORTEST = 8
_HASHER = PasswordHasher(parallelism=1)  # more lanes would take the cores that races are using


def _normalised(typed: str) -> str:
    """The same on every keyboard, and without the space or line end that pasting brings along."""
    return unicodedata.normalize("NFKC", typed).strip()


def check_strength(typed: str) -> None:
    if len(_normalised(typed)) < SHORTEST:
        raise Refused("bad_password", f"a password has at least {SHORTEST} characters")


def hash_password(typed: str) -> str:
    return _HASHER.hash(_normalised(typed))


def matches(password_hash: str, typed: str) -> bool:
    try:
        return _HASHER.verify(password_hash, _normalised(typed))
    except VerifyMismatchError:
        return False
