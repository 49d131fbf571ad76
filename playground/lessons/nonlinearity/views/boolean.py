"""How wide one hidden layer must be, for any Boolean function and for parity."""

import numpy as np

from playground.files.links import Link
from playground.lessons.common import controls
from playground.lessons.common.charts import Gesture, charts
from playground.lessons.common.frame import TALL_CHART, View, finding
from playground.lessons.common.scene import predict
from playground.lessons.nonlinearity import maths as lesson
from playground.lessons.nonlinearity.figures import boolean
from playground.lessons.nonlinearity.views.links import as_table, with_weights
from playground.shell import address


def any_function() -> Link | None:
    n = controls.choice("Inputs p", "inputs", {2: "2", 3: "3", 4: "4"}, 3)
    name, rows = f"true{n}", {row: f"{row:0{n}b}" for row in range(2**n)}
    with controls.drawer("True rows"):
        odd = np.flatnonzero(lesson.parity(n)).tolist()
        true_rows = controls.several("Rows where t = 1", name, rows, odd)
    coin = np.random.default_rng().integers(2, size=2**n)
    tables = {"Parity": lesson.parity(n), "Majority": lesson.majority(n), "Random": coin}
    for label, table in tables.items():
        controls.shortcut(label, {name: np.flatnonzero(table).tolist()})

    def flip(gesture: Gesture) -> None:
        crossed = {boolean.cell_at(n, *place) for place in gesture.path}
        address.put(name, sorted(crossed.symmetric_difference(true_rows)))

    T = np.isin(list(rows), true_rows).astype(int)
    W = lesson.unit_for_each_true_row(T)
    width = len(true_rows)
    pictures = [boolean.truth_table(T, n), boolean.row_detectors(W, T, n), boolean.widths(n, width)]
    alt = "A truth table, a network with a hidden unit for each true row, and its width against p."
    charts(pictures, "boolean", alt, TALL_CHART, 300, on_gesture=flip)
    finding(
        f"With **{width}** hidden unit{'s' * (width != 1)}, one for each true row, the network "
        f"gets {lesson.rows_right(W, T)} of {2**n} rows right. This recipe works for any function, "
        "but every further input doubles the table."
    )
    return with_weights(W, "step", as_table(T)) if true_rows else None


def parity() -> Link:
    n = controls.slider("Inputs p", "n", 2, boolean.MOST_INPUTS, 6, 1)
    ones = controls.slider("Inputs that are 1", "ones", 0, n, min(3, n), 1)
    alt = "A network for parity, its output's sum for each count of ones, and its width against p."
    pictures = [*boolean.counting(n, ones), boolean.widths(n, n, with_counting=True)]
    charts(pictures, "parity", alt, TALL_CHART, 300)
    by_rows, by_counting = lesson.parity_widths(n)
    right = lesson.rows_right(lesson.counting_units(n), lesson.parity(n))
    finding(
        f"Parity asks whether the count of ones is odd. **{by_counting}** counting units get "
        f"{right} of {2**n} rows right; a unit for each true row takes **{by_rows}**."
    )
    predict(
        f"For the parity of {n} inputs, a unit for each true row makes {by_rows} hidden units. "
        f"Can {by_counting} units get every row right?",
        ["Yes", "No"],
        "Yes" if right == 2**n else "No",
    )
    return with_weights(lesson.counting_units(n), "step", as_table(lesson.parity(n)))


VIEWS = {
    "boolean": View(
        "Any function",
        "Is one hidden layer enough?",
        any_function,
        guide="Press cells of the truth table to make up any rule that you like, and a network "
        "for it appears. Then add an input and count the hidden units. That a network "
        "exists does not mean that it is small.",
        notes=r"""
The unit for a true row $\mathbf{a}$ has weight 1 where $a_i = 1$, weight −1 where $a_i = 0$, and
bias $½ - \sum_i a_i$. So it fires for that row alone. The output fires if any hidden unit does.
The diagram leaves the biases out.

A random function has about $2^{p-1}$ true rows. Lecture B says that Boolean functions need a width
exponential in the number of inputs, its $n$. That holds for *some* of them, whatever the recipe.
Others need far less: majority is a single unit, and parity takes $p$.
""",
    ),
    "parity": View(
        "Parity",
        "Must the layer be that wide?",
        parity,
        guide="Parity asks whether an odd number of the inputs are 1. Slide the count of ones and "
        "watch which hidden units switch on, then raise p. The size of a network depends on "
        "how well it uses the pattern in its task.",
        notes=r"""
Hidden unit $k$ has all its weights 1 and bias $½ - k$, so it fires if at least $k$ inputs are 1.
The output adds and subtracts the units in turn, $v_1 - v_2 + v_3 - \cdots$, which leaves 1 for an
odd count and 0 for an even one. The diagram leaves the biases out.

Parity of two inputs is XOR. Lecture B's exponential width is for the hardest functions, and parity
is not one of them.
""",
    ),
}
