"""Addresses and links, as people type them."""

import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from samedeal.protocol.typed import pass_in, room_code
from samedeal_client.errors import SamedealError

_SECURE = {"http": False, "ws": False, "https": True, "wss": True}
_DEFAULT_PORTS = {False: 80, True: 443}
_HOME_NETWORKS = (".local", ".lan", ".internal", ".home.arpa", ".localhost")
# A page of the site, which is whatever follows its sub-path.
_PAGE = re.compile(
    r"/(?:r/(?P<room>[^/]+)|g/(?P<invite>[^/]+)|(?:replay|review|match|p)/[^/]+|(?:ghost|races)/[^/]+/[^/]+"
    r"|(?:daily|games|groups)/[^/]+|daily/[^/]+/[\d-]+|ws|new|daily|leaderboard|account|groups|index\.html)$",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    url: str
    """The site's home page, ending in `/`."""
    room: str | None = None
    """The code in an invitation to a room."""
    invite: str | None = None
    """The invitation to a group."""
    site_pass: str | None = field(default=None, repr=False)
    """What a member's link carries to let a friend into a private site."""

    @classmethod
    def parse(cls, typed: str) -> Self:
        """With no scheme, a public name means TLS unless it has a port of its own."""
        text = _link_in(typed)
        try:
            text.encode()  # a lone surrogate could not be sent
            parts = urlsplit(text if "://" in text else f"//{text}")
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError as fault:
            raise SamedealError("bad_address", f"{typed!r} is not an address: {fault}") from None
        if not re.fullmatch(r"[\w.:%-]+", host) or parts.scheme not in ("", *_SECURE):
            raise SamedealError("bad_address", f"{typed!r} is not an address such as localhost:8000 or a link")
        secure = _SECURE.get(parts.scheme, port == 443 or (port is None and _is_public(host)))
        place = (f"[{host}]" if ":" in host else host) + ("" if port in (None, _DEFAULT_PORTS[secure]) else f":{port}")
        path = parts.path.rstrip("/")
        page = _PAGE.search(path)
        url = f"{'https' if secure else 'http'}://{place}{path[: page.start()] if page else path}/"
        room = page and page["room"] and room_code(page["room"])
        return cls(url, room, page and page["invite"], pass_in(parts.fragment))

    @property
    def socket(self) -> str:
        return f"ws{self.url.removeprefix('http')}ws"

    @property
    def is_loopback(self) -> bool:
        host = (urlsplit(self.url).hostname or "").rstrip(".")
        try:
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return host.rpartition(".")[2] == "localhost"


def _link_in(typed: str) -> str:
    """The link in a message such as `Join me: LINK now`, or else the whole text."""
    words = [word.rstrip(".,;!?)") for word in re.split(r"[\s<>\"'“”‘’(]+", typed)]
    links = (link[0] for word in words if (link := re.search(r"(?:http|ws)s?://.*", word, re.IGNORECASE)))
    pages = (word for word in words if _PAGE.search(word.partition("#")[0]))
    return next(links, None) or next(pages, typed.strip().strip("<>\"'"))


def _is_public(host: str) -> bool:
    return bool(re.search(r"\.[a-z][\w-]*\.?$", host)) and not host.endswith(_HOME_NETWORKS)
