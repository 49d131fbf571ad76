"""The options of `train`, and the change to an experiment that they ask for."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from playground.cli.table_options import add_table_options
from playground.engine.activations import ACTIVATIONS
from playground.experiment.presets import PRESETS
from playground.experiment.settings import AT_START, CHOICES, SETTINGS, TUNABLE, from_text
from playground.experiment.spec import Experiment
from playground.experiment.validation import span
from playground.files.tables.data import TASKS
from playground.library.layers import layers_asked_for

FOR_A_TABLE = ("inputs", "target", "task", "decimal_mark")
FOR_A_NEW_RUN = ("data", "hidden", "layers", "activation", "holdout", "data_seed", *AT_START)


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
    data.add_argument("--holdout", metavar="SHARE", help="0 trains on every row")
    data.add_argument("--data-seed", metavar="N", help="decides generated and held-out points")

    network = parser.add_argument_group("network")
    layers = network.add_mutually_exclusive_group()
    layers.add_argument(
        "--hidden", type=_widths, metavar="16,16", help="units in each layer; none: a linear model"
    )
    layers.add_argument(
        "--layers", metavar="LIST", help="as in a link, such as 8relu-conv3-pool2,16tanh-skip"
    )
    network.add_argument("--activation", metavar="NAME", help=_one_of(ACTIVATIONS))
    _add_settings(network, AT_START)

    training = parser.add_argument_group("training")
    _add_settings(training, TUNABLE)
    training.add_argument(
        "--epochs", type=_count, metavar="N", help="exactly this many; by default, until converged"
    )


def _add_settings(group: _ActionsContainer, names: Iterable[str]) -> None:
    """Their values stay text here, so that they are validated as a link's are."""
    for name in names:
        setting, metavar, values = SETTINGS[name], "on|off", ""
        if name in CHOICES:
            metavar, values = "NAME", f" One of: {', '.join(CHOICES[name])}."
        elif setting.range:
            metavar = f"N|{setting.none}" if setting.none else "N"
            values = f" It may be {span(setting.range)}."
        explanation = (setting.help + values).replace("%", "%%")
        group.add_argument(as_flags([name]), metavar=metavar, help=explanation)


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def as_flags(names: Iterable[str]) -> str:
    return ", ".join("--" + name.replace("_", "-") for name in names)


def training_patch(arguments: Namespace) -> dict[str, Any]:
    return {name: from_text(name, text) for name, text in given(arguments, TUNABLE).items()}


def experiment_patch(arguments: Namespace, experiment: Experiment) -> dict[str, Any]:
    patch = given(arguments, ("holdout", *AT_START))
    if arguments.data_seed is not None:
        patch["data"] = {"seed": arguments.data_seed}
    layers = layers_asked_for(experiment, arguments.hidden, arguments.layers, arguments.activation)
    return patch | {"layers": layers, "training": training_patch(arguments)}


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
