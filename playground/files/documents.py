"""Files of a bounded size, and strict JSON."""

import json
from os import PathLike
from typing import Any, NoReturn

from playground.errors import InputError
from playground.experiment.limits import FILE_BYTES


def read_file(path: str | PathLike[str]) -> bytes:
    """No more than it takes for a reader to see that the file is past its limit."""
    with open(path, "rb") as file:
        return file.read(FILE_BYTES + 1)


def within_size_limit(content: bytes, limit: int = FILE_BYTES) -> bytes:
    if len(content) > limit:
        raise InputError(f"The file is larger than the limit of {limit // 10**6} MB.")
    return content


def parse_json(content: bytes) -> Any:
    if not within_size_limit(content).strip():
        raise InputError("The file is empty.")
    try:
        return json.loads(content, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"The file is not valid JSON: {error.msg} ({place}).") from None
    except UnicodeDecodeError:
        raise InputError("The file is not JSON: it is not text in UTF-8.") from None
    except RecursionError:
        raise InputError("The file's JSON is nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"The file is not strict JSON: {error}") from None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"it holds {name}, which is not a number.")
