"""The files of a class: one by one, or in the zip file that a course platform makes of them."""

import io
import math
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from playground.errors import InputError
from playground.experiment import limits
from playground.files.archives import unpack
from playground.files.documents import within_size_limit

MOST_MEMBERS = 3 * limits.HAND_INS  # with their receipts


class Submission(NamedTuple):
    name: str
    read: Callable[[], bytes]  # called in its turn, so that a failure is this file's alone
    unpacked_bytes: int = 0  # of a file in a zip file


def submissions_in(name: str, read: Callable[[], bytes]) -> list[Submission]:
    if not _is_zip(name):
        return [] if _is_receipt(name, read) else [Submission(name, read)]
    try:
        return _download(read())
    except (InputError, OSError) as error:
        return [Submission(name, partial(_fail, error))]


def require_within_total(sizes: Iterable[int]) -> None:
    if (total := sum(sizes)) > limits.HAND_IN_BYTES:
        raise InputError(
            f"The files come to {math.ceil(total / 10**6):,} MB, and the limit for all together is "
            f"{limits.HAND_IN_BYTES // 10**6} MB. Check fewer at a time."
        )


def is_clutter(path: PurePosixPath) -> bool:
    """What an operating system leaves in a folder, unseen."""
    return any(part.startswith(".") for part in path.parts) or path.name.lower() == "thumbs.db"


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_receipt(name: str, read: Callable[[], bytes]) -> bool:
    """What a platform adds to a hand-in. Where it takes no .json, students rename their files."""
    if not name.lower().endswith((".txt", ".html", ".htm")):
        return False
    try:
        return not read().removeprefix(BOM_UTF8).lstrip().startswith(b"{")
    except InputError, OSError:
        return False


def _download(content: bytes) -> list[Submission]:
    """A platform's zip file may hold students' own. A zip file in one of those is not opened."""
    members, submissions = _members(content), []
    sizes = [member.unpacked_bytes for member in members]
    for member in members:
        try:
            inner = _members(member.read(), f"{member.name}/") if _is_zip(member.name) else []
        except InputError as error:
            submissions.append(Submission(member.name, partial(_fail, error)))
            continue
        sizes += [file.unpacked_bytes for file in inner]
        require_within_total(sizes)
        submissions += [file for file in inner or [member] if not _is_receipt(file.name, file.read)]
        if len(submissions) > limits.HAND_INS:
            break
    if not 0 < len(submissions) <= limits.HAND_INS:
        found = "more" if submissions else "only receipts"
        raise InputError(f"The zip file must hold 1 to {limits.HAND_INS} files, but has {found}.")
    return submissions


def _members(content: bytes, folder: str = "") -> list[Submission]:
    try:
        archive = ZipFile(io.BytesIO(within_size_limit(content)))
    except InputError:
        raise
    except Exception:  # what zipfile raises depends on where the damage is
        raise InputError("The zip file is damaged.") from None
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not is_clutter(PurePosixPath(member.filename))
    ]
    if not 0 < len(members) <= MOST_MEMBERS:
        raise InputError(
            f"The zip file must hold 1 to {limits.HAND_INS} files, not {len(members):,}."
        )
    most = limits.FILE_BYTES + 1
    submissions = [  # zipfile unpacks no more than the size that a member states
        Submission(
            folder + file.filename, partial(unpack, archive, file, most), min(file.file_size, most)
        )
        for file in members
    ]
    require_within_total(submission.unpacked_bytes for submission in submissions)
    return submissions


def _fail(error: Exception) -> bytes:
    raise error
