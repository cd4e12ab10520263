"""Who the user is on each server: one private file apiece, in their config folder."""

from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import quote, unquote

from platformdirs import user_config_path


class Tokens:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or user_config_path("samedeal", appauthor=False)

    def get(self, url: str) -> str | None:
        try:
            return self._file(url).read_text(encoding="utf-8-sig", errors="replace").strip() or None
        except OSError:
            return None

    def remember(self, url: str, token: str) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is private from its first moment, and the rename leaves no half-written token.
        with NamedTemporaryFile("w", encoding="utf-8", dir=self.folder, delete=False) as file:
            file.write(f"{token}\n")
        Path(file.name).replace(self._file(url))

    def last_server(self) -> str | None:
        newest = max(self.folder.glob("*.token"), key=lambda file: file.stat().st_mtime_ns, default=None)
        return unquote(newest.stem) if newest else None

    def _file(self, url: str) -> Path:
        return self.folder / f"{quote(url, safe='')}.token"
