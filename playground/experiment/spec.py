"""An experiment: everything that decides a run, down to its seeds."""

from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BeforeValidator, Field, create_model, model_validator

from playground.engine.settings import Range, Settings
from playground.errors import InputError
from playground.experiment import limits, names
from playground.experiment.data.generators import DATA_SETS
from playground.experiment.drawing import Drawing
from playground.experiment.layers import (
    AnyLayer,
    ConvolutionLayer,
    DenseLayer,
    DropoutLayer,
    RadialLayer,
    engine_layers,
)
from playground.experiment.rules import (
    feature_objection,
    loss_objection,
    output_objection,
    usual_loss,
    usual_output,
)
from playground.experiment.settings import CHOICES, SEEDS, SETTINGS, TUNABLE, TYPES
from playground.experiment.sources import GeneratedData, TableData
from playground.experiment.validation import Record, Within, one_of

__all__ = [
    "ConvolutionLayer",
    "DenseLayer",
    "DropoutLayer",
    "Experiment",
    "HiddenLayer",
    "RadialLayer",
    "Training",
    "usual_holdout",
]

HeldOut = Annotated[float, Within("Held out", Range(0, 0.9, "%", scale=100))]


def kind_defaults_to(kind: str) -> BeforeValidator:
    return BeforeValidator(lambda part: {"kind": kind} | part if isinstance(part, dict) else part)


HiddenLayer = Annotated[AnyLayer, Field(discriminator="kind"), kind_defaults_to("dense")]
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
    return DATA_SETS[data.name].usual_holdout if isinstance(data, GeneratedData) else 0.2


def _holdout(so_far: dict[str, Any]) -> float:
    return usual_holdout(so_far["data"]) if "data" in so_far else 0


def _features(so_far: dict[str, Any]) -> tuple[str, ...]:
    return so_far["data"].usual_features if "data" in so_far else ()


def _loss(so_far: dict[str, Any]) -> str:
    return usual_loss(so_far["data"].class_count) if "data" in so_far else ""


def _output(so_far: dict[str, Any]) -> str:
    return usual_output(so_far["data"].class_count, so_far["loss"]) if "data" in so_far else ""


class Experiment(Record):
    data: Data
    drawing: Drawing = Drawing()
    holdout: HeldOut = Field(default_factory=_holdout)
    features: tuple[names.FeatureName, ...] = Field(default_factory=_features, fail_fast=True)
    scaling: bool = Field(default=True, description=SETTINGS["scaling"].help)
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
        if len(self.features) > limits.INPUTS:
            raise InputError(f"A network can have up to {limits.INPUTS} input features.")
        if any(layer.kind == "convolution" for layer in self.layers):
            if not self.data.image_side or self.features != self.data.usual_features:
                raise InputError("A convolution needs images, with each pixel as one feature.")
            engine_layers(self.layers, len(self.features))  # refuses a filter that does not fit
        classes = self.data.class_count
        objection = loss_objection(classes, self.loss)
        if objection := objection or output_objection(classes, self.loss, self.output):
            raise InputError(objection)
        return self
