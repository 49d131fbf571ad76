"""The page's menus, taken from the tables that define each choice."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from playground import palette
from playground.engine.activations import ACTIVATIONS
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.outputs import OUTPUTS
from playground.experiment import limits
from playground.experiment.data.features import FEATURES
from playground.experiment.data.generators import DATA_SETS
from playground.experiment.exercise import CONTROLS, TASK_LENGTH, TITLE_LENGTH
from playground.experiment.presets import PRESETS
from playground.experiment.settings import CHOICES, SETTINGS, TUNABLE, is_whole, needed_choices
from playground.experiment.sources import GeneratedData
from playground.live.common.color_codes import as_bytes, unit_codes
from playground.live.common.plane import Extent
from playground.live.common.requests import MOST_FRAMES
from playground.live.common.views.images import MOST_MISTAKES, MOST_STROKE_POINTS
from playground.live.common.wire import Json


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
    data = menu(DATA_SETS, "description", "knobs")
    for name in DATA_SETS:
        data[name]["thumbnail"] = thumbnail(name)
    return {
        "data": data,
        "features": features(),
        "activation": activations,
        "output": menu(OUTPUTS, "formula"),
        "optimizer": menu(OPTIMIZERS, "uses_rate"),
        "settings": settings(),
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
            "inputs": limits.INPUTS,
            "mistakes": MOST_MISTAKES,
            "stroke_points": MOST_STROKE_POINTS,
        },
    }


def settings() -> list[Json]:
    """The rows of the Training panel, in the order of the controls that lock them."""
    rows = menu(SETTINGS, "help", "link", "control", "noun", "none", "stops", "on_first_screen")
    for name, row in rows.items():
        row |= {
            "name": name,
            "is_tunable": name in TUNABLE,
            "is_number": bool(SETTINGS[name].range),
            "is_whole": is_whole(name),
            "choices": menu(CHOICES[name], "formula") if name in CHOICES else None,
            "needs": needed_choices(name),
            "usual": {key: getattr(kind, f"usual_{name}", None) for key, kind in OPTIMIZERS.items()}
            if row["none"] == "usual"
            else None,
        }
    return sorted(rows.values(), key=lambda row: list(CONTROLS).index(row["control"]))


def features() -> dict[str, Json]:
    """Each with its picture over two standard deviations of the inputs."""
    U = Extent(-2, 2, -2, 2).grid(24).T
    maps, _ = unit_codes(np.array([feature.function(U) for feature in FEATURES.values()]))
    return {
        name: {"label": FEATURES[name].label, "map": codes}
        for name, codes in zip(FEATURES, maps, strict=True)
    }


def thumbnail(name: str) -> Json:
    classes = max(DATA_SETS[name].usual_classes, 2)
    points = GeneratedData(name=name, classes=classes, noise=0, size=400).points()
    if points.image_side:
        return {"pixels": as_bytes(127 * points.inputs[3] / points.inputs.max())}
    inputs = np.ascontiguousarray(points.inputs[:, :2])
    marks = points.targets.astype(np.int8) if points.classes else as_bytes(points.targets * 127)
    return {
        "inputs": inputs,
        "marks": marks,
        "extent": Extent.around(inputs),
        "is_regression": not points.classes,
    }
