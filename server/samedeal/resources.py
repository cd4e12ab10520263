"""Files that a wheel carries inside the package, and a checkout keeps at its top."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _find(packaged: str, in_checkout: str) -> Path:
    return _PACKAGE / packaged if (_PACKAGE / packaged).is_dir() else _PACKAGE.parent.parent / in_checkout


MIGRATIONS = _find("_migrations", "migrations")
SITE = _find("_site", "clients/web/site")
