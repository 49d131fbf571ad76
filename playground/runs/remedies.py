"""The usual remedies for a run that falls short, as changes to its experiment."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from playground.engine.optimizers import OPTIMIZERS
from playground.experiment.data.features import FEATURES
from playground.experiment.exercise import widths
from playground.experiment.presets import dense
from playground.experiment.spec import DenseLayer, Experiment

Patch = dict[str, Any]
USUAL_ADAM = {"optimizer": "adam", "learning_rate": 0.03, "schedule": "constant"}
GENTLE_ADAM = USUAL_ADAM | {"learning_rate": 0.01}
SEVERAL = "several"  # the name of a remedy that changes more than one thing
WIDE, DEEP, FEW_POINTS = 16, 3, 16  # units, layers, and points in a batch


class Remedy(NamedTuple):
    name: str
    words: str  # the subject of "… solved it"
    cause: str  # what it shows, if it works
    patch: Patch


NEW_WEIGHTS = Remedy("new-weights", "New weights", "This start was unlucky", {})


def remedies(experiment: Experiment) -> Iterator[Remedy]:
    """Those that apply, with the smallest changes first."""
    yield NEW_WEIGHTS
    yield from _of_the_settings(experiment)
    yield from _of_the_layers(experiment)
    yield from _of_the_steps(experiment)
    yield from _of_the_size(experiment)


def _of_the_settings(experiment: Experiment) -> Iterator[Remedy]:
    training, classes = experiment.training, experiment.data.class_count
    if training.l1 or training.l2:
        cause = "The penalty holds the weights too small to fit the points"
        patch: Patch = {"training": {"l1": 0, "l2": 0}}
        yield Remedy("no-penalty", "Training with no penalty", cause, patch)
    if not experiment.scaling:
        cause = "The inputs' own units do not suit the starting weights"
        yield Remedy("scaling", "Scaling the inputs", cause, {"scaling": True})
    if classes and experiment.loss != "cross-entropy":
        patch = {"loss": "cross-entropy", "output": "sigmoid" if classes == 2 else "softmax"}
        yield Remedy("cross-entropy", "Cross-entropy", "This loss learns the classes poorly", patch)
    if experiment.initializer == "zeros":
        cause = "Weights that start at zero do not suit this network"
        yield Remedy("initializer", "Random starting weights", cause, {"initializer": "spread"})


def _of_the_layers(experiment: Experiment) -> Iterator[Remedy]:
    layers = experiment.layers
    denses = [layer for layer in layers if isinstance(layer, DenseLayer)]
    if any(layer.activation != "tanh" for layer in denses):
        patch = _in_dense_layers(experiment, activation="tanh")
        cause = "These activations hold the network back"
        yield Remedy("tanh", "Using tanh", cause, patch)
        if len(denses) >= DEEP and experiment.training.optimizer != "adam":
            words = "Using tanh with Adam at a rate of 0.01"
            yield Remedy("tanh", words, cause, patch | {"training": GENTLE_ADAM})
    if len(denses) >= DEEP and not all(layer.skip for layer in denses):
        patch = _in_dense_layers(experiment, skip=True)
        yield Remedy("skips", "Skip connections", "So many layers are hard to train", patch)
    if any(layer.kind == "dropout" for layer in layers):
        kept = [layer.model_dump() for layer in layers if layer.kind != "dropout"]
        cause = "Dropout silences too much"
        yield Remedy("no-dropout", "Training with no dropout", cause, {"layers": kept})
    if experiment.initializer not in ("zeros", "spread"):
        cause = "The starting weights do not suit this network"
        yield Remedy("initializer", "The usual initializer", cause, {"initializer": "spread"})


def _of_the_steps(experiment: Experiment) -> Iterator[Remedy]:
    training = experiment.training
    if OPTIMIZERS[training.optimizer].uses_rate:
        rate, highest_safe = training.learning_rate, 0.03 if training.optimizer == "adam" else 0.3
        yield _rate("lower-rate", "The steps are too large", min(rate / 10, highest_safe))
        yield _rate("higher-rate", "The steps are too small", max(rate * 10, 0.01))
    elif training.optimizer == "newton" and not training.damped:
        cause = "Newton's steps head for any flat place, low or not"
        yield Remedy("damping", "Damping", cause, {"training": {"damped": True}})
    if training.batch_size and training.batch_size < FEW_POINTS:
        cause = "Such small batches make the steps too noisy"
        yield Remedy("batch", "A batch of 64", cause, {"training": {"batch_size": 64}})
    if training.optimizer != "adam" or training.schedule != "constant":
        cause = "These steps make too little headway"
        yield Remedy("adam", "Adam at a constant rate of 0.03", cause, {"training": USUAL_ADAM})


def _rate(name: str, cause: str, rate: float) -> Remedy:
    rate = float(f"{rate:.2g}")
    return Remedy(name, f"A rate of {rate:g}", cause, {"training": {"learning_rate": rate}})


def _of_the_size(experiment: Experiment) -> Iterator[Remedy]:
    units, data = widths(experiment), experiment.data
    has_filters = any(layer.kind == "convolution" for layer in experiment.layers)
    if len(units) < 2 and sum(units) < WIDE and not has_filters:
        if sum(units) < 4:
            yield _larger("one layer of 4 tanh units", dense("tanh", 4))
        yield _larger("two layers of 8 tanh units", dense("tanh", 8, 8))
    elif min(units) < WIDE:
        wider = [
            layer.model_dump()
            | ({} if layer.kind == "dropout" else {"units": max(layer.units, WIDE)})
            for layer in experiment.layers
        ]
        yield _larger(f"at least {WIDE} units in each layer", wider)
    if data.usual_features == ("x1", "x2") and len(experiment.features) < len(FEATURES):
        cause = "This network cannot make enough of its features"
        yield Remedy("features", "Switching on every feature", cause, {"features": list(FEATURES)})
    if sum(units) < 64:
        training = GENTLE_ADAM | {"l1": 0, "l2": 0}
        patch = {"layers": dense("tanh", 32, 32), "initializer": "spread", "training": training}
        words = "A fresh start, with two layers of 32 tanh units and plain Adam at 0.01,"
        yield Remedy(SEVERAL, words, "No single change was enough", patch)


def _larger(size: str, layers: list[Patch]) -> Remedy:
    cause = "The network is too small for this data"
    return Remedy("larger", f"A larger network, with {size},", cause, {"layers": layers})


def _in_dense_layers(experiment: Experiment, **fields: object) -> Patch:
    return {
        "layers": [
            layer.model_dump() | (fields if isinstance(layer, DenseLayer) else {})
            for layer in experiment.layers
        ]
    }
