"""The base of every validated record, and its errors as sentences."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from playground.errors import InputError


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


R = TypeVar("R", bound=BaseModel)


def validated(record: type[R], value: object) -> R:
    try:
        return record.model_validate(value)
    except ValidationError as error:
        raise InputError(as_sentence(error.errors()[0])) from None


def as_sentence(error: ErrorDetails) -> str:
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    place = place.removeprefix(".")[:200]
    if error["type"] == "value_error":
        return str(error["ctx"]["error"])
    if error["type"] == "missing":
        return f"{place} is missing."
    if error["type"] == "extra_forbidden":
        return f"{place} is not a known setting."
    given = error["input"]
    instead = f", not {given!r:.40}" if isinstance(given, str | int | float) else ""
    return f"{place or 'The content'}: {error['msg']:.200}{instead}."


def one_of(what: str, names: Iterable[str]) -> Any:
    """The type of a key of one of the engine's tables."""
    known = list(names)
    check = BeforeValidator(partial(known_name, what, known))
    return Annotated[str, Field(json_schema_extra={"enum": list(known)}), check]


def known_name(what: str, known: list[str], given: object) -> str:
    name = str(given).strip().lower()
    if name not in known:
        raise InputError(f"There is no {what} {given!r:.40}. Choose from: {', '.join(known)}.")
    return name
