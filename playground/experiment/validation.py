"""The base of every validated record, and its errors as sentences. Pydantic's own are not used."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Annotated, Any, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    ValidationError,
    WrapValidator,
)
from pydantic_core import CoreSchema, ErrorDetails

from playground.engine.settings import Range
from playground.errors import InputError

# What a value must be, by the type of pydantic's error or by its first word. The error's context
# fills the braces.
DEMANDS = {
    "greater_than": "be above {gt}",
    "greater_than_equal": "be at least {ge}",
    "less_than": "be below {lt}",
    "less_than_equal": "be at most {le}",
    "too_short": "have {min_length} or more entries",
    "too_long": "have no more than {max_length} entries",
    "string_too_long": "have no more than {max_length} characters",
    "literal_error": "be {expected}",
    "union_tag_invalid": "have one of the kinds {expected_tags}",
    "union_tag_not_found": "name its kind",
    "int_parsing_size": "be a smaller number",
    "int": "be a whole number",
    "float": "be a number",
    "finite": "be a finite number",
    "bool": "be true or false",
    "json": "be JSON",
    **dict.fromkeys(["string", "bytes"], "be text"),
    "base64": "be in base64",
    **dict.fromkeys(["list", "tuple"], "be a list"),
    **dict.fromkeys(["dict", "model"], "be an object, in {{ and }}"),
}


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def validated[R: BaseModel](record: type[R], value: object, *, in_file: bool = False) -> R:
    """For a value from a file, every error says where in the file to look."""
    try:
        return record.model_validate(value)
    except ValidationError as errors:
        error = errors.errors()[0]
        error["loc"] = _without_tags(error, value)
        sentence, place = as_sentence(error), _place(error)
        if in_file and not sentence.startswith(place):
            sentence += f" See {place}."
        raise InputError(sentence) from None


def as_sentence(error: ErrorDetails) -> str:
    kind, context, place = error["type"], error.get("ctx", {}), _place(error) or "The content"
    if isinstance(context.get("error"), InputError):
        return str(context["error"])
    if kind == "missing":
        return f"{place} is missing."
    if kind == "extra_forbidden":
        return f"{place} is not a known setting."
    if not (demand := DEMANDS.get(kind) or DEMANDS.get(kind.partition("_")[0])):
        return f"{place} cannot be read."
    demand = demand.format_map({name: _number(part) or part for name, part in context.items()})
    given = context.get("tag", error["input"])
    if "too_" in kind or kind == "json_invalid" or isinstance(given, dict):
        return f"{place} must {demand}."
    is_about_size = kind.startswith(("greater", "less"))
    return f"{place} must {demand}, not {_number(given) if is_about_size else _shown(given)}."


def _place(error: ErrorDetails) -> str:
    place = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in error["loc"])
    return place.removeprefix(".")[:200]


def _without_tags(error: ErrorDetails, value: Any) -> tuple[int | str, ...]:
    """Pydantic's location also names the member of each union, which is no key of the value."""
    keys = []
    for count, key in enumerate(error["loc"], start=1):
        try:
            value = value[key]
        except LookupError, TypeError:
            if error["type"] != "missing" or count < len(error["loc"]):
                continue
        keys.append(key)
    return tuple(keys)


def _number(given: object, scale: int = 1) -> str | None:
    """With all its digits, so that a value just past a limit does not look like the limit."""
    with suppress(ArithmeticError, ValueError):
        if (value := (Decimal(str(given)) * scale).normalize()).is_finite():
            return f"{value:,f}" if -7 < value.adjusted() < 16 else f"{value:g}".replace("+", "")
    return None


def _shown(given: object) -> str:
    if given is None or isinstance(given, bool):
        return {None: "null", True: "true", False: "false"}[given]
    if isinstance(given, str):
        return repr(given[:40])
    if isinstance(given, int | float):
        return _number(given) or str(given)
    return "a list" if isinstance(given, list | tuple) else "an object"


@dataclass(frozen=True)
class Within:
    """Limits a number, and words its errors: `Annotated[int, Within("Units", Range(1, 128))]`."""

    label: str
    range: Range
    none: str = ""  # the word that may be written for None

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        bounds: dict[str, Any] = {
            "gt" if self.range.excludes_least else "ge": self.range.least,
            "lt" if self.range.excludes_most else "le": self.range.most,
        }
        check = partial(self._check, int in (kind, *get_args(kind)))
        return handler.generate_schema(Annotated[kind, Field(**bounds), WrapValidator(check)])

    def _check(self, is_whole: bool, given: object, validate: Callable[[object], Any]) -> Any:
        try:
            return validate(given)
        except ValidationError as error:
            demand = span(self.range)
            if not error.errors()[0]["type"].startswith(("greater", "less")):
                demand = f"a {'whole ' if is_whole else ''}number {demand}"
            if self.none:
                demand += f", or “{self.none}”"
            number = _number(given, self.range.scale)
            shown = number + self.range.unit if number else _shown(given)
            raise InputError(f"{self.label} must be {demand}, not {shown}.") from None


def span(allowed: Range) -> str:
    """Such as "from 0% to 90%", "from 1 to 10 steps" or "above 0 and at most 1,000"."""
    least, most = (_number(end, allowed.scale) for end in (allowed.least, allowed.most))
    least, most = f"{least}{'%' if allowed.unit == '%' else ''}", f"{most}{allowed.unit}"
    if allowed.excludes_least:
        return f"above {least} and {'below' if allowed.excludes_most else 'at most'} {most}"
    return f"from {least} to {'below ' if allowed.excludes_most else ''}{most}"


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
