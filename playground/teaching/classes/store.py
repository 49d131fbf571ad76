"""What a teacher may do with a class's key, and a student with a token.

Neither secret is stored. A class's id is the digest of its key, so the id lets a student join and
does nothing more. A student's id is the digest of their token.
"""

import hashlib
import secrets
from collections.abc import Sequence
from sqlite3 import Connection, Row
from time import time
from typing import Annotated, NamedTuple

from pydantic import Field

from playground.errors import InputError
from playground.experiment.validation import Record
from playground.teaching import limits
from playground.teaching.classes.database import Database

CODE_LETTERS, CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 6  # none is mistaken for another
DAY = 24 * 3600
Secret = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]  # or the digest of one


class GoneError(InputError):
    """`state` tells a page whether its own copy may bring the class back: only if it is missing."""

    def __init__(self, state: str, message: str) -> None:
        super().__init__(message)
        self.state = state


class Enrolled(Record):
    id: Secret
    name: str | None = Field(max_length=2 * limits.NAME_LENGTH)  # None: removed
    joined_at: float


class Copy(Record):
    """A class as the teacher's page last saw it."""

    code: str = Field(pattern=f"^[{CODE_LETTERS}]{{{CODE_LENGTH}}}$")
    is_open: bool
    expires_at: float
    students: tuple[Enrolled, ...] = Field(max_length=limits.STUDENTS + limits.REMOVED_STUDENTS)


class Report(NamedTuple):
    text: str  # JSON
    link: str | None = None
    picture: bytes | None = None


def id_of(*secret: str) -> str:
    return hashlib.sha256(" ".join(secret).encode()).hexdigest()[:32]


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database

    # The teacher

    def start(self, worksheet: bytes) -> str:
        """Returns the key."""
        key = secrets.token_hex(16)
        with self.database.transaction() as db:
            _add_class(db, id_of(key), _free_code(db), True, time() + limits.DAYS * DAY, worksheet)
        return key

    def restore(self, key: str, worksheet: bytes, copy: Copy) -> None:
        """Only a class that is missing is restored."""
        if copy.expires_at < time():
            raise GoneError("deleted", "This class has expired.")
        with self.database.transaction() as db:
            if db.execute("SELECT 1 FROM classes WHERE id = ?", [id_of(key)]).fetchone():
                return
            expires_at = min(copy.expires_at, time() + limits.DAYS * DAY)
            code = _free_code(db, copy.code)
            _add_class(db, id_of(key), code, copy.is_open, expires_at, worksheet)
            db.executemany(
                "INSERT OR IGNORE INTO students (id, class, name, joined_at) VALUES (?, ?, ?, ?)",
                [(each.id, id_of(key), each.name, each.joined_at) for each in copy.students],
            )

    def restore_hand_in(self, key: str, student: str, content: bytes, handed_at: float) -> None:
        """What the student has sent since is kept."""
        with self.database.transaction() as db:
            _student(db, id_of(key), student)
            if _hand_in(db, student) in (None, content):
                _put_hand_in(db, id_of(key), student, content, min(handed_at, time()))

    def board(self, key: str, since: int = 0) -> tuple[Row, list[Row]]:
        """The class and its students, with only the links and pictures that are newer."""
        with self.database.transaction(writes=False) as db:
            students = db.execute(
                """SELECT id, name, joined_at, seen_at, revision, report, handed_at,
                    CASE WHEN revision > :since THEN link END AS link,
                    CASE WHEN revision > :since THEN picture END AS picture
                FROM students LEFT JOIN hand_ins ON student = id
                WHERE class = :class ORDER BY joined_at, id""",
                {"class": id_of(key), "since": since},
            )
            return _class(db, id_of(key)), students.fetchall()

    def hand_in_of(self, key: str, student: str) -> bytes:
        with self.database.transaction(writes=False) as db:
            _student(db, id_of(key), student)
            return _hand_in(db, student) or b""

    def set_open(self, key: str, is_open: bool) -> None:
        with self.database.transaction() as db:
            _class(db, id_of(key))
            db.execute("UPDATE classes SET is_open = ? WHERE id = ?", [is_open, id_of(key)])

    def remove(self, key: str, student: str) -> None:
        with self.database.transaction() as db:
            _student(db, id_of(key), student)
            db.execute("DELETE FROM hand_ins WHERE student = ?", [student])
            db.execute(
                """UPDATE students SET name = NULL, report = NULL, link = NULL, picture = NULL
                WHERE id = ?""",
                [student],
            )
        self.database.erase_log()

    def delete(self, key: str) -> None:
        with self.database.transaction() as db:
            _class(db, id_of(key))
            db.execute("DELETE FROM students WHERE class = ?", [id_of(key)])
            db.execute(
                "UPDATE classes SET worksheet = NULL, code = NULL WHERE id = ?", [id_of(key)]
            )
        self.database.erase_log()

    # Anyone who has the class's code or id

    def id_for(self, code: str) -> str | None:
        with self.database.transaction(writes=False) as db:
            query = "SELECT id FROM classes WHERE code = ? AND expires_at > ?"
            found = db.execute(query, [code, time()]).fetchone()
            return found and found["id"]

    def worksheet(self, class_id: str) -> bytes:
        with self.database.transaction(writes=False) as db:
            _class(db, class_id)
            query = "SELECT worksheet FROM classes WHERE id = ?"
            return db.execute(query, [class_id]).fetchone()["worksheet"]

    def join(self, class_id: str, token: str, name: str) -> str:
        """Returns the name on the board. Joining again with the same token changes nothing."""
        student = id_of(class_id, token)
        with self.database.transaction() as db:
            is_open = _class(db, class_id)["is_open"]
            names = dict(db.execute("SELECT id, name FROM students WHERE class = ?", [class_id]))
            if student in names:
                return _student(db, class_id, student)["name"]
            if not is_open:
                raise InputError("The teacher has closed this class to newcomers.")
            present = [name for name in names.values() if name]
            if len(present) >= limits.STUDENTS:
                raise InputError(f"This class is full: it has {limits.STUDENTS} students.")
            if len(names) - len(present) >= limits.REMOVED_STUDENTS:
                raise InputError("Too many students have been removed from this class.")
            name = _unlike(name, present)
            db.execute(
                "INSERT INTO students (id, class, name, joined_at) VALUES (?, ?, ?, ?)",
                [student, class_id, name, time()],
            )
        return name

    # A student

    def report(self, class_id: str, token: str, report: Report) -> float | None:
        """Returns when the student's hand-in was stored, if there is one."""
        student, now = id_of(class_id, token), time()
        with self.database.transaction(is_durable=False) as db:
            handed_at = _student(db, class_id, student)["handed_at"]
            # By the clock, so that revisions go on rising after the class has been restored.
            db.execute(
                """UPDATE students SET seen_at = :now, report = :text, link = :link,
                    picture = :picture,
                    revision = CASE WHEN picture IS :picture AND link IS :link THEN revision
                        ELSE (SELECT max(:clock, max(revision) + 1) FROM students
                            WHERE class = :class) END
                WHERE id = :id""",
                report._asdict()
                | {"id": student, "class": class_id, "now": now, "clock": int(1000 * now)},
            )
        return handed_at

    def hand_in(self, class_id: str, token: str, content: bytes) -> float:
        """It replaces an earlier one. Returns its time, once it is on the disk."""
        student = id_of(class_id, token)
        with self.database.transaction() as db:
            handed_at = _student(db, class_id, student)["handed_at"]
            if _hand_in(db, student) != content:
                _put_hand_in(db, class_id, student, content, handed_at := time())
        return handed_at

    def delete_expired(self) -> None:
        if self.database.path.exists():
            with self.database.transaction() as db:
                db.execute("DELETE FROM classes WHERE expires_at <= ?", [time()])
            self.database.erase_log()


def _class(db: Connection, class_id: str) -> Row:
    found = db.execute(
        "SELECT id, code, is_open, expires_at FROM classes WHERE id = ?", [class_id]
    ).fetchone()
    if not found:
        raise GoneError("missing", "This server has no such class. It may have expired.")
    if found["expires_at"] <= time():
        raise GoneError("deleted", "This class has expired.")
    if not found["code"]:
        raise GoneError("deleted", "This class has been deleted.")
    return found


def _student(db: Connection, class_id: str, student: str) -> Row:
    _class(db, class_id)
    found = db.execute(
        """SELECT name, handed_at FROM students LEFT JOIN hand_ins ON student = id
        WHERE id = ? AND class = ?""",
        [student, class_id],
    ).fetchone()
    if not found:
        raise GoneError("unknown", "This class has no such student.")
    if found["name"] is None:
        raise GoneError("removed", "The teacher has removed you from this class.")
    return found


def _hand_in(db: Connection, student: str) -> bytes | None:
    found = db.execute("SELECT content FROM hand_ins WHERE student = ?", [student]).fetchone()
    return found and found["content"]


def _put_hand_in(db: Connection, class_id: str, student: str, content: bytes, at: float) -> None:
    db.execute("INSERT OR REPLACE INTO hand_ins VALUES (?, ?, ?)", [student, at, content])
    (size,) = db.execute(
        "SELECT total(length(content)) FROM students JOIN hand_ins ON student = id WHERE class = ?",
        [class_id],
    ).fetchone()
    if size > limits.CLASS_BYTES:
        raise InputError(f"This class holds its limit of {limits.CLASS_BYTES // 10**6} MB.")
    _require_room(db)


def _add_class(
    db: Connection, class_id: str, code: str, is_open: bool, expires_at: float, worksheet: bytes
) -> None:
    db.execute("DELETE FROM classes WHERE expires_at <= ?", [time()])
    if db.execute("SELECT count(*) FROM classes").fetchone()[0] >= limits.CLASSES:
        # A class that nobody has joined gives way. Its teacher's page can bring it back.
        dropped = db.execute(
            """DELETE FROM classes WHERE id = (
                SELECT id FROM classes WHERE id NOT IN (SELECT class FROM students)
                ORDER BY code IS NULL, expires_at LIMIT 1)"""
        )
        if not dropped.rowcount:
            raise InputError(f"This server holds its limit of {limits.CLASSES} classes.")
    db.execute(
        "INSERT INTO classes VALUES (?, ?, ?, ?, ?)",
        [class_id, code, is_open, expires_at, worksheet],
    )
    _require_room(db)


def _require_room(db: Connection) -> None:
    (size,) = db.execute(
        """SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
    ).fetchone()
    if size > limits.ALL_CLASSES_BYTES:
        raise InputError(
            f"This server holds its limit of {limits.ALL_CLASSES_BYTES // 10**6:,} MB of classes."
        )


def _free_code(db: Connection, code: str = "") -> str:
    while not code or db.execute("SELECT 1 FROM classes WHERE code = ?", [code]).fetchone():
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return code


def _unlike(name: str, others: Sequence[str]) -> str:
    taken = {other.casefold() for other in others}
    numbered = (f"{name} ({number})" for number in range(2, len(others) + 2))
    return next(each for each in (name, *numbered) if each.casefold() not in taken)
