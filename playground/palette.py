"""The colours of every page: Okabe and Ito's set for colour-blind readers, and three of Tol's."""

CLASS_COLORS = (
    "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#d55e00",
    "#56b4e9", "#999933", "#882255", "#8877dd", "#888888",
)  # fmt: skip
NEGATIVE, POSITIVE = CLASS_COLORS[:2]
