"""The files that a command is given: reading them, and writing one without risk to any other."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playground.errors import InputError
from playground.files.documents import read_file


@contextmanager
def reading(path: Path) -> Iterator[bytes]:
    """Yields the file's content, and puts its name before any InputError from the block."""
    try:
        yield read_file(path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def require_writable(path: Path, inputs: Iterable[Path | None]) -> None:
    """To be called before the work starts, so that none is lost."""
    if path.exists():
        if any(source and source.exists() and path.samefile(source) for source in inputs):
            raise InputError(f"{path} is an input too. Write to another file.")
        if not path.is_file():
            raise InputError(f"{path} is not a file.")
        if not os.access(path, os.W_OK):
            raise InputError(f"{path} is read-only.")
    try:
        with _draft_of(path) as draft:
            draft.touch()
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None


def write_whole(path: Path, content: bytes) -> None:
    """Writes atomically: after a failure, the file is unchanged."""
    with _draft_of(path) as draft:
        draft.write_bytes(content)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path.resolve())


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    # Only a rename within one folder is sure to be atomic.
    draft = path.resolve().with_name(f".neural-playground-{os.getpid()}.tmp")
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)
