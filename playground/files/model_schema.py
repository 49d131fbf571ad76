"""The model file as records. `python -m playground schema` prints their JSON Schema."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from playground.experiment import limits
from playground.experiment.exercise import Exercise
from playground.experiment.layers import FilterSize, PoolSize
from playground.experiment.names import ActivationName, ActivationOrOutputName, FeatureName
from playground.experiment.sources import CategoryNames, Name
from playground.experiment.spec import Experiment
from playground.experiment.validation import Record
from playground.runs.changes import Change, Step

FORMAT = "neural-playground-model"
MOST_ROWS = limits.FILTERS * limits.IMAGE_SIDE**2  # of weights, in the layer after a convolution

Number = Annotated[float, Field(strict=True)]
Row = Annotated[list[Number], Field(min_length=1, max_length=limits.UNITS, fail_fast=True)]
Matrix = Annotated[list[Row], Field(min_length=1, max_length=MOST_ROWS, fail_fast=True)]
Scale = Annotated[Number, Field(gt=0)]


class Inputs(Record):
    """The features are computed from (x - center) / scale."""

    names: tuple[Name, ...] = Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)
    center: tuple[Number, ...] = Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)
    scale: tuple[Scale, ...] = Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)
    features: tuple[FeatureName, ...] = Field(
        min_length=1, max_length=limits.INPUTS, fail_fast=True
    )
    categories: CategoryNames = ()
    fill: tuple[Number, ...] = Field(
        (), max_length=limits.INPUTS, fail_fast=True, description="The x for a missing input."
    )


class DenseWeights(Record):
    """activation(x @ weights + biases). The last layer is linear, sigmoid or softmax."""

    kind: Literal["dense"]
    activation: ActivationOrOutputName
    weights: Matrix = Field(description="inputs × units")
    biases: Row


class ResidualWeights(Record):
    """A dense layer in which unit i then adds input i, if there is one."""

    kind: Literal["residual"]
    activation: ActivationName
    weights: Matrix = Field(description="inputs × units")
    biases: Row


class ConvolutionWeights(Record):
    """A dense layer on each size × size patch, then the largest of each pool × pool block."""

    kind: Literal["convolution"]
    activation: ActivationName
    size: FilterSize
    pool: PoolSize
    weights: Matrix = Field(description="(channels × size × size) × filters")
    biases: Row


class RadialWeights(Record):
    """exp(-‖x - center‖² / width²) for each unit."""

    kind: Literal["radial"]
    centers: Matrix = Field(description="inputs × units")
    widths: Row


Weights = DenseWeights | ResidualWeights | ConvolutionWeights | RadialWeights


class Prediction(Record):
    """One output unit picks the second class where its sum is above 0; several pick the largest."""

    task: Literal["classification", "regression"]
    classes: tuple[Name, ...] = Field((), max_length=limits.CLASSES)


class OptimizerState(Record):
    vectors: dict[str, Annotated[list[Number], Field(fail_fast=True)]] = Field(
        max_length=2, description="By the names in the optimizer's formula; one number a parameter."
    )
    t: Step
    damping: float = Field(gt=0, le=1e9)


CurveRow = tuple[Step, Number, Number, Number | None, Number, Number | None]


class TrainingState(Record):
    step: Step
    seen: int = Field(ge=0, le=limits.STEPS * limits.TABLE_ROWS, description="Points visited.")
    fingerprint: Number | None = Field(None, description="A weighted sum of the scaled points.")
    changes: list[Change] = Field(max_length=limits.CHANGES, fail_fast=True)
    optimizer: OptimizerState
    curve: list[CurveRow] = Field(
        min_length=1,
        max_length=2 * limits.CHANGES,
        fail_fast=True,
        description="step, cost, train loss, held-out loss, train and held-out accuracy (or R²)",
    )


class GivenExercise(Exercise):
    """The exercise that the run belongs to, as it was given."""

    start: dict[str, Any] = Field(
        description="An Experiment. A table with no `inputs` and `targets` has those of the run."
    )
    changes: tuple[Change, ...] = Field((), max_length=limits.CHANGES, fail_fast=True)


class Nothing(Record):
    """A model written by another program has no run to reopen, and leaves these parts empty."""


EMPTY_OR_NOT = Discriminator(lambda part: "empty" if part in ({}, Nothing()) else "run")
Empty = Annotated[Nothing, Tag("empty")]


class ModelFile(Record):
    """A network exported from Neural Playground, with the run that trained it."""

    format: Literal["neural-playground-model"]
    version: Literal[1, 2]
    inputs: Inputs
    layers: list[Annotated[Weights, Field(discriminator="kind")]] = Field(
        min_length=1, max_length=limits.HIDDEN_LAYERS + 1, fail_fast=True
    )
    output: Prediction
    experiment: Annotated[Annotated[Experiment, Tag("run")] | Empty, EMPTY_OR_NOT] = Nothing()
    training: Annotated[Annotated[TrainingState, Tag("run")] | Empty, EMPTY_OR_NOT] = Nothing()
    exercise: GivenExercise | None = None


def json_schema() -> dict[str, Any]:
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | ModelFile.model_json_schema()
