"""Lines, dots and logarithmic axes, any of which may hold `Moving` or `Growing` values."""

import math

from playground.lessons.common.figures.parts import PAPER, Json, axis, decade_label


def line(
    x: object, y: object, color: str, name: str = "", dash: str = "solid", width: float = 2.5
) -> Json:
    """With a name, it appears in the legend."""
    style = {"color": color, "width": width, "dash": dash, "simplify": False}
    trace = {"x": x, "y": y, "mode": "lines", "line": style, "hoverinfo": "skip"}
    return trace | ({"name": name, "meta": ""} if name else {})


def dots(
    x: object, y: object, color: object, name: str = "", glyph: str = "●", **marker: object
) -> Json:
    style = {"color": color, "size": 7, "line": {"color": PAPER, "width": 0.7}} | marker
    trace = {"x": x, "y": y, "mode": "markers", "marker": style, "hoverinfo": "skip"}
    return trace | ({"name": name, "meta": glyph} if name else {})


def log_axis(title: str, low: float, high: float) -> Json:
    first, last = math.log10(low), math.log10(high)
    decades = range(math.ceil(first), math.floor(last) + 1, 1 + int(last - first) // 8)
    ticks = {10.0**decade: decade_label(decade) for decade in decades}
    if last - first < 2.5:
        between = (3 * 10.0**decade for decade in range(math.floor(first), math.ceil(last)))
        ticks |= {value: f"{value:g}" for value in between}
    return axis(
        title, type="log", range=(first, last), tickvals=list(ticks), ticktext=list(ticks.values())
    )
