"""The pictures of the optimizers' race, and of one optimizer's state."""

from functools import lru_cache

import numpy as np

from playground.engine.arrays import Array
from playground.engine.optimizers import OPTIMIZERS
from playground.lessons.common.figures import parts, terrain
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import (
    GREY,
    INK,
    Json,
    LineStyle,
    axis,
    figure,
    label,
    spot,
)
from playground.lessons.common.figures.plane import grid
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.optimizers.maths.surfaces import Surface
from playground.lessons.optimizers.maths.tracks import (
    GOAL,
    STEPS,
    Track,
    between_steps,
    slow_motion,
)
from playground.wording import number

STYLES = {
    "sgd": LineStyle(parts.VIOLET, "circle", "●"),
    "momentum": LineStyle(parts.PINK, "square", "■"),
    "momentum-average": LineStyle(GREY, "square-open", "□"),
    "adagrad": LineStyle(parts.OLIVE, "cross", "✚", dash="dash"),
    "rmsprop": LineStyle(parts.SKY, "x", "✖"),
    "adam": LineStyle(parts.GREEN, "diamond", "◆"),
    "newton": LineStyle(INK, "circle-open", "○"),
    "levenberg-marquardt": LineStyle(parts.WINE, "diamond-open", "◇", dash="dash"),
}
LABELS = {name: each.label for name, each in OPTIMIZERS.items()} | {"newton": "Damped Newton"}
TIMES = slow_motion()
SIDE = 61
LEAST_SHOWN = 1e-6


@lru_cache(8)
def heights(surface: Surface) -> Array:
    return surface.cost(grid(surface.across, surface.up, SIDE)).reshape(SIDE, SIDE)


def start_map(surface: Surface, start: Array, traces: list[Json]) -> Json:
    traces = [spot(*start), *traces]
    title = "The cost J: drag the start"
    picture = terrain.contour_map(heights(surface), surface.across, surface.up, traces, title)
    return picture | {"pointer": "point"}


def _runners(names: list[str], x: Array, y: Array) -> list[Json]:
    """A trail for each, then one trace for all the heads. x and y are frames × runners."""
    styles = [STYLES[name] for name in names]
    trails = [
        line(Growing(x[:, i]), Growing(y[:, i]), style.color, LABELS[name], style.dash, 2)
        | {"meta": style.glyph}
        for i, (name, style) in enumerate(zip(names, styles, strict=True))
    ]
    colors, symbols = [style.color for style in styles], [style.symbol for style in styles]
    edge = {"color": colors, "width": 2}
    return [*trails, dots(Moving(x), Moving(y), colors, symbol=symbols, size=9, line=edge)]


def paths(surface: Surface, tracks: dict[str, Track], in_space: bool = False) -> Json:
    w = np.stack([between_steps(track.w, TIMES) for track in tracks.values()], axis=-1)
    x, y = w[:, 0].clip(-100, 100), w[:, 1].clip(-100, 100)  # far off the map either way
    runners = _runners(list(tracks), x, y)
    if not in_space:
        return start_map(surface, w[0, :, 0], runners)
    J = heights(surface)
    z = terrain.on_ground(surface.cost(np.array([x.ravel(), y.ravel()])).reshape(x.shape), J.max())
    *trails, heads = runners
    for trail, height in zip(trails, z.T, strict=True):
        style = {"color": trail["line"]["color"], "width": 5}
        trail |= {"type": "scatter3d", "z": Growing(height), "line": style}
    heads |= {"type": "scatter3d", "z": Moving(z), "marker": heads["marker"] | {"size": 5}}
    return terrain.landscape(J, surface.across, surface.up, runners, "The cost J: drag to turn")


def _on_log_scale(rows: Array) -> Array:
    """At each frame. What is too small to show lies along the bottom of the chart."""
    return np.exp(between_steps(np.log(np.maximum(rows, LEAST_SHOWN)), TIMES))


def cost_curves(surface: Surface, tracks: dict[str, Track]) -> Json:
    J = _on_log_scale(np.column_stack([track.cost for track in tracks.values()]))
    steps = np.broadcast_to(TIMES[:, None], J.shape)
    return figure(
        [line((0, STEPS), (GOAL, GOAL), GREY, width=1), *_runners(list(tracks), steps, J)],
        "The cost on the way",
        xaxis=axis("step", range=(-3, STEPS + 4)),
        yaxis=log_axis("J", min(0.7 * np.nanmin(J), GOAL / 3), 2 * heights(surface).max()),
        annotations=[label("goal", STEPS - 5, np.log10(GOAL), xanchor="right", yanchor="top")],
    )


def step_lengths(track: Track) -> Json:
    lengths = _on_log_scale(abs(track.moves))
    return figure(
        [
            line(Growing(TIMES), Growing(length), color, f"step along {weight}", dash, width=1.5)
            for length, weight, color, dash in zip(
                lengths.T, ("w₁", "w₂"), (INK, GREY), ("solid", "dot"), strict=True
            )
        ],
        "Each weight's own step",
        xaxis=axis("step", range=(0, STEPS)),
        yaxis=log_axis("|Δw|", 0.7 * LEAST_SHOWN, 10),
    )


def state_table(name: str, track: Track) -> Json:
    """The numbers of the latest step, in the order in which the rule uses them."""
    optimizer = OPTIMIZERS[name]
    rows = {"∇J": track.gradient}
    rows |= {symbol: track.memory[:, i] for i, symbol in enumerate(optimizer.remembers)}
    if not optimizer.uses_rate:
        rows["next λ"] = np.c_[track.damping, track.damping]
    rows |= {"Δw": track.moves, "w": track.w}
    values = np.hstack(list(rows.values()))
    texts = [[_cell(value) for value in row] for row in values.tolist()]
    down = range(-1, -len(rows) - 1, -1)
    cells = {
        "x": np.tile([1, 2], len(rows)),
        "y": np.repeat(down, 2),
        "text": Moving([texts[int(time)] for time in TIMES]),
        "mode": "text",
        "textfont": {"size": 15},
        "hoverinfo": "skip",
    }
    headings = [label(f"<b>{text}</b>", 0.15, y) for text, y in zip(rows, down, strict=True)]
    headings += [label("<b>for w₁</b>", 1, 0), label("<b>for w₂</b>", 2, 0)]
    return figure(
        [cells],
        "Its numbers at this step",
        xaxis=axis("", range=(-0.2, 2.6), visible=False),
        yaxis=axis("", range=(-5.6, 0.6), visible=False),
        annotations=headings,
        margin={"l": 10, "r": 0, "t": 28, "b": 20},
    )


def _cell(value: float) -> str:
    if np.isnan(value):
        return "–"
    text = f"{value:.4f}" if 0.001 <= abs(value) < 1000 else number(value)
    return text.replace("-", "−")
