"""The source that both scripts share. Names and labels enter it only through `repr`."""

import re
import textwrap
from collections.abc import Mapping

import numpy as np

from playground.engine.activations import Activation
from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment.data.features import usual_features
from playground.experiment.matching import MADE_UP_NAME
from playground.experiment.model import Model
from playground.files.model_layers import ACTIVATION_NAMES

WIDTH = 100
INDENT = "    "


def script(*parts: str) -> bytes:
    return ("\n\n\n".join(part.strip("\n") for part in parts if part) + "\n").encode()


def function(signature: str, *lines: str) -> str:
    return f"def {signature}:\n" + textwrap.indent("\n".join(filter(None, lines)), INDENT)


def array(name: str, values: Array) -> str:
    """With every digit, and each row of a matrix on lines of its own."""
    rows = values.tolist() if values.ndim > 1 else [values.tolist()]
    texts = [repr(row).replace("nan", "np.nan") for row in rows]
    if values.ndim == 1 and len(short := f"{name} = np.array({texts[0]})") <= WIDTH:
        return short
    texts = [f"{text}," for text in texts] if values.ndim > 1 else [texts[0][1:-1]]
    lines = (
        INDENT + text
        if len(text) < WIDTH - len(INDENT)
        else textwrap.fill(text, WIDTH, initial_indent=INDENT, subsequent_indent=INDENT + " ")
        for text in texts
    )
    return "\n".join([f"{name} = np.array([", *lines, "])"])


def activation_name(activation: Activation, known: Mapping[str, str]) -> str:
    if (name := ACTIVATION_NAMES.get(activation)) not in known:
        raise InputError(f"The activation {activation.label} cannot be written as a script.")
    return str(name)


def constants(model: Model) -> str:
    encoder = model.encoder
    lines = [f"INPUTS = {list(model.input_names)!r}"]
    if model.classes:
        lines.append(f"CLASSES = np.array({model.labels.tolist()!r})")
    if encoder.categories:
        by_column = {i: list(own) for i, own in enumerate(encoder.categories) if own}
        lines.append(f"CATEGORIES = {by_column!r}  # by column")
    if encoder.fill:
        lines.append(array("FILL", np.array(encoder.fill)))
    scaling = array("CENTER", np.array(encoder.center)), array("SCALE", np.array(encoder.scale))
    return "\n".join([*lines, *scaling])


def features(model: Model) -> str:
    """The functions `numbers(X)`, from the data as it was written, and `features(X)`."""
    encoder, count = model.encoder, len(model.input_names)
    has_names = not all(map(MADE_UP_NAME.fullmatch, model.input_names))
    kind = "object" if encoder.categories else "float"
    numbers = function(
        "numbers(X)",
        '"""X as an array of numbers, with a row for each point and a column for each input."""',
        'X = X[INPUTS] if hasattr(X, "columns") else X' * has_names,
        f"X = np.array(X, dtype={kind}, ndmin=2)"
        if count > 1
        else f"X = np.array(X, dtype={kind}).reshape(len(X), -1)",
        "if X.shape[1:] != (len(INPUTS),):",
        '    raise ValueError(f"X needs a column for each of {INPUTS}.")',
        CODING * bool(encoder.categories),
        "X = np.where(np.isnan(X), FILL, X)"
        if encoder.fill
        else 'if np.isnan(X).any():\n    raise ValueError("X lacks a value.")',
        "return X",
    )
    lines = ["return (X - CENTER) / SCALE"]
    if encoder.features != usual_features(count):
        columns = [f"{INDENT}{_expression(name)}," for name in encoder.features]
        lines = [
            "U = (X - CENTER) / SCALE",
            "return np.column_stack([",
            *columns,
            "]).astype(float)",
        ]
    about = '"""What enters the network. Each input is standardised as it was in training."""'
    return f"{numbers}\n\n\n{function('features(X)', about, *lines)}"


CODING = """\
for i, texts in CATEGORIES.items():
    X[:, i] = [np.nan if x in (None, "") or x != x else texts.index(str(x)) for x in X[:, i]]
X = X.astype(float)"""


def _expression(feature: str) -> str:
    """For example, sin(pi*x1) becomes np.sin(np.pi * U[:, 0])."""
    for name, code in (("*", " * "), ("^", " ** "), ("=", " == "), ("sin(pi", "np.sin(np.pi")):
        feature = feature.replace(name, code)
    return re.sub(r"x(\d+)", lambda match: f"U[:, {int(match[1]) - 1}]", feature)


def decision(model: Model) -> str:
    """From the last layer's sums Z, with a row for each point, to a label or a value."""
    if not model.classes:
        return "Z[:, 0]"
    is_one_unit = model.network.layers[-1].units == 1
    return "CLASSES[(Z[:, 0] > 0).astype(int)]" if is_one_unit else "CLASSES[Z.argmax(axis=1)]"
