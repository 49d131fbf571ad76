"""How single values are written in a link."""

from collections.abc import Iterable, Sequence


def spelt(value: object, none: str = "") -> str:
    """A number keeps all its digits, but no needless .0 or +. `none` is the word for None."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return none if value is None else str(value).removesuffix(".0").replace("e+", "e")


def joined(values: Iterable[object], separator: str = ":") -> str:
    return separator.join(map(spelt, values))


def parts(text: str, separator: str = ",") -> list[str]:
    return [part.strip().lower() for part in text.split(separator) if part.strip()]


def in_groups(values: Sequence[str], size: int) -> list[Sequence[str]]:
    """A last group that is too short is kept, for validation to refuse."""
    return [values[start : start + size] for start in range(0, len(values), size)]
