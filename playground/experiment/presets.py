"""Ready-made experiments: the classic successes, then the classic failures."""

from dataclasses import dataclass
from typing import Any

from playground.experiment.spec import Experiment
from playground.experiment.validation import known_name, validated


@dataclass(frozen=True, slots=True)
class Preset:
    label: str
    description: str
    fields: dict[str, Any]
    shows_a_failure: bool = False


def dense(activation: str, *units: int) -> list[dict[str, Any]]:
    return [{"units": count, "activation": activation} for count in units]


def deep_and_narrow(skip: bool) -> dict[str, Any]:
    return {
        "data": {"name": "circles"},
        "layers": [layer | {"skip": skip} for layer in dense("sigmoid", *[4] * 7)],
        "initializer": "glorot",
        "training": {"optimizer": "sgd", "learning_rate": 0.2},
    }


PRESETS = {
    "spirals": Preset(
        "Spirals",
        "Two layers of eight tanh units untangle two arms.",
        {"data": {"name": "spirals"}},
    ),
    "two-spirals": Preset(
        "Two spirals, 1988",
        "Lang and Witbrock's benchmark: 194 points in three turns.",
        {
            "data": {"name": "two-spirals"},
            "layers": dense("tanh", 32, 32),
            "training": {"learning_rate": 0.01},
        },
    ),
    "xor": Preset(
        "XOR with two units",
        "No line separates the four points; two hidden units do.",
        {
            "data": {"name": "xor"},
            "layers": dense("tanh", 2),
            "loss": "squared",
            "output": "linear",
            "initializer": "small",
            "training": {"optimizer": "sgd", "learning_rate": 0.7},
        },
    ),
    "features": Preset(
        "Squared features",
        "With squared inputs, a linear model draws a circle.",
        {
            "data": {"name": "circles"},
            "features": ["x1", "x2", "x1^2", "x2^2"],
            "layers": [],
        },
    ),
    "radial": Preset(
        "Radial units",
        "Radial basis functions are bumps that move and resize to cover two moons.",
        {"data": {"name": "moons", "noise": 0.06}, "layers": [{"kind": "radial", "units": 6}]},
    ),
    "iris": Preset(
        "Three kinds of iris",
        "Real measurements, and a softmax with one unit a class.",
        {"data": {"name": "iris"}, "layers": dense("tanh", 4), "training": {"l2": 0.001}},
    ),
    "digits": Preset(
        "Handwritten digits",
        "Eight 3 × 3 filters find strokes, pooling shrinks their maps, and a softmax reads them.",
        {
            "data": {"name": "digits", "classes": 10},
            "layers": [{"kind": "convolution", "units": 8, "size": 3, "pool": 2}],
            "initializer": "he",
            "training": {"batch_size": 64, "learning_rate": 0.01},
        },
    ),
    "regression": Preset(
        "Regression",
        "One hidden layer and a linear output fit a surface.",
        {"data": {"name": "hills"}, "layers": dense("tanh", 10)},
    ),
    "second-order": Preset(
        "Second-order steps",
        "Levenberg-Marquardt fits the waves within a few dozen steps.",
        {
            "data": {"name": "waves"},
            "layers": dense("tanh", 16),
            "training": {"optimizer": "levenberg-marquardt"},
        },
    ),
    "skip-connections": Preset(
        "Skip connections",
        "The layers whose gradients vanish, each with a skip that carries the gradient past it.",
        deep_and_narrow(skip=True),
    ),
    "linear": Preset(
        "Only linear layers",
        "Any stack of them draws one straight line.",
        {"data": {"name": "circles"}, "layers": dense("linear", 4, 4)},
        shows_a_failure=True,
    ),
    "steps": Preset(
        "Step units",
        "Their slope is zero, so no gradient reaches their weights.",
        {"data": {"name": "spirals"}, "layers": dense("step", 8)},
        shows_a_failure=True,
    ),
    "vanishing": Preset(
        "Vanishing gradients",
        "Each of seven sigmoid layers shrinks the gradient, so the first ones hardly learn.",
        deep_and_narrow(skip=False),
        shows_a_failure=True,
    ),
    "zeros": Preset(
        "Starting from zeros",
        "Units that start alike stay alike.",
        {"data": {"name": "hills"}, "layers": dense("sigmoid", 4), "initializer": "zeros"},
        shows_a_failure=True,
    ),
    "dead-relus": Preset(
        "Dead ReLUs",
        "A large rate pushes units to where they never fire.",
        {
            "data": {"name": "spirals"},
            "layers": dense("relu", 8, 8),
            "training": {"learning_rate": 1},
        },
        shows_a_failure=True,
    ),
    "saturation": Preset(
        "Saturated units",
        "A large rate drives tanh units onto their flat ends.",
        {"data": {"name": "spirals"}, "training": {"learning_rate": 3}},
        shows_a_failure=True,
    ),
    "overfitting": Preset(
        "Overfitting",
        "A wide network learns the noise of a few points.",
        {
            "data": {"name": "moons", "size": 120, "noise": 0.25},
            "holdout": 0.5,
            "layers": dense("tanh", 32, 32),
            "training": {"learning_rate": 0.01},
        },
        shows_a_failure=True,
    ),
    "divergence": Preset(
        "Divergence",
        "Each step overshoots by more than the last.",
        {
            "data": {"name": "hills"},
            "layers": dense("tanh", 8),
            "training": {"optimizer": "sgd", "learning_rate": 1, "batch_size": 1},
        },
        shows_a_failure=True,
    ),
}


def preset(name: str = "spirals") -> Experiment:
    return validated(Experiment, PRESETS[known_name("preset", list(PRESETS), name)].fields)
