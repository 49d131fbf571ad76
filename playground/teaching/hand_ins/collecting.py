"""The files of a class: one by one, or in the zip file that a course platform makes of them."""

import io
import math
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from playground.errors import InputError
from playground.experiment import limits
from playground.files.archives import unpack
from playground.files.documents import within_size_limit


class Submission(NamedTuple):
    name: str
    read: Callable[[], bytes]  # called in its turn, so that a failure is this file's alone
    unpacked_bytes: int = 0  # of a file in a zip file


def submissions_in(name: str, read: Callable[[], bytes]) -> list[Submission]:
    if not name.lower().endswith(".zip"):
        return [Submission(name, read)]
    try:
        return _members(read())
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


def _members(content: bytes) -> list[Submission]:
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
    if not 0 < len(members) <= limits.HAND_INS:
        raise InputError(
            f"The zip file must hold 1 to {limits.HAND_INS} files, not {len(members):,}."
        )
    most = limits.FILE_BYTES + 1
    submissions = [  # zipfile unpacks no more than the size that a member states
        Submission(file.filename, partial(unpack, archive, file, most), min(file.file_size, most))
        for file in members
    ]
    require_within_total(submission.unpacked_bytes for submission in submissions)
    return submissions


def _fail(error: Exception) -> bytes:
    raise error
