"""What the theorem does and does not mean in practice: four claims, each with an experiment."""

from collections.abc import Callable
from dataclasses import dataclass

from playground.lessons.barron.maths import rivals
from playground.lessons.barron.maths.conclusions import CLEARLY
from playground.lessons.barron.maths.methods import METHODS
from playground.lessons.barron.maths.results import Point, Results
from playground.lessons.barron.maths.study import Study
from playground.wording import number


@dataclass(frozen=True, slots=True)
class Claim:
    title: str
    statement: str
    setup: str
    study: Study  # of one dimension
    finding: Callable[[Results], str]  # from complete results
    plotted_down_to: float
    shows_training_error: bool = False


def line(results: Results, method: str) -> list[Point]:
    (p,) = results.study.dimensions
    return results.line(method, p)


def compared(results: Results, method: str, other: str) -> str:
    ours, theirs = line(results, method)[-1], line(results, other)[-1]
    ratio = ours.error / theirs.error
    if max(ratio, 1 / ratio) < CLEARLY:
        verdict = "about the same as"
    else:
        verdict = f"{number(max(ratio, 1 / ratio))} times {'above' if ratio > 1 else 'below'}"
    return (
        f"At h = {ours.h}, *{METHODS[method].label}* has an error of {number(ours.error)}, "
        f"**{verdict}** the {number(theirs.error)} of *{METHODS[other].label}*."
    )


def against_best_basis(results: Results) -> str:
    network = line(results, "network")[-1]
    basis = results.best_fixed_basis(network.p, network.h)
    assert basis
    return (
        f"{compared(results, 'network', basis.method)} That is the best fixed basis here, with "
        f"{basis.parameters} parameters against the network's {network.parameters}."
    )


def best_size(results: Results) -> str:
    points = line(results, "unvalidated")
    best, last = min(points, key=lambda point: point.error), points[-1]
    if best is last:
        return f"Here the largest network is the best, with an error of {number(last.error)}."
    return (
        f"Without validation the error is **lowest at h = {best.h}**, at {number(best.error)}. By "
        f"h = {last.h} it has risen to {number(last.error)}, with a training error of "
        f"{number(last.training_error)}. Stopping on validation points gives "
        f"{number(line(results, 'network')[-1].error)} there."
    )


CLAIMS = {
    "many-inputs": Claim(
        "Many inputs",
        "It **does** mean that a network can cope with many inputs, if the target's C is modest.",
        "Each fixed basis gets as many parameters as the network has.",
        Study(
            target="many-ridges",
            dimensions=(20,),
            methods=("network", "polynomial", "trigonometric", "frozen"),
            equal_parameters=True,
            seeds=3,
        ),
        against_best_basis,
        plotted_down_to=1e-2,
    ),
    "training": Claim(
        "Training can stall",
        "It **does not** mean that training will find the good network that exists.",
        f"One architecture, two ways to train it. Adam takes {rivals.ADAM_STEPS:,} steps from "
        f"random weights, at the best of {len(rivals.ADAM_RATES)} learning rates. *Network* adds "
        "units greedily and refines them by Levenberg-Marquardt.",
        Study(target="rough-ridge", dimensions=(10,), methods=("network", "adam"), seeds=3),
        lambda results: compared(results, "adam", "network"),
        plotted_down_to=1e-4,
    ),
    "more-units": Claim(
        "More units can hurt",
        "It **does not** mean that a wider layer always does better.",
        "The theorem assumes that the target is known everywhere. Here it is known at few points, "
        "and the largest network has more parameters than that.",
        Study(
            target="many-ridges",
            dimensions=(20,),
            methods=("network", "unvalidated"),
            points=512,
            seeds=3,
        ),
        best_size,
        plotted_down_to=1e-2,
        shows_training_error=True,
    ),
    "depth": Claim(
        "Depth can help",
        "It **does not** mean that one hidden layer is the best use of the parameters.",
        "The bump is one function inside another: exp of a sum of squares. The deeper network has "
        f"a second layer of {rivals.SECOND_LAYER_UNITS} units, and no more parameters than one "
        "layer of h. Both random starts get the same training.",
        Study(
            target="gaussian-bump",
            dimensions=(10,),
            methods=("network", "one-layer", "two-layers"),
            points=4096,
            seeds=3,
        ),
        lambda results: compared(results, "two-layers", "one-layer"),
        plotted_down_to=1e-5,
    ),
}
