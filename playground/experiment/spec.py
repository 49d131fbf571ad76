"""An experiment: everything that decides a run, down to its seeds."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from playground.engine.settings import Range, Settings
from playground.errors import InputError
from playground.experiment import limits, names
from playground.experiment.data.generators import GENERATORS
from playground.experiment.drawing import Drawing
from playground.experiment.rules import (
    feature_objection,
    loss_objection,
    output_objection,
    usual_features,
    usual_loss,
    usual_output,
)
from playground.experiment.settings import CHOICES, SEEDS, SETTINGS, TUNABLE, TYPES
from playground.experiment.sources import GeneratedData, TableData
from playground.experiment.validation import Record, Within, one_of

Units = Annotated[int, Within("Units", Range(1, limits.UNITS))]
HeldOut = Annotated[float, Within("Held out", Range(0, 0.9, "%", scale=100))]


class DenseLayer(Record):
    kind: Literal["dense"] = "dense"
    units: Units
    activation: names.ActivationName = "tanh"


class RadialLayer(Record):
    kind: Literal["radial"] = "radial"
    units: Units


class DropoutLayer(Record):
    kind: Literal["dropout"] = "dropout"
    rate: Annotated[float, Within("The dropout share", Range(0, 0.9))] = 0.2


def kind_defaults_to(kind: str) -> BeforeValidator:
    return BeforeValidator(lambda part: {"kind": kind} | part if isinstance(part, dict) else part)


HiddenLayer = Annotated[
    DenseLayer | RadialLayer | DropoutLayer, Field(discriminator="kind"), kind_defaults_to("dense")
]
Data = Annotated[
    GeneratedData | TableData, Field(discriminator="kind"), kind_defaults_to("generated")
]


def _training_field(name: str) -> Any:
    setting, kind = TUNABLE[name], TYPES[name]
    if name in CHOICES:
        kind = one_of(setting.noun, CHOICES[name])
    elif setting.range:
        kind = Annotated[kind, Within(setting.label, setting.range, setting.none)]
    description = setting.help + (f" null: {setting.none}." if setting.none else "")
    return kind, Field(getattr(Settings(), name), description=description)


class _TrainingBase(Record):
    def settings(self) -> Settings:
        return Settings(**dict(self))


if TYPE_CHECKING:

    class Training(_TrainingBase, Settings): ...  # type: ignore[misc]  # both are frozen

else:
    Training = create_model(
        "Training",
        __base__=_TrainingBase,
        __doc__="The engine's `Settings`, with their limits.",
        **{name: _training_field(name) for name in TUNABLE},
    )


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
    holdout: HeldOut = Field(default_factory=_holdout)
    features: tuple[names.FeatureName, ...] = Field(default_factory=_features, fail_fast=True)
    layers: tuple[HiddenLayer, ...] = Field(
        default=(DenseLayer(units=8), DenseLayer(units=8)), fail_fast=True
    )
    loss: names.LossName = Field(default_factory=_loss)
    output: names.OutputName = Field(default_factory=_output)
    initializer: names.InitializerName = "spread"
    training: Training = Training()
    seed: Annotated[int, Within(SETTINGS["seed"].label, SEEDS)] = 0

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
