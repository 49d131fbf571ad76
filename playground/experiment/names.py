"""The names that an experiment or a model file may use, taken from the tables that define them."""

from typing import TYPE_CHECKING

from playground.engine.activations import ACTIVATIONS
from playground.engine.initializers import INITIALIZERS
from playground.engine.losses import LOSSES
from playground.engine.outputs import OUTPUTS
from playground.experiment.data.features import FEATURES
from playground.experiment.data.generators import GENERATORS
from playground.experiment.validation import one_of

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
    FeatureName = one_of("feature", FEATURES)
    GeneratorName = one_of("data set", GENERATORS)
    InitializerName = one_of("initializer", INITIALIZERS)
    LossName = one_of("loss", LOSSES)
    OutputName = one_of("output", OUTPUTS)
