"""The run as PyTorch: the network with its weights, its data, and a loop that trains on."""

import textwrap

from playground.engine.activations import LEAK
from playground.engine.arrays import Array
from playground.engine.convolution import Convolution
from playground.engine.layers import Dense, Dropout, Layer, Radial, Residual
from playground.files.scripts import source
from playground.files.scripts.torch_training import training
from playground.runs.run import Run

HEAD = '''"""A trained network from Neural Playground, in PyTorch.

Run this file to train on from where the run stood. Importing it trains nothing, and gives `model`,
`train(steps)` and `predict(X)`, which takes a row for each point, with the columns of INPUTS.
The weights and the data are at the end.
"""

import numpy as np
import torch
from torch import nn

'''
FORMULAS = {
    "tanh": "torch.tanh({})",
    "relu": "torch.relu({})",
    "sigmoid": "torch.sigmoid({})",
    "leaky-relu": f"nn.functional.leaky_relu({{}}, {LEAK})",
    "elu": "nn.functional.elu({})",
    "sine": "torch.sin({})",
    "piecewise-linear": "nn.functional.hardtanh({})",
    "step": "({} >= 0).double()",
    "sign": "(2 * ({} >= 0).double() - 1)",
    "linear": "{}",
}
RADIAL = '''
class Radial(nn.Module):
    """exp(-|x - c|^2 / s^2), with a center c and a width s for each unit."""

    def __init__(self, inputs, units):
        super().__init__()
        self.centers = nn.Parameter(torch.zeros(units, inputs))
        self.widths = nn.Parameter(torch.ones(units))

    def forward(self, x):
        return torch.exp(-((x[:, None] - self.centers) ** 2).sum(dim=2) / self.widths**2)
'''
START = """
model = Network().double()  # in float64, it predicts exactly as the playground does
model.load_state_dict({name: torch.tensor(values) for name, values in WEIGHTS.items()})
model.eval()

if __name__ == "__main__":
    train()
"""


def torch_script(run: Run) -> bytes:
    problem = run.problem
    model, network = problem.model(), problem.network.astype(float)
    modules, steps, arrays, keys = [], [], [], []
    for number, (layer, W) in enumerate(zip(network.layers, network.W, strict=True), start=1):
        name = f"layer{number}"
        modules.append(f"self.{name} = {_module(layer, len(W) - 1)}")
        steps += _steps(layer, f"self.{name}", len(W) - 1)
        for part, values in _parameters(layer, W).items():
            constant = f"{part.upper()}_{number}"
            arrays.append(source.array(constant, values))
            if isinstance(layer, Convolution) and part == "weight":
                arrays[-1] += f".reshape({layer.units}, -1, {layer.size}, {layer.size})"
            keys.append(f'    "{name}.{part}": {constant},')
    constants, decision = source.constants(model), source.decision(model)
    if not model.classes:
        constants += f"\nTARGET_CENTER = {problem.target_center!r}"
        constants += f"\nTARGET_SCALE = {problem.target_scale!r}"
        decision += " * TARGET_SCALE + TARGET_CENTER"
    methods = (
        source.function("__init__(self)", "super().__init__()", *modules),
        source.function("forward(self, x)", '"""The last layer\'s weighted sums."""', *steps),
    )
    n, inputs, targets = problem.train_count, problem.inputs, problem.targets
    data = {"X_TRAIN": inputs[:n], "Y_TRAIN": targets[:n]}
    if n < len(targets):
        data |= {"X_HELD_OUT": inputs[n:], "Y_HELD_OUT": targets[n:]}
    about_data = "# X holds what numbers() gives." + " Y holds indices into CLASSES." * bool(
        model.classes
    )
    return source.script(
        HEAD + constants,
        RADIAL * any(isinstance(layer, Radial) for layer in network.layers),
        "class Network(nn.Module):\n" + textwrap.indent("\n\n".join(methods), source.INDENT),
        source.function(
            "predict(X)",
            "with torch.no_grad():",
            "    Z = model(torch.tensor(features(numbers(X)))).numpy()",
            f"return {decision}",
        ),
        training(run),
        source.features(model),
        "\n".join([*arrays, "WEIGHTS = {", *keys, "}"]),
        "\n".join([about_data, *(source.array(name, values) for name, values in data.items())]),
        START,
    )


def _module(layer: Layer, fan_in: int) -> str:
    if isinstance(layer, Dropout):
        return f"nn.Dropout({layer.rate})"
    if isinstance(layer, Convolution):
        return f"nn.Conv2d({layer.channels}, {layer.units}, kernel_size={layer.size})"
    return f"{'Radial' if isinstance(layer, Radial) else 'nn.Linear'}({fan_in}, {layer.units})"


def _steps(layer: Layer, module: str, fan_in: int) -> list[str]:
    if isinstance(layer, Dropout | Radial):
        return [f"x = {module}(x)"]
    if not isinstance(layer, Dense):
        return [f"return {module}(x)"]
    sigma = FORMULAS[source.activation_name(layer.activation, FORMULAS)]
    activated = sigma.format(f"{module}(x)")
    if isinstance(layer, Convolution):
        pooled = f"nn.functional.max_pool2d(x, {layer.pool})" if layer.pool > 1 else "x"
        images = f"x = x.reshape(-1, {layer.channels}, {layer.side}, {layer.side})"
        return [images, f"x = {activated}", f"x = {pooled}.flatten(1)"]
    if isinstance(layer, Residual):
        more = layer.units - fan_in
        skip = f"nn.functional.pad(x, (0, {more}))" if more else "x"
        return [f"x = {activated} + {skip}  # a skip connection"]
    return [f"x = {activated}"]


def _parameters(layer: Layer, W: Array) -> dict[str, Array]:
    """PyTorch has a row for each unit, where the engine has a column."""
    if isinstance(layer, Dropout):
        return {}
    names = ("centers", "widths") if isinstance(layer, Radial) else ("weight", "bias")
    return dict(zip(names, (W[:-1].T, W[-1]), strict=True))
