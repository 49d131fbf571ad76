"""The pictures of the lesson on generalisation."""

from collections.abc import Mapping, Sequence

import numpy as np

from playground.engine.arrays import Array
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import (
    GREEN,
    GREY,
    HELD_OUT,
    PAPER,
    PINK,
    TRAINING,
    VIOLET,
    Json,
    axis,
    figure,
    label,
    translucent,
)
from playground.lessons.common.figures.series import dots, line, log_axis
from playground.lessons.generalisation.maths import ALONG, CHECKS, SAMPLES, Fits, Stop, Study, truth

LEAST_ERROR = 1e-4  # an exact fit dives far below this, and would flatten the other curves
ERROR_LOOKS = (
    ("training", TRAINING, "solid"),
    ("validation", HELD_OUT, "dash"),
    ("fresh test", GREEN, "dot"),
)


def _with_truth(traces: list[Json], title: str) -> Json:
    return figure(
        [line(ALONG, truth(ALONG), translucent(GREY, 0.6), "truth", width=4), *traces],
        title,
        xaxis=axis("input x", range=(-1.03, 1.03)),
        yaxis=axis("target t, and output y", range=(-2.2, 2.2)),
    )


def _on_sample(study: Study, sample: int, fits: list[Json], title: str) -> Json:
    training, validation, _ = study.examples(sample)
    points = [
        dots(*training, TRAINING, "training point", size=8),
        dots(
            *validation,
            HELD_OUT,
            "validation point",
            "○",
            symbol="circle-open",
            line={"width": 1.5},
        ),
    ]
    return _with_truth([*fits, *points], title)


def one_fit(study: Study, sample: int, fits: Fits | None) -> Json:
    """Until the fit is ready, the points alone."""
    curve = [line(ALONG, fits.curves[sample], VIOLET, "network")] if fits else []
    return _on_sample(study, sample, curve, f"The fit to sample {sample + 1}")


def _settings_axis(title: str, values: Sequence[float]) -> Json:
    ticks = {"tickvals": list(range(len(values))), "ticktext": [f"{value:g}" for value in values]}
    return axis(title, range=(-0.5, len(values) - 0.5), showgrid=False, **ticks)


def _band(place: int) -> list[Json]:
    """Marks the setting that is chosen."""
    box = {"x0": place - 0.5, "x1": place + 0.5, "y0": 0, "y1": 1, "yref": "y domain"}
    return [box | {"fillcolor": translucent(GREY, 0.15), "line": {"width": 0}, "layer": "below"}]


def _noise_level(noise: float, span: Sequence[float]) -> Json:
    return line(span, (noise**2, noise**2), GREY, "noise alone", "dashdot", width=1.5)


def _error_axis(errors: Array, noise: float, headroom: float = 0) -> Json:
    """The usual range, widened where these errors need it, and by a share on top for labels."""
    low = max(np.nanmin(errors / 1.3, initial=noise**2 / 15), LEAST_ERROR)
    high = np.nanmax(errors * 1.3, initial=2.5)
    return log_axis("mean squared error", low, high * (high / low) ** headroom)


def errors_by_setting(
    name: str, results: Mapping[float, Fits | None], chosen: float, noise: float
) -> Json:
    values = list(results)
    errors = np.array([fits.typical_errors if fits else [np.nan] * 3 for fits in results.values()])
    traces = [
        line(np.arange(len(values)), column, color, text, dash) | {"mode": "lines+markers"}
        for column, (text, color, dash) in zip(errors.T, ERROR_LOOKS, strict=True)
    ]
    title, xaxis = f"The median error of {SAMPLES} samples", _settings_axis(name, values)
    return figure(
        [_noise_level(noise, xaxis["range"]), *traces],
        title,
        xaxis=xaxis,
        yaxis=_error_axis(errors, noise),
        shapes=_band(values.index(chosen)),
    )


def early_stopping(study: Study, sample: int, fits: Fits, stop: Stop) -> list[Json]:
    frames = np.arange(len(CHECKS))
    kept = fits.curves[stop.kept] * np.where(frames >= stop.kept, 1, np.nan)[:, None]
    curves = [
        line(ALONG, Moving(fits.curves), VIOLET, "network"),
        line(ALONG, Moving(kept), PINK, "kept by early stopping", "dash"),
    ]
    errors = [
        line(Growing(CHECKS), Growing(column), color, text, dash, width=2)
        for column, (text, color, dash) in zip(fits.errors.T, ERROR_LOOKS, strict=True)
    ]
    marks = [("kept", stop.kept, PINK, 0.99)]
    if stop.noticed is not None:
        marks.append(("stop", stop.noticed, GREY, 0.91))
    rules = [line(CHECKS[[at, at]], (1e-6, 1e4), color, width=1.5) for _, at, color, _ in marks]
    texts = [
        label(text, np.log10(CHECKS[at]), height, yref="y domain", yanchor="top")
        | {"xanchor": "left" if CHECKS[at] < CHECKS[-1] / 3 else "right", "bgcolor": PAPER}
        for text, at, _, height in marks
    ]
    return [
        _on_sample(study, sample, curves, "The fit, as training goes on"),
        figure(
            [_noise_level(study.noise, (1, CHECKS[-1])), *rules, *errors],
            "The errors",
            xaxis=log_axis("step", 1, CHECKS[-1]),
            yaxis=_error_axis(fits.errors, study.noise, headroom=0.2),
            annotations=texts,
        ),
    ]


def weight_sizes(weights: Array | None) -> Json:
    sizes = np.sort(abs(weights))[::-1] if weights is not None else np.zeros(0)
    bars = {"type": "bar", "x": np.arange(len(sizes)) + 1, "y": sizes, "marker": {"color": VIOLET}}
    return figure(
        [bars | {"hoverinfo": "skip"}],
        "That fit's weights",
        xaxis=axis("weights, largest first", range=(0, 65), showgrid=False),
        yaxis=axis("|w|", range=(0, max(4, sizes.max(initial=0)))),
    )


def resampled(fits: Fits | None) -> Json:
    traces = []
    if fits:
        traces = [
            line(ALONG, y, translucent(VIOLET, 0.5), "fit to one sample", width=1.2)
            for y in fits.curves
        ]
        traces.append(line(ALONG, fits.curves.mean(axis=0), TRAINING, "mean of the fits", "dash"))
    return _with_truth(traces, f"{SAMPLES} samples, {SAMPLES} networks")


def error_parts(results: Mapping[float, Fits | None], chosen: float, noise: float) -> Json:
    values = list(results)
    shares = np.array(
        [
            (noise**2, fits.squared_bias, fits.variance) if fits else (0, 0, 0)
            for fits in results.values()
        ]
    )
    pale = translucent(GREY, 0.35)  # in greyscale, full grey is the violet's twin
    styles = (("noise", pale, "", "■"), ("bias²", PINK, "/", "▨"), ("variance", VIOLET, "", "■"))
    bars = [
        {
            "type": "bar",
            "name": name,
            "meta": glyph,
            "x": np.arange(len(values)),
            "y": share,
            "marker": {"color": color, "pattern": {"shape": pattern, "solidity": 0.6}},
            "hovertemplate": f"{name} %{{y:.3f}}<extra></extra>",
        }
        for share, (name, color, pattern, glyph) in zip(shares.T, styles, strict=True)
    ]
    return figure(
        bars,
        "What the error on new points is made of",
        xaxis=_settings_axis("hidden units", values),
        yaxis=axis("mean squared error", range=(0, max(0.7, 1.05 * shares.sum(axis=1).max()))),
        barmode="stack",
        shapes=_band(values.index(chosen)),
    )
