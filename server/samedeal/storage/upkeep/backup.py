"""Whole SQLite files: checking one, and backing one up while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from samedeal.storage.database import Unusable


def check_sound(file: Path) -> None:
    """Reads every page."""
    with closing(sqlite3.connect(file)) as database:
        if database.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise Unusable("the file is corrupt: restore a backup")


def back_up(source: Path, target: Path) -> None:
    """One moment of the source, taken without holding up its writer. The target appears whole or not at all."""
    with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(0o600)  # it holds live seeds and password hashes
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # so that it opens on read-only media too
        check_sound(draft)
        draft.replace(target)
