"""What the results show, in sentences. Each one is made from the numbers, and none is assumed."""

from collections.abc import Iterator, Mapping, Sequence

from playground.lessons.barron.maths import theory
from playground.lessons.barron.maths.jobs import Picture
from playground.lessons.barron.maths.methods import FIXED_BASES, METHODS
from playground.lessons.barron.maths.results import FLOOR, Point, Results
from playground.wording import listing, number, signed, span

CLEARLY = 2  # a smaller ratio of errors is within what another seed can change
FLAT = 5  # the ratio of highest to lowest error across the dimensions
FAILED = 0.5  # half of the variance is left


def who_wins(results: Results, h: int) -> Iterator[str]:
    """The network against the best of the fixed bases, in each dimension."""
    won, level, lost, failed = [], [], [], []
    for network in results.across_dimensions("network", h):
        if basis := results.best_fixed_basis(network.p, h):
            if min(network.error, basis.error) > FAILED:
                failed.append(min(network, basis, key=lambda point: point.error))
            elif basis.error >= CLEARLY * network.error:
                won.append((network, basis))
            elif network.error >= CLEARLY * basis.error:
                lost.append((network, basis))
            else:
                level.append(network)
    if won:
        ratios = [basis.error / network.error for network, basis in won]
        yield (
            f"**The network wins** {where([network for network, _ in won])}: the best fixed basis "
            f"has {span(number(min(ratios)), number(max(ratios)))} times its error."
        )
    if lost:
        network, basis = lost[-1]
        yield (
            f"**A fixed basis wins** {where([network for network, _ in lost])}: "
            f"{METHODS[basis.method].label.lower()} reaches {number(basis.error)} at "
            f"p = {basis.p}, and the network {number(network.error)}"
            + (", about where its fitter stops." if network.error < FLOOR else ".")
        )
    if level:
        yield (
            f"**No clear winner** {where(level)}: the network and the best fixed basis are within "
            f"a factor of {CLEARLY}."
        )
    if failed:
        lowest = min(point.error for point in failed)
        yield (
            f"**Every method fails** {where(failed)}: the lowest error is {number(lowest)}. "
            "Predicting the mean scores 1"
            + (", so any excess over that is overfitting." if round(lowest, 1) > 1 else ".")
        )


def effect_of_dimension(results: Results, h: int) -> Iterator[str]:
    networks = results.across_dimensions("network", h)
    if len(networks) > 1:
        yield f"**The network** {trend(networks)}."
    bases = [point for p in results.study.dimensions if (point := results.best_fixed_basis(p, h))]
    if len(bases) > 1:
        yield f"**The best fixed basis** {trend(bases)}."


def trend(points: list[Point]) -> str:
    first, last = points[0], points[-1]
    least, most = min(point.error for point in points), max(point.error for point in points)
    if most <= min(FLAT * least, FAILED):  # an error near 1 is flat only for want of room to rise
        return (
            f"stays flat: its error is {span(number(least), number(most))} "
            f"from p = {first.p} to {last.p}"
        )
    verb = "climbs" if last.error > CLEARLY * first.error else "goes"
    return (
        f"{verb} from {number(first.error)} at p = {first.p} "
        f"to {number(last.error)} at p = {last.p}"
    )


def _network_slope(slopes: Mapping[int, float], dimensions: Sequence[int]) -> str:
    least, most = min(slopes.values()), max(slopes.values())
    steeper = [p for p, slope in slopes.items() if slope < -1]
    if steeper:
        verdict = "falls faster than 1/h" + (f" at p = {listing(steeper)}" if most >= -1 else "")
    else:
        verdict = "falls no faster than 1/h" if least < 0 else "does not fall"
    extremes = span(signed(least), signed(most))
    if unfitted := [p for p in dimensions if p not in slopes]:
        return (
            f"**The network's slope** is {extremes} at p = {listing(slopes)}: its error {verdict}. "
            f"At p = {listing(unfitted)} it is below {number(FLOOR)} too soon to fit a slope."
        )
    return f"**The network's slope** is {extremes}: its error {verdict}."


def slopes(results: Results) -> Iterator[str]:
    if network := results.slopes("network"):
        yield _network_slope(network, results.study.dimensions)
    for method in FIXED_BASES:
        if len(basis := results.slopes(method)) > 1:
            first, *_, last = basis
            verb = "flattens" if basis[first] < min(CLEARLY * basis[last], -0.5) else "goes"
            yield (
                f"**The {METHODS[method].label.lower()} slope** {verb} from {signed(basis[first])} "
                f"at p = {first} to {signed(basis[last])} at p = {last}."
            )
            return  # one basis makes the point; the table has the others


def overfitting(results: Results, h: int) -> Iterator[str]:
    overfitted = [
        point
        for method in results.study.methods
        for point in results.across_dimensions(method, h)
        if point.error > max(3 * point.training_error, FLOOR)
        # If even the smallest model has this gap, the two samples differ and the fit is blameless.
        and CLEARLY * point.training_error < results.line(method, point.p)[0].training_error
    ]
    if overfitted:
        worst = max(overfitted, key=lambda point: point.error)
        yield (
            f"**Overfitting:** {METHODS[worst.method].label.lower()} at p = {worst.p} scores "
            f"{number(worst.training_error)} on its training points and {number(worst.error)} on "
            "fresh ones. The theorems say nothing about this gap."
        )


def best_picture(pictures: Mapping[str, Picture | None]) -> str:
    errors = {method: picture.score.error for method, picture in pictures.items() if picture}
    best = min(errors, key=errors.__getitem__)
    sentence = f"**{METHODS[best].label}** has the lowest error, {number(errors[best])}."
    if left_out := [METHODS[method].label for method in pictures if method not in errors]:
        return f"{sentence} {listing(left_out)} need more terms than this."
    return sentence


def looseness(results: Results) -> Iterator[str]:
    """Of a study with one curve, once that is in."""
    for curve in results.curves.values():
        (constant, variance), last = results.constants(), curve.scores[-1]
        bound = results.bound(last.h)
        yield (
            f"Here C = {number(constant)} and the variance is {number(variance)}. At "
            f"h = {last.h} the bound is {number(bound)} times the variance, and a fitted "
            f"network's error is {number(last.error)} times the variance: **the bound is "
            f"{number(bound / last.error)} times as high**. The bound beats predicting the mean "
            f"only from about h = {number(results.bound(1))}."
        )


def both_bounds(p: int, h: int) -> str:
    network, basis = theory.network_bound(1, h), theory.fixed_basis_bound(p, h)
    if network < basis:
        verdict = "**That separates them.**"
    elif parting := theory.h_where_bounds_part(p):
        verdict = f"**That does not separate them** until h = {parting:,}."
    else:
        verdict = "**That does not separate them** at any h."
    return (
        f"Over all targets with C = 1, at h = {h:,}: a network can always reach a mean squared "
        f"error of {number(network)}, and every fixed basis has a target that leaves it at least "
        f"{number(basis)}. {verdict}"
    )


def where(points: list[Point]) -> str:
    return f"at p = {listing(point.p for point in points)}"
