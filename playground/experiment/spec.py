"""An experiment: everything that decides a run, down to its seeds."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from playground.data.generators import GENERATORS
from playground.engine.settings import Settings
from playground.errors import InputError
from playground.experiment import limits, names
from playground.experiment.drawing import Drawing
from playground.experiment.rules import (
    feature_objection,
    loss_objection,
    output_objection,
    usual_features,
    usual_loss,
    usual_output,
)
from playground.experiment.sources import GeneratedData, Seed, TableData
from playground.experiment.validation import Record

Units = Annotated[int, Field(ge=1, le=limits.UNITS)]
USUAL = Settings()


class DenseLayer(Record):
    kind: Literal["dense"] = "dense"
    units: Units
    activation: names.ActivationName = "tanh"


class RadialLayer(Record):
    kind: Literal["radial"] = "radial"
    units: Units


class DropoutLayer(Record):
    kind: Literal["dropout"] = "dropout"
    rate: float = Field(default=0.2, ge=0, le=0.9)


def kind_defaults_to(kind: str) -> BeforeValidator:
    return BeforeValidator(lambda part: {"kind": kind} | part if isinstance(part, dict) else part)


HiddenLayer = Annotated[
    DenseLayer | RadialLayer | DropoutLayer, Field(discriminator="kind"), kind_defaults_to("dense")
]
Data = Annotated[
    GeneratedData | TableData, Field(discriminator="kind"), kind_defaults_to("generated")
]
BatchSize = Annotated[int, Field(ge=1, le=limits.STEPS)]


class Training(Record):
    """The engine's `Settings`, with their limits."""

    optimizer: names.OptimizerName = USUAL.optimizer
    learning_rate: float = Field(default=USUAL.learning_rate, gt=0, le=1000)
    batch_size: BatchSize | None = Field(
        default=USUAL.batch_size, description="null: the full batch."
    )
    schedule: names.ScheduleName = USUAL.schedule
    schedule_steps: int = Field(default=USUAL.schedule_steps, ge=1, le=limits.STEPS)
    l1: float = Field(default=USUAL.l1, ge=0, le=100)
    l2: float = Field(default=USUAL.l2, ge=0, le=100)
    beta: float | None = Field(default=USUAL.beta, ge=0, lt=1)
    gamma: float | None = Field(default=USUAL.gamma, ge=0, lt=1)
    damped: bool = USUAL.damped

    def settings(self) -> Settings:
        return Settings(**dict(self))


def usual_holdout(data: GeneratedData | TableData) -> float:
    return GENERATORS[data.name].usual_holdout if isinstance(data, GeneratedData) else 0.2


def _holdout(so_far: dict[str, Any]) -> float:
    return usual_holdout(so_far["data"]) if "data" in so_far else 0


def _features(so_far: dict[str, Any]) -> tuple[str, ...]:
    return usual_features(so_far["data"].input_count) if "data" in so_far else ()


def _loss(so_far: dict[str, Any]) -> str:
    return usual_loss(so_far["data"].class_count) if "data" in so_far else ""


def _output(so_far: dict[str, Any]) -> str:
    return usual_output(so_far["data"].class_count, so_far["loss"]) if "data" in so_far else ""


class Experiment(Record):
    data: Data
    drawing: Drawing = Drawing()
    holdout: float = Field(default_factory=_holdout, ge=0, le=0.9)
    features: tuple[names.FeatureName, ...] = Field(default_factory=_features, fail_fast=True)
    layers: tuple[HiddenLayer, ...] = Field(
        default=(DenseLayer(units=8), DenseLayer(units=8)), fail_fast=True
    )
    loss: names.LossName = Field(default_factory=_loss)
    output: names.OutputName = Field(default_factory=_output)
    initializer: names.InitializerName = "spread"
    training: Training = Training()
    seed: Seed = 0

    @model_validator(mode="after")
    def _parts_fit_together(self) -> Self:
        dropouts = sum(layer.kind == "dropout" for layer in self.layers)
        if len(self.layers) - dropouts > limits.HIDDEN_LAYERS:
            raise InputError(f"A network can have up to {limits.HIDDEN_LAYERS} hidden layers.")
        if dropouts > limits.HIDDEN_LAYERS:
            raise InputError(f"A network can have up to {limits.HIDDEN_LAYERS} dropout layers.")
        if not self.features or len(set(self.features)) < len(self.features):
            raise InputError("A network needs at least one input feature, each named once.")
        if objection := feature_objection(self.data.input_count, self.features):
            raise InputError(objection)
        classes = self.data.class_count
        objection = loss_objection(classes, self.loss)
        if objection := objection or output_objection(classes, self.loss, self.output):
            raise InputError(objection)
        return self
