"""A model holds its labels as text. Python gets them back as what they were."""

import json
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from playground.engine.arrays import Array

TRUTH_VALUES = {"False": False, "True": True}


def typed_labels(classes: Sequence[str]) -> Array:
    """Numbers if all of them are numbers, truth values if all are those, and else text."""
    if all(text in TRUTH_VALUES for text in classes):
        return np.array([TRUTH_VALUES[text] for text in classes])
    # JSON's rules for a number keep a code such as 007 as text.
    with suppress(ValueError):
        values = [json.loads(text.removeprefix("+")) for text in classes]
        are_numbers = all(type(value) in (int, float) and abs(value) < 2**63 for value in values)
        if are_numbers and len(set(values)) == len(values):
            return np.array(values)
    return np.array(classes)
