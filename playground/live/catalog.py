"""The page's menus, taken from the tables that define each choice."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from playground import palette
from playground.data.features import FEATURES
from playground.data.generators import GENERATORS
from playground.engine.activations import ACTIVATIONS
from playground.engine.initializers import INITIALIZERS
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.outputs import OUTPUTS
from playground.engine.schedules import SCHEDULES
from playground.experiment import limits
from playground.experiment.exercise import CONTROLS, TASK_LENGTH, TITLE_LENGTH
from playground.experiment.presets import PRESETS
from playground.experiment.sources import GeneratedData
from playground.live.plane import Extent
from playground.live.requests import MOST_FRAMES
from playground.live.shades import as_bytes
from playground.live.wire import Json


def menu(table: Mapping[str, Any], *fields: str) -> dict[str, Json]:
    return {
        name: {field: getattr(entry, field) for field in ("label", *fields)}
        for name, entry in table.items()
    }


@cache
def catalog() -> Json:
    activations = menu(ACTIVATIONS, "formula")
    for name, activation in ACTIVATIONS.items():
        activations[name]["graph"] = activation.function(np.linspace(-3, 3, 49))
    data = menu(GENERATORS, "description", "knobs")
    for name in GENERATORS:
        data[name]["thumbnail"] = thumbnail(name)
    return {
        "data": data,
        "features": menu(FEATURES),
        "activation": activations,
        "output": menu(OUTPUTS, "formula"),
        "loss": menu(LOSSES, "formula"),
        "optimizer": menu(OPTIMIZERS, "formula", "usual_beta", "usual_gamma", "uses_rate"),
        "schedule": menu(SCHEDULES, "formula"),
        "initializer": menu(INITIALIZERS, "formula"),
        "presets": menu(PRESETS, "description", "shows_a_failure"),
        "controls": menu(CONTROLS),
        "colors": palette.CLASS_COLORS,
        "limits": {
            "units": limits.UNITS,
            "points": limits.GENERATED_POINTS,
            "classes": limits.CLASSES,
            "file_bytes": limits.FILE_BYTES,
            "table_bytes": limits.TABLE_BYTES,
            "rows": limits.TABLE_ROWS,
            "title": TITLE_LENGTH,
            "task": TASK_LENGTH,
            "frames": MOST_FRAMES,
        },
    }


def thumbnail(name: str) -> Json:
    classes = max(GENERATORS[name].usual_classes, 2)
    points = GeneratedData(name=name, classes=classes, noise=0, size=400).points()
    marks = points.targets.astype(np.int8) if points.classes else as_bytes(points.targets * 127)
    return {
        "inputs": points.inputs,
        "marks": marks,
        "extent": Extent.around(points.inputs),
        "is_regression": not points.classes,
    }
