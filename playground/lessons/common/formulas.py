"""Sentences and formulas as HTML, which a drag can redraw at once. web/scene.css lays them out."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from playground.engine.arrays import Array

MARKUP = {
    r"\*\*(.+?)\*\*": r"<b>\1</b>",
    r"\*(.+?)\*": r"<i>\1</i>",
    r"\^\((.+?)\)": r"<sup>\1</sup>",
    r"_\((.+?)\)": r"<sub>\1</sub>",
}


def as_html(text: str) -> str:
    """It knows **bold**, *italic*, ^(superscript) and _(subscript)."""
    html = escape(text, quote=False)
    for pattern, tags in MARKUP.items():
        html = re.sub(pattern, tags, html)
    return html


def paragraph(text: str) -> str:
    return f"<p>{as_html(text)}</p>"


def decimals(value: float, digits: int) -> str:
    return f"{value:z.{digits}f}".replace("-", "−")


def percent(share: float) -> str:
    """An accuracy, rounded down as in the playground, so that 100% means every point."""
    return f"{int(share * 1000 + 1e-9) / 10:.1f}%"


def factor(value: float, digits: int = 2) -> str:
    """A number that follows + or ×."""
    text = decimals(value, digits)
    return f"({text})" if text.startswith("−") else text


def named(html: str, name_html: str) -> str:
    """A value above its symbol."""
    return f'<span class="named"><span>{html}</span><span>{name_html}</span></span>'


def fraction(above: str, below: str) -> str:
    return (
        f'<span class="fraction"><span>{as_html(above)}</span><span>{as_html(below)}</span></span>'
    )


def matrix(values: Array, name: str, digits: int = 2, marked_row: int | None = None) -> str:
    """A matrix above its symbol, with no trailing zeros."""

    def entry(value: float, row: int) -> str:
        text = f"{round(value, digits):z.10g}".replace("-", "−")
        return f"<mark>{text}</mark>" if row == marked_row else f"<span>{text}</span>"

    entries = "".join(entry(value, i) for i, row in enumerate(values.tolist()) for value in row)
    body = f'<span class="matrix" style="--columns: {values.shape[1]}">{entries}</span>'
    return named(body, as_html(name))


def in_a_row(pieces: Iterable[str]) -> str:
    """A long formula, which a narrow screen may break between any two pieces."""
    return f'<div class="equation">{"".join(f"<span>{piece}</span>" for piece in pieces)}</div>'


def key_numbers(by_label: dict[str, str]) -> str:
    """A few numbers in large type."""
    pairs = (f"<div><dt>{as_html(k)}</dt><dd>{as_html(v)}</dd></div>" for k, v in by_label.items())
    return f'<dl class="key-numbers">{"".join(pairs)}</dl>'


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{as_html(cell)}</{tag}>' for cell in cells)}</tr>"

    return f"<table>{line('th', heads)}{''.join(line('td', row) for row in rows)}</table>"


def code(text: str) -> str:
    return f"<p><code>{escape(text)}</code></p>"
