"""The browser client's files, read and compressed once."""

import gzip
from dataclasses import dataclass
from hashlib import sha256
from html import escape

from samedeal.resources import SITE

TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True)
class File:
    content_type: str
    plain: bytes
    gzipped: bytes
    etag: str

    @classmethod
    def of(cls, content_type: str, content: bytes) -> "File":
        return cls(content_type, content, gzip.compress(content), f'W/"{sha256(content).hexdigest()[:20]}"')


def load_site(base_path: str) -> dict[str, File]:
    """By path below the site's root. A request never touches the file system, so it cannot wander in it."""
    base = f'<base href="{escape(base_path)}">'.encode()
    return {
        path.relative_to(SITE).as_posix(): File.of(
            TYPES[path.suffix], path.read_bytes().replace(b'<base href="/">', base)
        )
        for path in SITE.rglob("*")
        if path.suffix in TYPES
    }
