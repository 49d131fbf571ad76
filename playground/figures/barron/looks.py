"""The line and marker of each method."""

from playground.figures.parts import BLUE, GREEN, ORANGE, PINK, SKY, VERMILION, Look

LOOKS = {
    "network": Look(BLUE, "circle", "●", width=3),
    "polynomial": Look(VERMILION, "square", "■"),
    "trigonometric": Look(ORANGE, "diamond", "◆"),
    "fuzzy": Look(GREEN, "triangle-up", "▲"),
    "radial": Look(PINK, "triangle-down", "▼"),
    "frozen": Look(SKY, "cross", "✚"),
    "unvalidated": Look(VERMILION, "square", "■", width=3),
    "adam": Look(VERMILION, "square", "■", width=3),
    "one-layer": Look(ORANGE, "diamond", "◆", width=3),
    "two-layers": Look(GREEN, "triangle-up", "▲", width=3),
}
