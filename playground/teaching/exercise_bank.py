"""Ready-made exercises. Trained as it is given, each one ends short of its goal."""

from typing import Any, NamedTuple

from playground.experiment.exercise import CONTROLS, Exercise
from playground.experiment.presets import dense
from playground.experiment.spec import Experiment
from playground.experiment.validation import validated


class ReadyExercise(NamedTuple):
    idea: str  # for the teacher
    start: Experiment
    exercise: Exercise


def ready(
    idea: str, start: dict[str, Any], free: str, hide: str = "", **exercise: Any
) -> ReadyExercise:
    """Every control is locked, but those named as free or hidden."""
    locked = [name for name in CONTROLS if name not in f"{free} {hide}".split()]
    exercise |= {"locked": locked, "hidden": hide.split()}
    return ReadyExercise(idea, validated(Experiment, start), validated(Exercise, exercise))


OPTIMIZING = "optimizer rate batch penalties schedule initializer"


def exercise_bank() -> dict[str, ReadyExercise]:
    return {
        "xor-by-hand": ready(
            "What a hidden layer is for",
            {"data": {"name": "xor"}, "layers": dense("step", 2), "initializer": "zeros"},
            free="editing",
            hide=f"training seed drawing layers {OPTIMIZING}",
            title="XOR by hand",
            task="Drag edges and units, or click a unit for its sliders, so that one hidden unit "
            "fires when at least one input is 1, and the other when both are. Then combine the "
            "two in the output. The network sees the inputs 0 and 1 scaled to −1 and 1.",
            goal={"percent": 100, "on": "training"},
        ),
        "features": ready(
            "Features against layers",
            {"data": {"name": "quadrants"}, "features": ["x1", "x2"], "layers": []},
            free="features training",
            hide="layers drawing",
            title="The right feature",
            task="This model has no hidden layer, so it is linear in its features. Which feature "
            "tells the quadrants apart? Find it, then switch off all that you do not need.",
            goal={"percent": 95, "features": 1},
        ),
        "ring": ready(
            "Each unit adds one line",
            {"data": {"name": "circles"}, "layers": dense("tanh", 1)},
            free="units seed training",
            hide="layers drawing",
            title="Fence in the disc",
            task="Each hidden unit draws one soft, straight line. Add units one at a time, train, "
            "and watch their maps. Why can two never surround the disc?",
            goal={"percent": 98, "units": 3},
        ),
        "nonlinearity": ready(
            "Linear layers collapse",
            {"data": {"name": "moons"}, "layers": dense("linear", 4, 4)},
            free="activation seed training",
            hide="drawing",
            title="Bend the boundary",
            task="Two hidden layers, and still the boundary is straight. Train to see it, then "
            "change the activations. Is it enough to change one layer? Do step units help?",
            goal={"percent": 98},
        ),
        "small-spirals": ready(
            "Depth against width",
            {"data": {"name": "spirals"}, "layers": dense("tanh", 4)},
            free="layers units activation rate seed training",
            hide="drawing",
            title="Spirals on a budget",
            task="You have 12 hidden units to spend, on as many layers as you like and with any "
            "activations. Which arrangement untangles the spirals?",
            goal={"percent": 95, "units": 12},
        ),
        "rate": ready(
            "Too small and too large a step",
            {
                "data": {"name": "hills"},
                "layers": dense("tanh", 10),
                "training": {"optimizer": "sgd", "learning_rate": 0.001},
            },
            free="rate training",
            hide="drawing layers",
            title="Find the rate",
            task="Plain gradient descent, and only its rate to choose. Find one that is too small, "
            "one that is too large, and one that reaches the goal in time. Reset between tries.",
            goal={"percent": 85, "steps": 600},
        ),
        "race": ready(
            "Momentum and adaptive rates",
            {"data": {"name": "spirals"}, "training": {"optimizer": "sgd"}},
            free="optimizer rate batch schedule training",
            hide="drawing layers",
            title="Beat the clock",
            task="The network and its starting weights are fixed. Gradient descent is far too slow "
            "here. Choose an optimizer and a rate that get there in time. Reset between tries.",
            goal={"percent": 97, "on": "training", "steps": 250},
        ),
        "overfitting": ready(
            "Early stopping and penalties",
            {
                "data": {"name": "moons", "size": 300, "noise": 0.2},
                "holdout": 0.8,
                "layers": dense("tanh", 32, 32),
                "training": {"learning_rate": 0.01},
            },
            free="penalties training",
            hide="drawing layers",
            title="Tame a wide network",
            task="Train to the end, and watch the two curves part. Then reach the goal in two "
            "ways: rewind to an earlier step, and find a penalty under which it still holds when "
            "training stops.",
            goal={"percent": 92},
        ),
    }
