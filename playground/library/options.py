"""An estimator's arguments, and the experiment that they ask for."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, make_dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from sklearn.utils import check_random_state

from playground.engine.activations import Activation
from playground.engine.losses import Loss
from playground.engine.optimizers import Optimizer
from playground.engine.settings import Range
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.amending import amended
from playground.experiment.own_parts import OwnParts
from playground.experiment.settings import AT_START, SEEDS, SETTINGS, TUNABLE, from_text, path
from playground.experiment.sources import TableData
from playground.experiment.spec import DenseLayer, Experiment
from playground.experiment.validation import Record, Within, validated
from playground.files.links.settings import written_layers
from playground.files.tables.settings import suited_experiment
from playground.library.layers import layers_asked_for

NAMES = [name for name in SETTINGS if name != "seed"]  # scikit-learn calls that random_state
ARGUMENTS: dict[str, Any] = {"eq": False, "repr": False, "kw_only": True}

if TYPE_CHECKING:
    SettingOptions = object
else:
    SettingOptions = make_dataclass("SettingOptions", [(n, Any, None) for n in NAMES], **ARGUMENTS)


@dataclass(eq=False, repr=False)
class Options(SettingOptions):
    """Each training setting is an argument too. None leaves a choice to `suited_experiment`."""

    hidden: int | Sequence[int] | None = None
    activation: str | Activation | None = None
    layers: str | None = None
    features: Sequence[str] | None = None
    epochs: int | None = None
    holdout: float = 0.0
    data_seed: int = 0
    random_state: int | np.random.RandomState | None = 0


class Length(Record):
    epochs: Annotated[int | None, Within("Epochs", Range(0, limits.STEPS))]


def epochs_of(options: Options) -> int | None:
    return validated(Length, {"epochs": options.epochs}).epochs


def experiment_for(options: Options, data: TableData) -> tuple[Experiment, OwnParts]:
    """As `train --data` does it, so that the same settings give the same weights."""
    if options.hidden is not None and options.layers is not None:
        raise InputError("Give either hidden or layers, and not both.")
    if not isinstance(options.layers, str | None):
        raise InputError('layers is text such as "16relu,dropout0.2". For widths, use hidden.')
    given = {name: getattr(options, name) for name in (*NAMES, "activation", "features")}
    given = {name: value for name, value in given.items() if value is not None}
    own = _own_parts(given)
    hidden = None if options.hidden is None else np.atleast_1d(options.hidden).tolist()
    experiment = suited_experiment(data)
    if options.layers and "conv" in options.layers.lower():
        experiment = amended(experiment, {"data": {"image_side": math.isqrt(data.input_count)}})
    training = {name: given[name] for name in TUNABLE if name in given}
    patch = {name: given[name] for name in (*AT_START, "features") if name in given} | {
        "data": {"seed": options.data_seed},
        "holdout": options.holdout,
        "seed": _seed(options.random_state),
        "layers": layers_asked_for(experiment, hidden, options.layers, given.get("activation")),
        "training": {
            name: from_text(name, value) if isinstance(value, str) else value
            for name, value in training.items()
        },
    }
    return amended(experiment, patch), own


def _own_parts(given: dict[str, Any]) -> OwnParts:
    """Takes them out of `given`."""
    own = {}
    for name, kind in (("activation", Activation), ("loss", Loss)):
        if isinstance(given.get(name), kind):
            own[name] = given.pop(name)
        elif callable(given.get(name)):
            raise InputError(f"Pass {name}=custom_{name}(function, derivative).")
    if not isinstance(optimizer := given.get("optimizer", ""), str):
        if not (isinstance(optimizer, type) and issubclass(optimizer, Optimizer)):
            raise InputError("The optimizer must be a name, or a subclass of playground.Optimizer.")
        own["optimizer"] = given.pop("optimizer")
    return OwnParts(**own)


def _seed(random_state: object) -> object:
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(SEEDS.most, dtype=np.int64))
    return random_state


def options_of(experiment: Experiment) -> dict[str, Any]:
    """The arguments with which `fit` starts as this experiment does."""
    options = {name: attrgetter(path(name))(experiment) for name in NAMES}
    options["batch_size"] = options["batch_size"] or "full"
    plain = [each for each in experiment.layers if isinstance(each, DenseLayer) and not each.skip]
    activations = {layer.activation for layer in plain}
    if len(plain) == len(experiment.layers) and len(activations) == 1:
        options |= {"hidden": tuple(each.units for each in plain), "activation": activations.pop()}
    else:
        options["layers"] = written_layers(experiment.layers)
    if experiment.features != experiment.data.usual_features:
        options["features"] = experiment.features
    seeds = {"data_seed": experiment.data.seed, "random_state": experiment.seed}
    return options | seeds | {"holdout": experiment.holdout}
