"""A model file or a link is written in the oldest version that can hold it."""

import numpy as np

from playground.experiment.data.features import FEATURES
from playground.experiment.layers import DenseLayer
from playground.experiment.sources import TableData
from playground.experiment.spec import Experiment

NEWEST = 2


def version_for(experiment: Experiment) -> int:
    data = experiment.data
    is_newer = (
        data.input_count > 2
        or bool(data.image_side)
        or not experiment.scaling
        or not set(experiment.features) <= FEATURES.keys()
        or any(isinstance(layer, DenseLayer) and layer.skip for layer in experiment.layers)
        or (isinstance(data, TableData) and _is_newer_table(data))
    )
    return 2 if is_newer else 1


def _is_newer_table(data: TableData) -> bool:
    has_classes_on_a_line = data.input_count == 1 and data.classes
    has_newer_fields = (
        data.categories or data.has_copies or data.has_text_labels or data.table_width
    )
    return bool(has_classes_on_a_line or has_newer_fields or np.isnan(data.inputs).any())
