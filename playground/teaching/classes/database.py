"""The SQLite file that holds every class. Several server processes may share it."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from playground.errors import InputError

VERSION = 1
SCHEMA = (
    """CREATE TABLE classes (
        id TEXT PRIMARY KEY,  -- the digest of the teacher's key
        code TEXT UNIQUE,
        is_open INTEGER NOT NULL,
        expires_at REAL NOT NULL,
        worksheet BLOB  -- NULL: deleted, and no copy may bring it back
    )""",
    """CREATE TABLE students (
        id TEXT PRIMARY KEY,  -- the digest of the class's id and the student's token
        class TEXT NOT NULL REFERENCES classes ON DELETE CASCADE,
        name TEXT,  -- NULL: removed
        joined_at REAL NOT NULL,
        seen_at REAL NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,  -- rises when the picture or the link changes
        report TEXT,
        link TEXT,
        picture BLOB
    )""",
    "CREATE INDEX students_by_class ON students (class, revision)",
    """CREATE TABLE hand_ins (
        student TEXT PRIMARY KEY REFERENCES students ON DELETE CASCADE,
        handed_at REAL NOT NULL,
        content BLOB NOT NULL
    )""",
    f"PRAGMA user_version = {VERSION}",
)
WAIT_SECONDS = 20  # for another process to finish writing


def data_folder() -> Path:
    return Path(os.environ.get("NEURAL_PLAYGROUND_DATA") or Path.home() / ".neural-playground")


class Database:
    """Nothing is written to the disk until the first use."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "classes.sqlite3"
        self._connection: sqlite3.Connection | None = None
        self._turn = Lock()

    @contextmanager
    def transaction(
        self, writes: bool = True, is_durable: bool = True
    ) -> Iterator[sqlite3.Connection]:
        """What is durable has reached the disk when the block ends."""
        with self._connected() as connection, connection:
            if writes:
                connection.execute(f"PRAGMA synchronous = {'FULL' if is_durable else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection

    def erase_log(self) -> None:
        """SQLite's log would keep what has been deleted."""
        with self._connected() as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._turn:
            try:
                self._connection = self._connection or self._connect()
                yield self._connection
            except sqlite3.Error, OSError:
                logging.getLogger(__name__).exception("Could not use %s", self.path)
                raise InputError(
                    "The server cannot store classes just now. Its log has the reason."
                ) from None

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(0o600)
        connection = sqlite3.connect(
            self.path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        connection.row_factory = sqlite3.Row
        for setting in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError("This server's classes were stored by a newer Neural Playground.")
            for statement in () if version else SCHEMA:
                connection.execute(statement)
        return connection
