"""The formulas: rates without their constants, and Barron's bound beside a measurement."""

from math import ceil, log10

from playground.lessons.barron.figures.rates import ErrorScale, against_h, h_axis
from playground.lessons.barron.figures.styles import STYLES
from playground.lessons.barron.maths import theory
from playground.lessons.barron.maths.jobs import doubling_to
from playground.lessons.barron.maths.results import Results
from playground.lessons.common.figures.parts import GREY, Json, axis, figure, guide, marked_line


def rates_alone(p: int, h: int) -> Json:
    """Both rates, out to where the fixed basis has caught up with h units."""
    terms = theory.terms_for_equal_rate(p, h)
    ends = [1, 10.0 * max(terms, h)]
    network, basis = STYLES["network"], STYLES["polynomial"]
    rate, meeting = theory.network_rate(h), [h, float(terms)]
    lines = [
        guide("Network: 1/h", "dash", ends, [theory.network_rate(n) for n in ends], network.color),
        guide(
            "Fixed basis, worst case: h^(−2/p)",
            "dot",
            ends,
            [theory.fixed_basis_rate(p, n) for n in ends],
            basis.color,
        ),
    ]
    points = [
        marked_line("", network, [h], [rate]),
        marked_line("", basis, meeting, [theory.fixed_basis_rate(p, n) for n in meeting]),
    ]
    plain = {"mode": "markers", "meta": None, "hovertemplate": "h = %{x:,.0f}: %{y:.2g}"}
    decades = log10(ends[1])
    log = {"type": "log", "exponentformat": "power"}
    return figure(
        lines + [trace | plain for trace in points],
        xaxis=axis("h, units or terms", range=[-0.05, decades], dtick=ceil(decades / 7), **log),
        yaxis=axis(
            "rate",
            range=[log10(min(rate, theory.fixed_basis_rate(p, h))) - 0.7, 0.1],
            dtick=1,
            **log,
        ),
    )


def bound_beside_measurement(results: Results, least: float) -> Json:
    study = results.study
    hs = doubling_to(study.h)
    scale = ErrorScale(least, most=10 ** max(ceil(log10(results.bound(1))), 1))
    lines = [
        guide("Bound: 4C²/h", "dash", hs, [results.bound(h) for h in hs], STYLES["network"].color),
        guide("Predicting the mean", "dot", hs, [1 for _ in hs], GREY),
    ]
    lines[0] |= {"mode": "lines+markers", "marker": {"symbol": "circle-open"}}
    traces = lines + against_h(results, study.dimensions[0], scale)
    return figure(traces, xaxis=h_axis(study.h), yaxis=scale.axis())
