"""The line and marker of each method. Orange and blue are kept for signs and classes."""

from playground.lessons.common.figures.parts import GREEN, INK, OLIVE, PINK, VIOLET, WINE, Look

RIVAL = Look(VIOLET, "circle-open", "○", width=3)  # the same layer of units, fitted another way
LOOKS = {
    "network": Look(INK, "circle", "●", width=3),
    "polynomial": Look(GREEN, "square", "■"),
    "trigonometric": Look(PINK, "diamond", "◆"),
    "fuzzy": Look(WINE, "triangle-up", "▲"),
    "radial": Look(OLIVE, "triangle-down", "▼"),
    "frozen": Look(VIOLET, "cross", "✚"),
    "unvalidated": RIVAL,
    "adam": RIVAL,
    "one-layer": RIVAL,
    "two-layers": Look(OLIVE, "square-open", "□", width=3),
}
