"""Formulas with the numbers filled in."""

from collections.abc import Iterable

from playground.engine.arrays import Array
from playground.lessons.common.figures.parts import GREEN
from playground.wording import signed


def factor(value: float) -> str:
    """A number that follows + or ×."""
    text = signed(value)
    return f"({text})" if text.startswith("−") else text


def named(value: str, name: str) -> str:
    """LaTeX for a value above its symbol."""
    return rf"\underbrace{{{value}}}_{{\textstyle {name}}}"


def matrix(values: Array, name: str, digits: int = 2, marked_row: int | None = None) -> str:
    """LaTeX for a matrix above its symbol, with no trailing zeros."""

    def entry(value: float, row: int) -> str:
        text = f"{round(value, digits):z.10g}"
        return rf"\color{{{GREEN}}}\mathbf{{{text}}}" if row == marked_row else text

    rows = [" & ".join(entry(value, i) for value in row) for i, row in enumerate(values.tolist())]
    body = r" \\ ".join(rows)
    return named(
        rf"\left[\begin{{array}}{{{'r' * values.shape[1]}}}{body}\end{{array}}\right]", name
    )


def in_a_row(pieces: Iterable[str]) -> str:
    """Markdown for a long formula, which a narrow screen may break between any two pieces."""
    return " ".join(rf"$\displaystyle {piece}$" for piece in pieces)
