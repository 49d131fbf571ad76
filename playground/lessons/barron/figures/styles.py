"""The line and marker of each method. Orange and blue are kept for signs and classes."""

from playground.lessons.common.figures.parts import GREEN, INK, OLIVE, PINK, VIOLET, WINE, LineStyle

RIVAL = LineStyle(
    VIOLET, "circle-open", "○", width=3
)  # the same layer of units, fitted another way
STYLES = {
    "network": LineStyle(INK, "circle", "●", width=3),
    "polynomial": LineStyle(GREEN, "square", "■"),
    "trigonometric": LineStyle(PINK, "diamond", "◆"),
    "fuzzy": LineStyle(WINE, "triangle-up", "▲"),
    "radial": LineStyle(OLIVE, "triangle-down", "▼"),
    "frozen": LineStyle(VIOLET, "cross", "✚"),
    "unvalidated": RIVAL,
    "adam": RIVAL,
    "one-layer": RIVAL,
    "two-layers": LineStyle(OLIVE, "square-open", "□", width=3),
}
