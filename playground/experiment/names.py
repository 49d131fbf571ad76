"""The names that an experiment or a model file may use, taken from the tables that define them."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field

from playground.engine.activations import ACTIVATIONS
from playground.engine.initializers import INITIALIZERS
from playground.engine.losses import LOSSES
from playground.engine.outputs import OUTPUTS
from playground.experiment.data.features import FEATURES, OF_ONE_INPUT
from playground.experiment.data.generators import DATA_SETS
from playground.experiment.validation import known_name, one_of


def _feature_name(given: object) -> str:
    name = str(given).strip().lower()
    return name if OF_ONE_INPUT.fullmatch(name) else known_name("feature", list(FEATURES), given)


_FEATURE_SCHEMA: dict[str, Any] = {
    "anyOf": [{"enum": list(FEATURES)}, {"pattern": f"^{OF_ONE_INPUT.pattern}$"}]
}

if TYPE_CHECKING:
    ActivationName = str
    ActivationOrOutputName = str
    FeatureName = str
    GeneratorName = str
    InitializerName = str
    LossName = str
    OutputName = str
else:
    ActivationName = one_of("activation", ACTIVATIONS)
    ActivationOrOutputName = one_of("activation", ACTIVATIONS | OUTPUTS)
    FeatureName = Annotated[
        str, Field(json_schema_extra=_FEATURE_SCHEMA), BeforeValidator(_feature_name)
    ]
    GeneratorName = one_of("data set", DATA_SETS)
    InitializerName = one_of("initializer", INITIALIZERS)
    LossName = one_of("loss", LOSSES)
    OutputName = one_of("output", OUTPUTS)
