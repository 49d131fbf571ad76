"""Measured errors and slopes. No axis depends on the results, so none moves as they arrive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log10

from playground.lessons.barron.figures.styles import STYLES
from playground.lessons.barron.maths import theory
from playground.lessons.barron.maths.jobs import doubling_to
from playground.lessons.barron.maths.methods import METHODS
from playground.lessons.barron.maths.results import Point, Results
from playground.lessons.common.figures.parts import (
    INK,
    Json,
    LineStyle,
    axis,
    decade_label,
    figure,
    guide,
    marked_line,
)
from playground.wording import counted, number, signed

NETWORK_GUIDE, BASIS_GUIDE = "1/h", "h^(−2/p)"
STEEPEST_SLOPE = -3


@dataclass(frozen=True, slots=True)
class ErrorScale:
    """A logarithmic axis. Values beyond it are drawn on its edge, whose label says so."""

    least: float
    most: float = 10

    def clip(self, errors: Sequence[float]) -> list[float]:
        return [min(max(error, self.least), self.most) for error in errors]

    def axis(self) -> Json:
        bottom, top = round(log10(self.least)), round(log10(self.most))
        exponents = range(bottom, top + 1)
        labels = [decade_label(exponent) for exponent in exponents]
        return axis(
            "error / variance",
            type="log",
            range=[bottom - 0.1, top + 0.1],
            tickvals=[10.0**exponent for exponent in exponents],
            ticktext=[f"≤{labels[0]}", *labels[1:-1], f"≥{labels[-1]}"],
        )


def log_axis(title: str, ticks: Sequence[int]) -> Json:
    ends = [log10(ticks[0]) - 0.06, log10(ticks[-1]) + 0.06]
    return axis(title, type="log", range=ends, tickvals=list(ticks), tickangle=0)


def h_axis(h: int) -> Json:
    return log_axis("h, units or terms", doubling_to(h))


def p_axis(dimensions: Sequence[int]) -> Json:
    return log_axis("p, inputs", dimensions if len(dimensions) <= 8 else [1, 2, 3, 5, 10, 20])


def measured(method: str, x: list[int], points: list[Point], scale: ErrorScale) -> list[Json]:
    """The median over the seeds, in a band from the best seed to the worst."""
    style = STYLES[method]
    band = {
        "x": x + x[::-1],
        "y": scale.clip([point.least for point in points] + [point.most for point in points[::-1]]),
        "mode": "none",
        "fill": "toself",
        "fillcolor": style.color,
        "opacity": 0.14,
        "hoverinfo": "skip",
    }
    errors = scale.clip([point.error for point in points])
    notes = [
        f"{METHODS[method].label}, p = {point.p}, h = {point.h}<br>error {number(point.error)}, "
        f"training {number(point.training_error)}<br>{point.parameters} parameters"
        for point in points
    ]
    median = marked_line(METHODS[method].label, style, x, errors)
    has_width = any(point.least < point.most for point in points)  # every trace takes time to draw
    return [*([band] if has_width else []), median | {"hovertext": notes, "hoverinfo": "text"}]


def against_h(results: Results, p: int, scale: ErrorScale) -> list[Json]:
    traces = []
    for method in results.study.methods:
        points = results.line(method, p)
        traces += measured(method, [point.h for point in points], points, scale)
    return traces


def training_errors(results: Results, p: int, scale: ErrorScale) -> Iterator[Json]:
    for method in results.study.methods:
        points = results.line(method, p)
        hs, errors = [point.h for point in points], [point.training_error for point in points]
        yield guide("training error", "dashdot", hs, scale.clip(errors), STYLES[method].color)


def error_against_h(
    results: Results, p: int, scale: ErrorScale, training: bool = False, is_alone: bool = True
) -> Json:
    ends = [1, results.study.h]
    guides = [
        guide(NETWORK_GUIDE, "dash", ends, [theory.network_rate(h) for h in ends]),
        guide(BASIS_GUIDE, "dot", ends, [theory.fixed_basis_rate(p, h) for h in ends]),
    ]
    if training:
        guides += training_errors(results, p, scale)
    return figure(
        against_h(results, p, scale) + guides,
        f"<b>p = {counted(p, 'input')}</b>",
        xaxis=h_axis(results.study.h),
        yaxis=scale.axis(),
        annotations=slope_labels(results, p, is_alone),
        margin={"l": 62, "r": 10, "t": 44, "b": 44},
    )


def glyph(style: LineStyle) -> str:
    if style.color == INK:
        return style.glyph
    return f"<span style='color:{style.color}'>{style.glyph}</span>"


def slope_labels(results: Results, p: int, is_alone: bool) -> list[Json]:
    """Above the plot, clear of the curves. Plots side by side have room for two slopes each."""
    slopes = [(method, results.slope(method, p)) for method in results.study.methods]
    labels = [f"{glyph(STYLES[method])} {signed(s)}" for method, s in slopes if s is not None]
    shown = labels if is_alone else labels[:2]
    above = {"x": 0.5, "y": 1, "xref": "paper", "yref": "paper", "yanchor": "bottom"}
    return [{"text": "  ".join(["slope", *shown]), "showarrow": False, **above}] if shown else []


def error_against_p(results: Results, h: int, scale: ErrorScale) -> Json:
    traces = []
    for method in results.study.methods:
        points = results.across_dimensions(method, h)
        traces += measured(method, [point.p for point in points], points, scale)
    title = f"<b>Error at h = {h}</b>"
    return figure(traces, title, xaxis=p_axis(results.study.dimensions), yaxis=scale.axis())


def slope_against_p(results: Results) -> Json:
    dimensions, traces = results.study.dimensions, []
    for method in results.study.methods:
        slopes = results.slopes(method)
        shown = [min(max(slope, STEEPEST_SLOPE), 1) for slope in slopes.values()]
        notes = [f"{METHODS[method].label}, p = {p}: {signed(s)}" for p, s in slopes.items()]
        line = marked_line(METHODS[method].label, STYLES[method], list(slopes), shown)
        traces.append(line | {"hovertext": notes, "hoverinfo": "text"})
    every_p = range(dimensions[0], dimensions[-1] + 1)
    traces += [
        guide(NETWORK_GUIDE, "dash", every_p, [-1 for _ in every_p]),
        guide(BASIS_GUIDE, "dot", every_p, [-2 / p for p in every_p]),
    ]
    ticks = range(STEEPEST_SLOPE, 2)
    ends = {ticks[0]: "≤", ticks[-1]: "≥"}
    labels = [f"{ends.get(tick, '')}{tick}".replace("-", "−") for tick in ticks]
    slope_axis = axis(
        "slope of log error in log h",
        range=[STEEPEST_SLOPE - 0.1, 1.1],
        tickvals=list(ticks),
        ticktext=labels,
    )
    return figure(traces, "<b>Fitted slope</b>", xaxis=p_axis(dimensions), yaxis=slope_axis)
