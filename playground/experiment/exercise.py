"""An exercise: a task, the controls that stay as the teacher set them, and a goal."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from playground.engine.settings import Range
from playground.experiment import limits
from playground.experiment.settings import SETTINGS, path
from playground.experiment.spec import DenseLayer, DropoutLayer, Experiment
from playground.experiment.validation import Record, Within, one_of
from playground.wording import counted, listing

TITLE_LENGTH, TASK_LENGTH = 80, 600


@dataclass(frozen=True, slots=True)
class Control:
    label: str
    # From (the teacher's experiment, the student's): has this control been left alone?
    is_kept: Callable[[Experiment, Experiment], bool] = lambda given, now: True


def same(*fields: str) -> Callable[[Experiment, Experiment], bool]:
    values = attrgetter(*fields)
    return lambda given, now: values(given) == values(now)


def same_settings(control: str, *others: str) -> Callable[[Experiment, Experiment], bool]:
    """Compares the settings that are declared with this control, and any other fields."""
    return same(*(path(name) for name in SETTINGS if SETTINGS[name].control == control), *others)


def same_in_layers(
    values: Callable[[Experiment], list[object]],
) -> Callable[[Experiment, Experiment], bool]:
    """Where layers may be added or removed, they must be like those that were given."""

    def is_kept(given: Experiment, now: Experiment) -> bool:
        ours, theirs = values(given), values(now)
        return ours == theirs if len(ours) == len(theirs) else set(theirs) <= set(ours or theirs)

    return is_kept


def kinds(experiment: Experiment) -> list[object]:
    return [
        (layer.kind, isinstance(layer, DenseLayer) and layer.skip) for layer in experiment.layers
    ]


def widths(experiment: Experiment) -> list[int]:
    return [layer.units for layer in experiment.layers if not isinstance(layer, DropoutLayer)]


def activations(experiment: Experiment) -> list[object]:
    return [
        layer.activation if isinstance(layer, DenseLayer) else layer.kind
        for layer in experiment.layers
        if not isinstance(layer, DropoutLayer)
    ]


CONTROLS = {
    "data": Control("data", same("data")),
    "drawing": Control("drawing", same("drawing")),
    "holdout": Control("held-out share", same("holdout")),
    "features": Control("features", lambda given, now: set(given.features) == set(now.features)),
    "layers": Control("layers", lambda given, now: kinds(given) == kinds(now)),
    "units": Control("units", same_in_layers(lambda experiment: [*widths(experiment)])),
    "activation": Control("activations", same_in_layers(activations)),
    "loss": Control("loss and output", same_settings("loss", "output")),
    **{
        name: Control(name, same_settings(name))
        for name in ("optimizer", "rate", "batch", "penalties", "schedule", "initializer")
    },
    "seed": Control("new weights", same_settings("seed")),
    # These two are not part of an experiment, so runs/marking.py checks them on the run.
    "editing": Control("editing weights"),
    "training": Control("training"),
}

if TYPE_CHECKING:
    ControlName = str
else:
    ControlName = one_of("control", CONTROLS)


class Goal(Record):
    # Accuracy, or in regression 100 R².
    percent: Annotated[float, Within("The goal", Range(0, 100, "%", excludes_least=True))]
    on: Literal["held-out", "training"] = "held-out"
    # The most that may be used. Units are counted over all hidden layers.
    units: Annotated[int | None, Within("The goal's hidden units", Range(0, 1024))] = None
    steps: Annotated[int | None, Within("The goal's steps", Range(0, limits.STEPS))] = None
    features: Annotated[int | None, Within("The goal's features", Range(1, 1024))] = Field(
        default=None,
        exclude_if=lambda most: most is None,  # so that earlier releases open the file
    )

    def sentence(self, is_regression: bool) -> str:
        fit = f"{self.percent:g}% {self.on} accuracy"
        if is_regression:
            fit = f"{self.on} R² of {self.percent / 100:g}"
        most = {"hidden unit": self.units, "feature": self.features}
        sizes = [
            f"at most {counted(count, noun)}" if count else f"no {noun}s"
            for noun, count in most.items()
            if count is not None
        ]
        if sizes:
            fit += f" with {listing(sizes)}"
        if self.steps is not None:
            fit += f" within {counted(self.steps, 'step')}"
        return fit


class Exercise(Record):
    title: str = Field(default="", max_length=TITLE_LENGTH)
    task: str = Field(default="", max_length=TASK_LENGTH)
    locked: tuple[ControlName, ...] = Field(default=(), max_length=len(CONTROLS))
    hidden: tuple[ControlName, ...] = Field(default=(), max_length=len(CONTROLS))
    goal: Goal | None = None

    @property
    def fixed(self) -> list[str]:
        """A hidden control cannot be changed either."""
        return [name for name in CONTROLS if name in self.locked or name in self.hidden]
