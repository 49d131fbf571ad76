"""The options of `train`, and the change to an experiment that they ask for."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from playground.cli.table_options import add_table_options
from playground.engine.activations import ACTIVATIONS
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.schedules import SCHEDULES
from playground.experiment.presets import PRESETS, dense
from playground.experiment.spec import DenseLayer, Experiment
from playground.experiment.table_data import TASKS
from playground.experiment.validation import known_name

FOR_A_TABLE = ("inputs", "target", "task", "decimal_mark")
FOR_TRAINING = ("optimizer", "learning_rate", "batch_size", "schedule", "l1", "l2")
FOR_A_NEW_RUN = ("data", "hidden", "activation", "loss", "holdout", "seed", "data_seed")


def add_arguments(parser: ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="EXPERIMENT.json",
        help="an experiment, or a model file to train on from where it stands",
    )
    start.add_argument("--preset", metavar="NAME", help=_one_of(PRESETS))
    parser.add_argument("--out", type=Path, metavar="MODEL.json", help="write the model file")

    data = parser.add_argument_group("data")
    data.add_argument("--data", type=Path, metavar="TABLE", help="train on this table")
    add_table_options(data)
    data.add_argument("--target", metavar="C", help="the column to predict")
    data.add_argument("--task", choices=TASKS, type=str.lower)
    data.add_argument("--holdout", type=float, metavar="SHARE", help="0 trains on every row")
    data.add_argument(
        "--data-seed", type=int, metavar="N", help="decides generated and held-out points"
    )

    network = parser.add_argument_group("network")
    network.add_argument(
        "--hidden", type=_widths, metavar="16,16", help="units in each layer; none: a linear model"
    )
    network.add_argument("--activation", metavar="NAME", help=_one_of(ACTIVATIONS))
    network.add_argument("--loss", metavar="NAME", help=_one_of(LOSSES))
    network.add_argument("--seed", type=int, metavar="N", help="decides weights and batches")

    training = parser.add_argument_group("training")
    training.add_argument("--optimizer", metavar="NAME", help=_one_of(OPTIMIZERS))
    training.add_argument("--learning-rate", type=float, metavar="RATE")
    training.add_argument("--schedule", metavar="NAME", help=_one_of(SCHEDULES))
    training.add_argument("--batch-size", type=_batch_size, metavar="N|full")
    training.add_argument("--l1", type=float, metavar="PENALTY")
    training.add_argument("--l2", type=float, metavar="PENALTY")
    training.add_argument(
        "--epochs", type=_count, metavar="N", help="exactly this many; by default, until converged"
    )


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def as_flags(names: Iterable[str]) -> str:
    return ", ".join("--" + name.replace("_", "-") for name in names)


def training_patch(arguments: Namespace) -> dict[str, Any]:
    patch = given(arguments, FOR_TRAINING)
    if patch.get("batch_size") == "full":
        patch["batch_size"] = None
    return patch


def experiment_patch(arguments: Namespace, experiment: Experiment) -> dict[str, Any]:
    patch = given(arguments, ("holdout", "loss", "seed"))
    if arguments.data_seed is not None:
        patch["data"] = {"seed": arguments.data_seed}
    return patch | {"layers": _layers(arguments, experiment), "training": training_patch(arguments)}


def _layers(arguments: Namespace, experiment: Experiment) -> list[Any]:
    activation = arguments.activation
    if activation is not None:
        activation = known_name("activation", list(ACTIVATIONS), activation)
    if arguments.hidden is not None:
        used = (layer.activation for layer in experiment.layers if isinstance(layer, DenseLayer))
        return dense(activation or next(used, "tanh"), *arguments.hidden)
    return [
        DenseLayer(units=layer.units, activation=activation)
        if activation and isinstance(layer, DenseLayer)
        else layer
        for layer in experiment.layers
    ]


def _one_of(names: Iterable[str]) -> str:
    return f"one of: {', '.join(names)}"


def _count(text: str) -> int:
    if not text.strip().isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def _widths(text: str) -> list[int]:
    if text.strip().lower() in ("0", "none"):
        return []
    return [_count(width) for width in text.replace(",", " ").split()]


def _batch_size(text: str) -> int | str:
    return "full" if text.lower() == "full" else _count(text)
