"""The browser client's files, read and compressed once."""

import gzip
import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from html import escape
from pathlib import Path

from samedeal.resources import SITE
from samedeal.transport.joining import join_modules, join_styles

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
PAGE = "index.html"
SOFTWARE = "Samedeal"
_ENTRY = "main.js"
_APART = ["desk/page.js"]
"""Pages that few people open, so that nobody else has to load them."""
_STYLE_SHEETS = re.compile(r'(?: *<link rel="stylesheet" href="[^"]+">\n)+')
_REFERENCE = re.compile(r'\b(href|src)="([^"]+)"')


@dataclass
class File:
    content_type: str
    plain: bytes
    immutable: bool = False

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.plain)

    @cached_property
    def etag(self) -> str:
        return f'W/"{sha256(self.plain).hexdigest()[:20]}"'


def load_site(base_path: str, folder: Path = SITE, *, site_name: str = SOFTWARE) -> dict[str, File]:
    """By path below the site's root. A request never touches the file system, so it cannot wander in it.

    The page names its files under `static/VERSION/`, where browsers keep them for good. They ask for the page itself
    on every visit, so any change reaches them at once.
    """
    paths = sorted(path for path in folder.rglob("*") if path.suffix in TYPES)
    sources = {path.relative_to(folder).as_posix(): path for path in paths}
    plain = {name: File(TYPES[path.suffix], path.read_bytes()) for name, path in sources.items()}
    texts = {name: path.read_text("utf-8") for name, path in sources.items() if path.suffix in (".css", ".html", ".js")}

    [links] = _STYLE_SHEETS.findall(texts[PAGE])
    styles = join_styles(texts, [path for _, path in _REFERENCE.findall(links)])
    assets = {name: file for name, file in plain.items() if name != PAGE} | {
        **{name: File(TYPES[".js"], script.encode()) for name, script in join_modules(texts, _ENTRY, _APART).items()},
        "styles.css": File(TYPES[".css"], styles.encode()),
    }
    version = sha256("".join(name + file.etag for name, file in assets.items()).encode()).hexdigest()[:12]
    static = f"static/{version}/"

    page = texts[PAGE].replace(links, '    <link rel="stylesheet" href="styles.css">\n')
    page = _REFERENCE.sub(lambda match: f'{match[1]}="{static if match[2] in assets else ""}{match[2]}"', page)
    page = page.replace(SOFTWARE, escape(site_name)).replace('<base href="/">', f'<base href="{escape(base_path)}">')
    versioned = {static + name: File(file.content_type, file.plain, immutable=True) for name, file in assets.items()}
    return plain | versioned | {PAGE: File(TYPES[".html"], page.encode())}
