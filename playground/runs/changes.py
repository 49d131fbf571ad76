"""What a student may change in the middle of a run. With the experiment, these decide the run."""

from typing import Annotated, Literal

from pydantic import Field

from playground.engine.layers import Radial
from playground.engine.settings import Range
from playground.engine.training import Trainer
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.amending import tuning
from playground.experiment.drawing import Drawing
from playground.experiment.problem import Problem
from playground.experiment.settings import caption
from playground.experiment.spec import Training
from playground.experiment.validation import Record, Within

Step = Annotated[int, Within("The step", Range(0, limits.STEPS))]


class Tune(Record):
    """New training settings from this step on."""

    kind: Literal["tune"] = "tune"
    step: Step
    training: Training

    def check(self, problem: Problem) -> None:
        problem.require(self.training)

    def apply(self, trainer: Trainer) -> None:
        trainer.change(self.training.settings())

    def replaces(self, earlier: Change) -> bool:
        """A switch of optimizer clears its state, so a later change must not replace it."""
        return isinstance(earlier, Tune) and earlier.training.optimizer == self.training.optimizer


class Edit(Record):
    """One parameter set by hand: W[layer][row, unit]. The last row holds biases or widths."""

    kind: Literal["edit"] = "edit"
    step: Step
    layer: int = Field(ge=0)
    row: int = Field(ge=0)
    unit: int = Field(ge=0)
    value: Annotated[float, Within("A weight", Range(-1e6, 1e6))]

    def check(self, problem: Problem) -> None:
        network = problem.network
        rows, units = network.shapes[self.layer] if self.layer < len(network.shapes) else (0, 0)
        if self.row >= rows or self.unit >= units:
            raise InputError("The network has no such weight.")
        is_width = isinstance(network.layers[self.layer], Radial) and self.row == rows - 1
        if is_width and abs(self.value) < 1e-6:
            raise InputError("A radial unit divides by its width, so the width cannot be zero.")

    def apply(self, trainer: Trainer) -> None:
        trainer.network.W[self.layer][self.row, self.unit] = self.value

    def replaces(self, earlier: Change) -> bool:
        return earlier.model_copy(update={"value": self.value}) == self


class Draw(Record):
    """Points drawn or erased at this step."""

    kind: Literal["draw"] = "draw"
    step: Step
    drawing: Drawing


Change = Annotated[Tune | Edit | Draw, Field(discriminator="kind")]


def with_change(changes: list[Change], change: Change) -> list[Change]:
    """Appends the change, or merges it into the last one if that is alike and at the same step."""
    if changes and (last := changes[-1]).step == change.step:
        if isinstance(change, Draw) and isinstance(last, Draw):
            return [
                *changes[:-1],
                Draw(step=change.step, drawing=last.drawing.then(change.drawing)),
            ]
        if not isinstance(change, Draw) and change.replaces(last):
            return [*changes[:-1], change]
    return [*changes, change]


STROKE_STEPS = 60  # points drawn closer together than this get one mark


def captions(first: Training, changes: list[Change]) -> dict[int, str]:
    """A few words for each step at which something was changed, to mark the loss curve."""
    words: dict[int, dict[str, str]] = {}
    before, drawn_at = first, -STROKE_STEPS
    for change in changes:
        if isinstance(change, Draw):
            goes_on, drawn_at = change.step < drawn_at + STROKE_STEPS, change.step
            if goes_on:
                continue
        at_step = words.setdefault(change.step, {})
        if not isinstance(change, Tune):
            at_step[change.kind] = change.kind
            continue
        for name, value in tuning(before, change.training).items():
            at_step[name] = caption(name, value)
        before = change.training
    return {step: ", ".join(said.values()) for step, said in words.items() if said}
