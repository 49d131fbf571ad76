"""The model as plain numpy: its weights, and only the functions that it needs."""

from playground.engine.activations import LEAK
from playground.engine.convolution import Convolution
from playground.engine.layers import Dense, Dropout, Layer, Radial, Residual
from playground.experiment.model import Model
from playground.files.model_layers import OUTPUT_NAMES
from playground.files.scripts import source

HEAD = '''"""A trained network from Neural Playground, in plain numpy.

predict(X) takes a row for each point, with the columns of INPUTS. The weights are at the end.
"""

import numpy as np

'''
FORMULAS = {
    "tanh": "np.tanh(z)",
    "relu": "np.maximum(z, 0)",
    "sigmoid": "(1 + np.tanh(z / 2)) / 2  # 1 / (1 + exp(-z)), with no overflow",
    "leaky-relu": f"np.maximum(z, {LEAK} * z)",
    "elu": "np.maximum(z, 0) + np.expm1(np.minimum(z, 0))",
    "sine": "np.sin(z)",
    "piecewise-linear": "np.clip(z, -1, 1)",
    "step": "np.where(z >= 0, 1.0, 0.0)",
    "sign": "np.where(z >= 0, 1.0, -1.0)",
    "linear": "z",
}
SOFTMAX = """
def softmax(Z):
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)
"""
RADIAL = '''
def radial(X, centers, widths):
    """exp(-|x - c|^2 / s^2), where each column of `centers` is one unit's c."""
    squared_distances = np.column_stack([((X - c) ** 2).sum(axis=1) for c in centers.T])
    return np.exp(-squared_distances / widths**2)
'''
SKIP = '''
def with_skip(V, X):
    """Unit i adds input i, if there is one."""
    V[:, : X.shape[1]] += X[:, : V.shape[1]]
    return V
'''
CONVOLUTION = '''
def convolve(X, W, b, side, size):
    """The weighted sums of each patch: points, down, across, filters."""
    images = X.reshape(len(X), -1, side, side)
    patches = np.lib.stride_tricks.sliding_window_view(images, (size, size), axis=(2, 3))
    return np.einsum("pcyxij,cijf->pyxf", patches, W.reshape(-1, size, size, len(b))) + b


def pool(maps, size):
    """The largest value of each size x size block, in one row for each point."""
    points, side, _, filters = maps.shape
    blocks = maps.reshape(points, side // size, size, side // size, size, filters)
    return blocks.max(axis=(2, 4)).transpose(0, 3, 1, 2).reshape(points, -1)
'''


def numpy_script(model: Model) -> bytes:
    network, output = model.network, OUTPUT_NAMES[model.network.output]
    pairs = zip(network.layers, network.W, strict=True)
    layers = [(layer, W) for layer, W in pairs if not isinstance(layer, Dropout)]
    helpers: list[str] = []
    steps, weights = [], []
    for number, (layer, W) in enumerate(layers, start=1):
        names = [f"{letter}{number}" for letter in ("Cs" if isinstance(layer, Radial) else "Wb")]
        weights.append(f"{source.array(names[0], W[:-1])}\n{source.array(names[1], W[-1])}")
        steps.append(_step(layer, names[0], names[1], helpers))
    outputs = "sums(X)" if output == "linear" else f"{_activation(output, helpers)}(sums(X))"
    about = '"""The last layer\'s weighted sums."""'
    return source.script(
        HEAD + source.constants(model),
        source.function("predict(X)", "Z = sums(X)", f"return {source.decision(model)}"),
        source.function("outputs(X)", '"""The output units."""', f"return {outputs}"),
        source.function("sums(X)", about, "V = features(numbers(X))", *steps),
        source.features(model),
        *dict.fromkeys(helpers),
        "\n\n".join(weights),
    )


def _step(layer: Layer, W: str, b: str, helpers: list[str]) -> str:
    """One line of the forward pass. The functions that it calls are added to `helpers`."""
    if isinstance(layer, Radial):
        helpers.append(RADIAL)
        return f"V = radial(V, {W}, {b})"
    if not isinstance(layer, Dense):
        return f"return V @ {W} + {b}"
    sigma = _activation(source.activation_name(layer.activation, FORMULAS), helpers)
    if isinstance(layer, Convolution):
        helpers.append(CONVOLUTION)
        sums = f"convolve(V, {W}, {b}, side={layer.side}, size={layer.size})"
        return f"V = pool({sigma}({sums}), size={layer.pool})"
    if isinstance(layer, Residual):
        helpers.append(SKIP)
        return f"V = with_skip({sigma}(V @ {W} + {b}), V)"
    return f"V = {sigma}(V @ {W} + {b})"


def _activation(name: str, helpers: list[str]) -> str:
    called = name.replace("-", "_")
    is_softmax = name == "softmax"
    helpers.append(
        SOFTMAX if is_softmax else source.function(f"{called}(z)", f"return {FORMULAS[name]}")
    )
    return called
