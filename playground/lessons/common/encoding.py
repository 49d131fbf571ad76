"""A scene as the JSON that web/scene.js paints."""

from base64 import b64encode

import numpy as np
from pydantic_core import to_json

from playground.lessons.common.charts import Charts
from playground.lessons.common.figures.motion import Growing, Moving
from playground.lessons.common.figures.parts import Json
from playground.lessons.common.formulas import as_html
from playground.lessons.common.scene import Control, Scene
from playground.shell.address import as_text

WAITING = "The conclusions follow when every result is in."
TOP_LEVEL, GAP = 254, 255  # of a map's bytes


def encoded(scene: Scene) -> Json:
    return {
        "controls": list(map(_control, scene.controls)),
        "charts": scene.charts and _charts(scene.charts),
        "caption": as_html(scene.caption),
        "finding": as_html(scene.finding or (WAITING if scene.jobs_done < len(scene.jobs) else "")),
        "refusal": scene.refusal,
        "formula": scene.formula,
        "beside": scene.beside,
    }


def _control(control: Control) -> Json:
    return control.details | {
        "kind": control.kind,
        "label": control.label,
        "name": control.name,
        "value": as_text(control.value),
        "options": [(as_text(option), label) for option, label in control.options.items()],
        "children": list(map(_control, control.children)),
    }


def _charts(charts: Charts) -> Json:
    return {
        "figures": None if charts.figures is None else list(map(_parts, charts.figures)),
        "playback": charts.playback and charts.playback.model_dump(),
        "name": charts.name,
        "alt": charts.alt,
        "height": charts.height,
        "leastWidth": charts.least_width,
    }


def _parts(figure: Json) -> list[str]:
    """The figure without its traces, then each trace. Only parts that change need be sent again."""
    parts = [figure | {"data": []}, *map(_with_byte_map, figure["data"])]
    return [to_json(part, fallback=_array, inf_nan_mode="null").decode() for part in parts]


def _with_byte_map(trace: Json) -> Json:
    """A map with a fixed scale travels as a byte a pixel: no eye tells more shades apart."""
    if trace.get("type") != "heatmap" or "zmin" not in trace:
        return trace
    z, low, high = trace["z"], trace["zmin"], trace["zmax"]
    shares = (np.asarray(z.values if isinstance(z, Moving) else z, float) - low) / (high - low)
    levels = np.where(np.isnan(shares), GAP, np.rint(shares.clip(0, 1) * TOP_LEVEL))
    packed = {"$levels": _base64(levels, "u1"), "shape": levels.shape, "scale": (low, high)}
    return trace | {"z": Moving(packed) if isinstance(z, Moving) else packed}


def _array(value: object) -> object:
    """Arrays of numbers travel as float32, in which NaN leaves a gap."""
    if isinstance(value, Moving):
        return {"$moving": value.values}
    if isinstance(value, Growing):
        return {"$growing": value.values}
    array = np.asarray(value)
    if array.dtype.kind == "O":
        raise TypeError(f"A figure cannot hold a {type(value).__name__}.")
    if array.dtype.kind == "U" or not array.ndim:
        return array.tolist()
    with np.errstate(over="ignore"):
        return {"$array": _base64(array, "<f4"), "shape": array.shape}


def _base64(array: np.ndarray, dtype: str) -> str:
    return b64encode(array.astype(dtype).tobytes()).decode()
