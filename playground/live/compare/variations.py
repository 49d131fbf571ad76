"""The settings that a comparison can vary. A value is text, as it stands in a link."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from playground.engine.activations import ACTIVATIONS
from playground.engine.optimizers import OPTIMIZERS
from playground.errors import InputError
from playground.experiment.settings import (
    CHOICES,
    SETTINGS,
    TUNABLE,
    caption,
    from_text,
    needed_choices,
    path,
)
from playground.experiment.spec import (
    ConvolutionLayer,
    DenseLayer,
    DropoutLayer,
    Experiment,
    HiddenLayer,
)
from playground.experiment.validation import known_name
from playground.files.links import settings
from playground.files.links.spelling import joined, spelt

Patch = dict[str, Any]
PENALTIES = {"l2": "L2", "l1": "L1"}
# One rate for all would be unfair: plain descent hardly moves at Adam's. The second rate is for a
# linear output, whose gradient has no bound.
RATES = {
    "sgd": (1, 0.3),
    "momentum": (0.3, 0.1),
    "momentum-average": (1, 0.3),
    "adagrad": (0.3, 0.3),
    "rmsprop": (0.03, 0.01),
    "adam": (0.03, 0.03),
}


@dataclass(frozen=True, slots=True)
class Variation:
    label: str
    patch: Callable[[Experiment, str], Patch]  # what a value changes in the base
    value: Callable[[Experiment], str]  # a variant's value, as a link spells it
    name: Callable[[Experiment], str]
    offers: Callable[[Experiment], Iterable[object]]  # good values, in the order that they are used
    measure: str = "loss"  # the one that tells the variants apart


def _declared(name: str) -> Variation:
    """The variation that follows from a setting's declaration."""
    setting, value_in = SETTINGS[name], attrgetter(path(name))

    def patch(base: Experiment, text: str) -> Patch:
        for other, choices in needed_choices(name).items():
            if (chosen := attrgetter(path(other))(base)) not in choices:
                raise InputError(
                    f"With {caption(other, chosen)} there is no {setting.noun} to vary. "
                    f"Start from another {other}."
                )
        change = {name: from_text(name, text)}
        return {"training": change} if name in TUNABLE else change

    def offers(base: Experiment) -> Iterable[object]:
        if setting.range:
            return setting.to_compare or setting.stops or [spelt(value_in(base), setting.none)]
        return CHOICES.get(name, ["on", "off"])

    return Variation(
        setting.noun,
        patch,
        lambda e: spelt(value_in(e), setting.none),
        lambda e: caption(name, value_in(e)),
        offers,
        measure="holdout-loss" if setting.control == "penalties" else "loss",
    )


def _optimizer_patch(base: Experiment, value: str) -> Patch:
    name, _, rate = value.partition(":")
    return {"training": {"optimizer": name} | ({"learning_rate": rate} if rate else {})}


def _optimizer_value(name: str, rate: float) -> str:
    return joined([name, rate]) if OPTIMIZERS[name].uses_rate else name


def _optimizers(base: Experiment) -> list[str]:
    own = base.training
    rates = {name: pair[base.output == "linear"] for name, pair in RATES.items()}
    rates[own.optimizer] = own.learning_rate
    first = ["sgd", "momentum", "adagrad" if own.optimizer in RATES else own.optimizer]
    names = dict.fromkeys([*first, "rmsprop", "adam", "levenberg-marquardt", *OPTIMIZERS])
    return [_optimizer_value(name, rates.get(name, own.learning_rate)) for name in names]


def _rates(base: Experiment) -> list[float]:
    rate = base.training.learning_rate
    return [float(f"{rate * times:.3g}") for times in (0.01, 0.1, 1, 10, 100, 3, 0.3)]


def _batches(base: Experiment) -> list[object]:
    points = len(base.data.points().targets) * (1 - base.holdout)
    sizes = [size for size in (1, 8, 32, 128) if size < points]
    return [*sizes, "full", *(size for size in (2, 4, 16, 64) if size < points)]


def _activated(experiment: Experiment) -> list[DenseLayer | ConvolutionLayer]:
    return [each for each in experiment.layers if isinstance(each, DenseLayer | ConvolutionLayer)]


def _activation_patch(base: Experiment, value: str) -> Patch:
    if not _activated(base):
        raise InputError("This network has no dense hidden layer, so it has no activation to vary.")
    new = {"activation": value}
    return {"layers": [dict(old) | new if old in _activated(base) else old for old in base.layers]}


def _penalty_patch(base: Experiment, value: str) -> Patch:
    kind, _, strength = value.replace("none", "l2:0").partition(":")
    return {"training": {"l1": 0, "l2": 0, known_name("penalty", list(PENALTIES), kind): strength}}


def _penalty(experiment: Experiment) -> tuple[str, float]:
    training = experiment.training
    return ("l1", training.l1) if training.l1 else ("l2", training.l2)


def _penalty_name(experiment: Experiment) -> str:
    kind, strength = _penalty(experiment)
    return caption(kind, strength) if strength else "no penalty"


def _layers_value(experiment: Experiment) -> str:
    return settings.written_layers(experiment.layers).replace(",", ":")


def _kind_name(layer: HiddenLayer) -> str:
    if isinstance(layer, ConvolutionLayer):
        pool = f", pool {layer.pool}" * (layer.pool > 1)
        return f"{ACTIVATIONS[layer.activation].label} filters ({layer.size}×{layer.size}{pool})"
    if isinstance(layer, DenseLayer):
        return ACTIVATIONS[layer.activation].label + " with skip" * layer.skip
    return layer.kind


def _layers_name(experiment: Experiment) -> str:
    kinds = list(map(_kind_name, experiment.layers))
    sizes = [
        f"{layer.rate:g}" if isinstance(layer, DropoutLayer) else str(layer.units)
        for layer in experiment.layers
    ]
    if len(set(kinds)) == 1:
        return f"{'-'.join(sizes)} {kinds[0]}"
    return ", ".join(map(" ".join, zip(sizes, kinds, strict=True))) or "no hidden layer"


def _architectures(base: Experiment) -> list[str]:
    if base.data.image_side:  # is a convolution worth it?
        return ["none", "32relu", "2relu-conv3", "8relu-conv3", "8relu-conv3-pool2", "8relu"]
    kind = next((layer.activation for layer in _activated(base)), "tanh")
    shapes = [(2,), (8,), (32,), (8, 8), (8, 8, 8, 8), (32, 32)]
    return [joined(f"{units}{kind}" for units in shape) for shape in shapes]


DECLARED = {SETTINGS[name].link: _declared(name) for name in ("initializer", *SETTINGS)}
# Those that need more than a declaration gives, and those that span several fields.
VARIATIONS = DECLARED | {
    "optimizer": replace(
        DECLARED["optimizer"],
        patch=_optimizer_patch,
        value=lambda e: _optimizer_value(e.training.optimizer, e.training.learning_rate),
        offers=_optimizers,
    ),
    "rate": replace(DECLARED["rate"], offers=_rates),
    "batch": replace(DECLARED["batch"], label="batch size", offers=_batches),
    "tau": replace(DECLARED["tau"], label="schedule length τ"),
    "loss": replace(DECLARED["loss"], measure="holdout-fit"),
    "seed": replace(DECLARED["seed"], offers=lambda e: [(e.seed + n) % 2**32 for n in range(6)]),
    "activation": Variation(
        "activation",
        _activation_patch,
        lambda e: _activated(e)[0].activation,
        lambda e: ACTIVATIONS[_activated(e)[0].activation].label,
        lambda base: dict.fromkeys(["linear", "sigmoid", "tanh", "relu", "sine", *ACTIVATIONS]),
    ),
    "penalty": Variation(
        "penalty",
        _penalty_patch,
        lambda e: joined(_penalty(e)),
        _penalty_name,
        lambda base: ["none", "l2:0.0001", "l2:0.001", "l2:0.01", "l1:0.001", "l1:0.0001"],
        measure="holdout-loss",
    ),
    "layers": Variation(
        "architecture",
        lambda base, value: {"layers": settings.read_layers(value.replace(":", ","))},
        _layers_value,
        _layers_name,
        _architectures,
    ),
}
