"""The pieces that figures share. Text and grid colours are left to the page's theme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.palette import CLASS_COLORS, NEGATIVE, POSITIVE
from playground.wording import power_of_ten

Json = dict[str, Any]

# Orange and blue are for the two classes, and for negative and positive. A series takes another.
ORANGE, BLUE, GREEN, PINK, VERMILION, SKY, OLIVE, WINE, VIOLET, GREY = CLASS_COLORS
INK, PAPER = "ink", "paper"  # the page puts in its theme's text and background colours
TRAINING, HELD_OUT = INK, VERMILION


@dataclass(frozen=True, slots=True)
class LineStyle:
    """Lines differ in their markers too, so that colour is never the only clue."""

    color: str
    symbol: str
    glyph: str  # the symbol as text, for the legend
    width: float = 1.5
    dash: str = "solid"


def figure(traces: list[Json], title: str = "", **layout: object) -> Json:
    usual = {
        "title": {"text": title, "x": 0.5, "xref": "paper", "y": 1, "yanchor": "top"}
        | {"pad": {"t": 6}, "font": {"size": 15}},
        "margin": {"l": 62, "r": 10, "t": 28, "b": 50},
    }
    return {"data": traces, "layout": usual | layout}


def drawing(
    traces: list[Json], title: str, across: Sequence[float], up: Sequence[float], **layout: object
) -> Json:
    """A figure whose axes only place things, and are not shown."""
    hidden = {"visible": False, "fixedrange": True}
    xaxis, yaxis = hidden | {"range": across}, hidden | {"range": up}
    return figure(traces, title, xaxis=xaxis, yaxis=yaxis, **layout)


def axis(title: str, **options: object) -> Json:
    return {"title": {"text": title, "standoff": 4}, "fixedrange": True, **options}


def marked_line(name: str, style: LineStyle, x: Iterable[float], y: Iterable[float]) -> Json:
    """A trace with a `meta` appears in the legend, drawn with that glyph."""
    return {
        "name": name,
        "meta": style.glyph,
        "x": list(x),
        "y": list(y),
        "mode": "lines+markers",
        "line": {"color": style.color, "width": style.width, "dash": style.dash},
        "marker": {"symbol": style.symbol, "size": 7},
        "cliponaxis": False,
    }


def guide(name: str, dash: str, x: Sequence[float], y: Sequence[float], color: str = GREY) -> Json:
    return {
        "name": name,
        "meta": "",
        "x": list(x),
        "y": list(y),
        "mode": "lines",
        "line": {"color": color, "width": 1.5, "dash": dash},
        "hoverinfo": "skip",
    }


def spot(x: object, y: object, **more: object) -> Json:
    """The one place that the student has chosen."""
    marker = {"color": INK, "size": 12, "line": {"color": PAPER, "width": 2}}
    return {"x": [x], "y": [y], "mode": "markers", "marker": marker, "hoverinfo": "skip", **more}


def knobs(places: ArrayLike, color: object = INK) -> Json:
    """Rings that show where to take hold. `places` is points × 2."""
    x, y = np.reshape(places, (-1, 2)).T
    marker = {"color": PAPER, "size": 13, "line": {"color": color, "width": 2.5}}
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "hoverinfo": "skip"}


def grips(places: ArrayLike) -> Json:
    """Unseen points, of which a press takes hold of the nearest, if that is near."""
    x, y = np.reshape(places, (-1, 2)).T
    return {"x": x, "y": y, "visible": False, "grab": "near"}


def label(text: str, x: float, y: float, **more: object) -> Json:
    """For a layout's `annotations`."""
    return {"text": text, "x": x, "y": y, "showarrow": False, "font": {"size": 14}, **more}


def arrow(start: Sequence[float], end: Sequence[float], color: str = INK) -> Json:
    """For a layout's `annotations`."""
    tail = {"ax": start[0], "ay": start[1], "axref": "x", "ayref": "y"}
    return {"x": end[0], "y": end[1], "text": "", "arrowhead": 2, "arrowcolor": color, **tail}


def sign_color(value: float) -> str:
    return GREY if value == 0 else POSITIVE if value > 0 else NEGATIVE


def translucent(color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(color.removeprefix("#"))
    return f"rgba({red},{green},{blue},{opacity:.2f})"


def decade_label(exponent: int) -> str:
    return f"{10.0**exponent:g}" if -2 <= exponent <= 2 else power_of_ten(exponent)
