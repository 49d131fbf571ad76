"""Between Python's arrays and data frames, and an experiment's table."""

from collections.abc import Iterable
from typing import Any

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.points import Categories
from playground.experiment.matching import by_meaning
from playground.files.tables.cells import NOTATIONS


def in_table_order(texts: Iterable[str]) -> list[str]:
    """So that Python numbers the classes as the page and the command line do."""
    groups = by_meaning(sorted(texts), NOTATIONS["."].read)
    return [text for alike in groups.values() for text in alike]


def with_text_coded(X: Any) -> tuple[Any, Categories]:
    """In a data frame, each column of text becomes the indices of its categories."""
    if not hasattr(X, "iloc") or X.ndim != 2 or not X.columns.is_unique:
        return X, ()
    X, categories = X.copy(deep=False), dict.fromkeys(X.columns, tuple[str, ...]())
    for name, column in X.select_dtypes(exclude=["number", "bool"]).items():
        texts = column.astype(str).str.strip().where(column.notna(), "")
        try:
            X[name] = texts.replace("", "nan").astype(float)
        except ValueError:
            categories[name] = own = tuple(in_table_order(filter(None, texts.unique())))
            if len(own) > limits.INPUTS:
                raise InputError(
                    f"The column {name!r} holds {len(own):,} different texts. Leave it out."
                ) from None
            X[name] = texts.map({text: index for index, text in enumerate(own)}).astype(float)
    return X, tuple(categories.values()) if any(categories.values()) else ()
