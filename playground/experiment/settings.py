"""The settings of the Training panel by field name, for all that is derived from them."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args, get_type_hints

from playground.engine.initializers import INITIALIZERS
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.schedules import SCHEDULES
from playground.engine.settings import Range, Setting, Settings

SEEDS = Range(0, 2**32 - 1)

# The fields of `Training`. They may change in the middle of a run.
TUNABLE: dict[str, Setting] = {field.name: field.metadata["setting"] for field in fields(Settings)}
# Fields of `Experiment` itself. To change one starts a new run.
AT_START = {
    "loss": Setting(
        label="Loss",
        help="How wrong the predictions are, as a mean over the points. Training lowers it.",
        link="loss",
        control="loss",
        short="loss",
        on_first_screen=True,
    ),
    "initializer": Setting(
        label="Initializer",
        help="How the starting weights are chosen.",
        link="init",
        control="initializer",
        short="initializer",
    ),
    "scaling": Setting(
        label="Scale the inputs",
        help="Gives each input mean 0 and variance 1. Without it, they enter in their own units.",
        link="scaling",
        control="initializer",
        short="scaling",
    ),
    "seed": Setting(
        label="Weights seed",
        help="Decides the starting weights, the order of the batches and dropout.",
        link="seed",
        control="seed",
        short="seed",
        range=SEEDS,
    ),
}
SETTINGS = TUNABLE | AT_START
TYPES = get_type_hints(Settings) | {"loss": str, "initializer": str, "scaling": bool, "seed": int}
# A setting with neither choices nor a range is on or off.
CHOICES: dict[str, Mapping[str, Any]] = {
    "optimizer": OPTIMIZERS,
    "schedule": SCHEDULES,
    "loss": LOSSES,
    "initializer": INITIALIZERS,
}


def is_whole(name: str) -> bool:
    return int in (TYPES[name], *get_args(TYPES[name]))


def path(name: str) -> str:
    """Where the setting is in an experiment, for `attrgetter`."""
    return f"training.{name}" if name in TUNABLE else name


def from_text(name: str, text: str) -> str | None:
    """A value from a link or the command line, ready to be validated."""
    text = text.strip().lower()
    return None if SETTINGS[name].none and text in ("full", "usual") else text


def caption(name: str, value: Any) -> str:
    """A setting and its value in a word or two: "rate 0.1", "full batch", "Adam"."""
    setting = SETTINGS[name]
    if setting.caption:
        return setting.caption(value)
    if name in CHOICES:
        return str(CHOICES[name][value].label)
    if value is None:
        return f"{setting.none} {setting.noun}"
    if not setting.range:
        return f"{setting.noun} {'on' if value else 'off'}"
    return f"{setting.noun} {value}" if is_whole(name) else f"{setting.noun} {value:g}"


def needed_choices(name: str) -> dict[str, list[str]]:
    """The optimizers and schedules under which the setting has an effect."""
    return {
        other: [choice for choice, entry in CHOICES[other].items() if passes(entry)]
        for other, passes in SETTINGS[name].needs.items()
    }
