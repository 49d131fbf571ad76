"""An experiment as fields of a link."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.amending import amended, tuning
from playground.experiment.presets import preset
from playground.experiment.settings import AT_START, TUNABLE, from_text
from playground.experiment.sources import GeneratedData, TableData
from playground.experiment.spec import (
    DenseLayer,
    DropoutLayer,
    Experiment,
    HiddenLayer,
    RadialLayer,
    Training,
)
from playground.experiment.validation import validated
from playground.files.documents import parse_json
from playground.files.links.spelling import in_groups, joined, parts, spelt

# A link's name for each field.
DATA = {
    "points": "size",
    "noise": "noise",
    "classes": "classes",
    "turns": "turns",
    "data-seed": "seed",
}
PLAIN = {name: name for name in ("holdout", "loss", "output")} | {
    setting.link: name for name, setting in AT_START.items()
}
TRAINING = {setting.link: name for name, setting in TUNABLE.items()}
NAMES = (
    "preset",
    "data",
    *DATA,
    "table",
    "drawn",
    "erased",
    "features",
    "layers",
    *PLAIN,
    *TRAINING,
)
MOST_ROWS, MOST_CELLS, MOST_TABLE_BYTES = 2_000, 50_000, 200_000
LAYER = re.compile(r"(\d+)\s*([a-z-]*?)(?:(-skip)|-?conv(\d+)(?:-pool(\d+))?)?")


class TooLargeError(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"This run needs more than the {limits.LINK_LENGTH:,} characters that a link can hold."
        )


def written(experiment: Experiment) -> dict[str, str]:
    data, drawing = experiment.data, experiment.drawing
    if isinstance(data, GeneratedData):
        usual_data = _usual({"name": data.name}).data
        fields = {"data": data.name} | _differences(DATA, data, usual_data)
    elif len(data.targets) > MOST_ROWS or data.inputs.size > MOST_CELLS:
        raise TooLargeError
    else:
        fields = {"table": _packed(data)}
    usual = validated(Experiment, {"data": data})
    usual_output = validated(Experiment, {"data": data, "loss": experiment.loss}).output
    if drawing.added:
        fields["drawn"] = ",".join(map(joined, drawing.added))
    if drawing.erased:
        fields["erased"] = joined(drawing.erased, ",")
    if experiment.features != usual.features:
        fields["features"] = ",".join(experiment.features)
    if experiment.layers != usual.layers:
        fields["layers"] = written_layers(experiment.layers)
    fields |= _differences(PLAIN, experiment, usual.model_copy(update={"output": usual_output}))
    return fields | training_differences(experiment.training, usual.training)


def read(fields: Mapping[str, str]) -> Experiment:
    data = _given(DATA, fields)
    if "table" in fields:
        start = validated(Experiment, {"data": _unpacked(fields["table"])})
    elif "preset" in fields:
        start = preset(fields["preset"])
        data |= _given({"data": "name"}, fields)
    else:
        start = _usual({"name": fields.get("data", "spirals")} | data)
    patch = _given(PLAIN, fields) | {"data": data, "training": training_patch(fields)}
    patch["drawing"] = {
        "added": in_groups(parts(fields.get("drawn", "").replace(":", ",")), 3),
        "erased": parts(fields.get("erased", "")),
    }
    if "features" in fields:
        patch["features"] = parts(fields["features"])
    if "layers" in fields:
        patch["layers"] = read_layers(fields["layers"])
    return amended(start, patch)


def written_layers(layers: Iterable[HiddenLayer]) -> str:
    return ",".join(map(_layer_text, layers)) or "none"


def read_layers(text: str) -> list[dict[str, Any]]:
    return [_layer(part) for part in parts(text) if part != "none"]


def training_differences(training: Training, before: Training) -> dict[str, str]:
    patch = tuning(before, training)
    return {TUNABLE[name].link: spelt(value, TUNABLE[name].none) for name, value in patch.items()}


def training_patch(fields: Mapping[str, str]) -> dict[str, Any]:
    return {name: from_text(name, text) for name, text in _given(TRAINING, fields).items()}


def _usual(data: dict[str, Any]) -> Experiment:
    return amended(validated(Experiment, {"data": {"name": "spirals"}}), {"data": data})


def _differences(names: Mapping[str, str], ours: object, usual: object) -> dict[str, str]:
    return {
        name: spelt(getattr(ours, field))
        for name, field in names.items()
        if getattr(ours, field) != getattr(usual, field)
    }


def _given(names: Mapping[str, str], fields: Mapping[str, str]) -> dict[str, Any]:
    return {field: fields[name].strip().lower() for name, field in names.items() if name in fields}


def _layer_text(layer: HiddenLayer) -> str:
    if isinstance(layer, DropoutLayer):
        return f"dropout{spelt(layer.rate)}"
    if isinstance(layer, RadialLayer):
        return f"{layer.units}radial"
    text = f"{layer.units}{layer.activation}"
    if isinstance(layer, DenseLayer):
        return text + "-skip" * layer.skip
    return f"{text}-conv{layer.size}" + f"-pool{layer.pool}" * (layer.pool > 1)


def _layer(text: str) -> dict[str, Any]:
    if text.startswith("dropout"):
        return {"kind": "dropout", "rate": text.removeprefix("dropout") or "0.2"}
    if not (match := LAYER.fullmatch(text)) or (match[2] == "radial" and any(match.groups()[2:])):
        raise InputError(
            "A layer is written as 8tanh, 8tanh-skip, 8relu-conv3-pool2, 6radial or dropout0.2, "
            f"not {text!r:.40}."
        )
    units, kind, skip, size, pool = match.groups()
    if kind == "radial":
        return {"kind": kind, "units": units}
    if size:
        shape = {"size": size, "pool": pool or 1}
        return {"kind": "convolution", "units": units, "activation": kind or "relu"} | shape
    return {"units": units, "activation": kind or "tanh", "skip": bool(skip)}


@lru_cache(maxsize=128)  # the address is written again after every click
def _packed(table: TableData) -> str:
    content = table.model_dump_json(exclude_defaults=True).encode()
    if len(content) >= MOST_TABLE_BYTES:  # however well it packs, a reader would refuse it
        raise TooLargeError
    return urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")


def _unpacked(text: str) -> TableData:
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(urlsafe_b64decode(text + "=="), MOST_TABLE_BYTES)
    except ValueError, zlib.error:
        content = b""
    if not inflater.eof:
        raise InputError("The table in the link is damaged or cut off.")
    return validated(TableData, parse_json(content))
