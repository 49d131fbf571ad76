"""Which columns of new data are a model's inputs: one rule, for Python and for the command line."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from playground.errors import InputError

LONGEST_FOLDED = 200  # characters; no name or label is longer
MADE_UP_NAME = re.compile(r"(x|column )\d+")  # of generated data, or of a table with no header


def folded(text: str) -> str:
    """A form for comparing texts that ignores case, spacing, underscores and Unicode variants."""
    if len(text) > LONGEST_FOLDED:  # normalising a long run of accents takes quadratic time
        return text
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("_", " ").split())


def by_meaning(
    labels: Iterable[str], as_number: Callable[[str], float | None]
) -> dict[float | str, list[str]]:
    """Groups 1 with 1.0, and setosa with Setosa. Numbers come first by value, and then words."""
    alike: dict[float | str, list[str]] = defaultdict(list)
    for label in labels:
        number = as_number(label)
        alike[folded(label).removesuffix(".") if number is None else number].append(label)
    return dict(sorted(alike.items(), key=lambda item: (isinstance(item[0], str), item[0])))


def quoted(names: Sequence[str], most: int = 20) -> str:
    shown = ", ".join(repr(name[:40]) for name in names[:most])
    return shown + (f" and {len(names) - most} more" if len(names) > most else "")


def input_places(
    inputs: Sequence[str],
    header: Sequence[str] | None,
    width: int,
    is_spare: Callable[[int], bool] = lambda place: False,
) -> list[int]:
    """Where each input is: by name, or by position if one side has no names of its own.

    Position decides only if it leaves no choice. `is_spare` rules out a column, such as an id.
    """
    if header is not None:
        named = _places_by_name(inputs, header)
        lacking = [name for name, place in zip(inputs, named, strict=True) if place is None]
        if not lacking:
            return [place for place in named if place is not None]
        if len(lacking) < len(inputs) or not all(map(MADE_UP_NAME.fullmatch, inputs)):
            raise InputError(
                f"The model needs {quoted(lacking)}, but the columns are {quoted(header)}. "
                "Name them as the model does."
            )
    places = [place for place in range(width) if width == len(inputs) or not is_spare(place)]
    if len(places) != len(inputs):
        raise InputError(
            f"The model needs one column for each of {quoted(inputs)}, and the data has {width}. "
            "Give just those, in that order, or name them as the model does."
        )
    return places


def _places_by_name(inputs: Sequence[str], header: Sequence[str]) -> list[int | None]:
    if list(inputs) == list(header):
        return list(range(len(inputs)))
    exact, alike = defaultdict(list), defaultdict(list)
    for place, name in enumerate(header):
        exact[name].append(place)
        alike[folded(name)].append(place)
    places: list[int | None] = []
    for name in inputs:
        found = exact[name] or alike[folded(name)]
        if len(found) > 1 or (found and found[0] in places):
            raise InputError(f"More than one column is named like {name!r}. Rename all but one.")
        places.append(found[0] if found else None)
    return places


def category_index(categories: Sequence[str], text: str) -> int | None:
    """The category that is written so, or the only one that differs just in case or spacing."""
    if text in categories:
        return categories.index(text)
    alike = [index for index, name in enumerate(categories) if folded(name) == folded(text)]
    return alike[0] if len(alike) == 1 else None
