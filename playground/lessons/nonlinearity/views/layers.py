"""Linear layers collapse; XOR by hand; and the same network as matrices."""

from collections.abc import Mapping
from functools import partial
from itertools import chain

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.experiment.sources import GeneratedData
from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, charts
from playground.lessons.common.dragging import on_steps
from playground.lessons.common.figures.plane import grid
from playground.lessons.common.formulas import in_a_row, matrix
from playground.lessons.common.frame import CHART_HEIGHT, TALL_CHART, View, finding
from playground.lessons.common.maths.by_hand import answers, layer_values
from playground.lessons.common.scene import beside, formula, predict
from playground.lessons.nonlinearity import maths as lesson
from playground.lessons.nonlinearity.figures import layers as figures
from playground.lessons.nonlinearity.views.links import as_table, with_weights
from playground.shell.address import keep_together
from playground.wording import signed

# Each unit of the XOR network: the names of its two weights and its bias in the address.
UNITS = {"v1": ("w11", "w21", "b1"), "v2": ("w12", "w22", "b2"), "y": ("out1", "out2", "out-bias")}
SOLUTION = dict(zip(chain(*UNITS.values()), (1, 1, -0.5, 1, 1, -1.5, 1, -1, -0.5), strict=True))
UNSOLVED = dict(zip(SOLUTION, (1, 0, -0.5, 0, 1, -0.5, 1, 1, -0.5), strict=True))
STEP, MOST = 0.05, 2.0  # of every weight


def activation_choice(*names: str) -> str:
    labels = {name: ACTIVATIONS[name].label for name in names}
    return controls.choice("Hidden activation σ", "activation", labels, names[0])


def xor_weights(start: Mapping[str, float]) -> list[Array]:
    """One unit at a time has sliders. The others keep their values in the address."""
    unit = controls.choice("Unit to change", "unit", {"v1": "v₁", "v2": "v₂", "y": "y"}, "v2")
    source = "v" if unit == "y" else "x"
    labels = (f"Weight from {source}₁", f"Weight from {source}₂", "Bias")
    in_sight = dict(zip(UNITS[unit], labels, strict=True))
    keep_together(start, missing=SOLUTION)
    w = [
        controls.slider(in_sight[name], name, -MOST, MOST, float(usual), STEP)
        if name in in_sight
        else controls.numbers(name, -MOST, MOST, [usual])[0]
        for name, usual in start.items()
    ]
    return np.hsplit(np.array(w, float).reshape(3, 3).T, [2])


def linear() -> Link:
    activation = activation_choice("linear", "tanh", "relu")
    depth = controls.choice("Hidden layers", "layers", {1: "1", 2: "2", 3: "3"}, 2)
    seed = controls.slider("Seed of the weights", "seed", 0, 20, 0, 1)
    W = lesson.random_stack(depth, seed)
    product, X = lesson.collapsed(W), grid(figures.INPUTS, figures.INPUTS)
    of_stack = answers(lesson.stack(W, activation), X)
    of_product = answers(lesson.stack([product], activation), X)
    alt = "A stack of layers, its output over the plane, and the output of one layer."
    charts(figures.stack_and_product(W, of_stack, of_product), "linear", alt, 290, 250)
    names = [*(f"W^(h{layer + 1})" for layer in range(depth)), "W^(o)"]
    parts = map(matrix, lesson.factors(W), names, strict=True)
    formula(in_a_row([*parts, "=" + matrix(product, "W", digits=4)]))
    gap = abs(of_stack - of_product).max()
    count = sum(layer.size for layer in W)
    predict(
        f"This stack of {activation} layers has {count} parameters. Can one linear neuron, which "
        "has 3, give the same output everywhere?",
        ["Yes", "No"],
        "Yes" if gap < 1e-9 else "No",
    )
    finding(
        f"The stack's {count} parameters do the work of the **3** in W: the two maps are the same. "
        "However many linear layers there are, their lines of equal y stay straight."
        if gap < 1e-9
        else f"With {ACTIVATIONS[activation].label} between the layers, the product W no longer "
        f"describes the stack: the two maps differ by up to **{gap:.2f}**."
    )
    return with_weights(W, activation, GeneratedData(name="circles"))


def drag_line(W: list[Array], gesture: Gesture) -> None:
    """A line slides under the pointer. The tip of its arrow turns it about the arrow's foot."""
    unit, is_tip = figures.grabbed_line(gesture.chart, gesture.grabbed or 0)
    parameters, through = np.hstack(W)[:, unit], np.array(gesture.path[-1])
    w = parameters[:2]
    if is_tip:
        foot = figures.arrow_ends(parameters)[0]
        direction, through = through - foot, foot
        w = direction / (np.hypot(*direction) or 1)
    w = np.array([on_steps(each, STEP, MOST) for each in w])
    name, values = list(UNITS)[unit], (*w, on_steps(-w @ through, STEP, MOST))
    controls.put_all({"unit": name} | dict(zip(UNITS[name], values, strict=True)))


def xor() -> Link:
    W = xor_weights(UNSOLVED)
    controls.shortcut("Start again", UNSOLVED)
    controls.shortcut("Solve", SOLUTION)
    hidden, output = layer_values(lesson.of_steps(W), figures.CORNERS)
    rows = ", ".join(f"{row:02b} gives {y:g}" for row, y in enumerate(output.V[0]))
    alt = f"A network of step units, its input space, its hidden space and its truth table: {rows}."
    charts(figures.xor_by_hand(W), "xor", alt, CHART_HEIGHT, 260, on_gesture=partial(drag_line, W))
    right = lesson.rows_right(W, lesson.XOR)
    if right == 4:
        why = "Solved: no line parts the classes in the input space, but one does in hidden space."
    elif clash := lesson.clash(hidden.V):
        why = (
            f"Rows {clash[0]:02b} and {clash[1]:02b} need different answers but land on one hidden "
            "point, so no output unit can tell them apart. Move a hidden unit's line."
        )
    elif lesson.is_still_xor(hidden.V):
        why = "The hidden space holds XOR all over again. Move a hidden unit's line."
    else:
        why = "A line can part the classes in the hidden space. Move the output's line there."
    finding(f"**{right} of 4** rows {'is' if right == 1 else 'are'} right. {why}")
    return with_weights(W, "step", as_table(lesson.XOR))


def matrices() -> Link:
    activation = activation_choice("step", "sigmoid", "tanh", "relu", "linear")
    inputs = {row: f"{row >> 1}, {row & 1}" for row in range(4)}
    row = controls.choice("Follow the input", "row", inputs, 1)
    with controls.drawer("Weights"):
        W = xor_weights(SOLUTION)
    hidden, output = layer_values(lesson.stack(W, activation), figures.CORNERS)
    first = [
        matrix(hidden.X_b.T, "X_(b) = [X 1]", marked_row=row),
        matrix(W[0], "W^(h)"),
        "=" + matrix(hidden.Z.T, "Z", marked_row=row),
    ]
    second = [
        matrix(output.X_b.T, "V_(b) = [σ(Z) 1]", marked_row=row),
        matrix(W[1], "W^(o)"),
        "=" + matrix(output.V.T, "Y", marked_row=row),
    ]
    beside(in_a_row(first), in_a_row(second))
    alt = "The marked row's values on the network's diagram."
    charts([figures.one_row(W, activation, row)], "matrices", alt, TALL_CHART, 300)
    z, v = (", ".join(map(signed, values[:, row])) for values in (hidden.Z, hidden.V))
    finding(
        f"Two products take all four inputs through at once, a row each. Row {row + 1} goes from "
        f"x = ({inputs[row]}) to z = ({z}), v = ({v}) and y = **{signed(output.V[0, row])}**."
    )
    return with_weights(W, activation, as_table(lesson.XOR))


VIEWS = {
    "linear": View(
        "Linear layers",
        "Do more linear layers help?",
        linear,
        guide="Here each layer only multiplies and adds. Add layers and compare the two maps, "
        "then put tanh or ReLU between the layers. This shows what an activation function "
        "is for.",
        notes=r"""
With $\sigma(z) = z$ the stack computes $y = [x_1\ x_2\ 1]\,W^{h1} \cdots W^o$. The matrices can be
multiplied first, which leaves $y = [x_1\ x_2\ 1]\,W$: a single neuron.

- The last row of each matrix holds its biases. We add the column $(0, 0, 1)$ to each hidden
  matrix. It hands the constant 1 on, where lecture A appends a new one at each layer.
- Lecture B writes the case of one hidden layer, and calls the output's weights $v_1, v_2$. We keep
  lecture A's $v$ for what hidden units give.
- A map is orange below 0 and blue above, on a scale of its own. Its lines join points of equal $y$.
""",
        link_label="Train this stack on a disc in a ring, in the playground",
    ),
    "xor": View(
        "XOR",
        "Can you build XOR by hand?",
        xor,
        guide="XOR is 1 where exactly one input is 1, and no single line can pick out those two "
        "corners. Drag the lines, and turn them by their rings, until all four rows are "
        "right. A unit fires on the side of its line where its ring is.",
        notes=r"""
XOR is 1 where exactly one input is 1. Each unit here is a step: 1 if $z \ge 0$, else 0. In the
solution $v_1$ is OR, $v_2$ is AND, and $y$ is "$v_1$ but not $v_2$".

- The **hidden space** draws each input at $(v_1, v_2)$, which is all that the output unit sees.
  Blue ground is $y = 1$ and orange ground is $y = 0$.
- Lecture B's step is the sign function, with values −1 and 1. We use 0 and 1, as truth tables do.
- A step has no slope, so training could not find these hidden weights.
- In the playground the output is a sigmoid, and the weights are rescaled for standardised inputs.
""",
        link_label="Open these weights in the playground",
    ),
    "matrices": View(
        "Matrices",
        "How do all points pass at once?",
        matrices,
        guide="A network's sums are written as products of matrices, with a row for each input. "
        "Choose an input, and follow its marked row through both products and on the "
        "diagram. Computers run networks in just this way.",
        notes=r"""
$$Z = X_b W^h, \quad V = \sigma(Z), \quad Y = V_b W^o$$

Each row is a data point and each column is a unit. The column of ones meets the last row of $W$,
which holds the biases. The weights solve XOR, until you change them here or in the XOR view.

- The output is linear, as in lecture A. Lecture B puts it through $\sigma$ too; with a step, that
  gives the XOR view's $y$. The playground uses a sigmoid there, because its task has two classes.
- Lecture B's $\vec w_{i,j}$ is column $j$ of layer $i$'s matrix.
- The engine's code stores the transposes of $X$, $Z$, $V$ and $Y$, which is faster in numpy.
""",
        link_label="Open these weights in the playground",
    ),
}
