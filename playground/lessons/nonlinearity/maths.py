"""Linear layers collapse into one. With steps between them, they compute any Boolean function."""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations, count, product

import numpy as np

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.lessons.common.maths.by_hand import answers, network_of, round_weights

XOR = np.array([0, 1, 1, 0])


def carrying_the_one(W: Array) -> Array:
    """W with the column (0, …, 0, 1), so that [x 1] W = [z 1] is ready for the next layer."""
    return np.column_stack([W, np.eye(len(W))[-1]])


def factors(W: Sequence[Array]) -> list[Array]:
    return [*map(carrying_the_one, W[:-1]), W[-1]]


def collapsed(W: Sequence[Array]) -> Array:
    """The one layer that does the work of all these, if they are linear."""
    return reduce(np.matmul, factors(W))


def stack(W: Sequence[Array], activation: str) -> Network:
    return network_of(W, [*[activation] * (len(W) - 1), "linear"])


@cache
def random_stack(depth: int, seed: int) -> list[Array]:
    """Weights for two units a layer. Draws in which ReLUs would pass nothing on are skipped."""
    X = np.reshape(np.meshgrid(*[np.linspace(-2, 2, 9)] * 2), (2, -1))
    draws = (round_weights([2] * (depth + 1) + [1], 1.5, each) for each in count(seed, 1000))
    return next(W for W in draws if np.ptp(answers(stack(W, "relu"), X)) > 0.2)


def of_steps(W: Sequence[Array]) -> Network:
    return network_of(W, ["step"] * len(W))


def clash(V: Array) -> tuple[int, int] | None:
    """Two rows of XOR's table that have different targets and the same hidden values."""
    pairs = combinations(range(4), 2)
    return next(((a, b) for a, b in pairs if XOR[a] != XOR[b] and all(V[:, a] == V[:, b])), None)


def is_still_xor(V: Array) -> bool:
    """Each class holds two opposite corners of the hidden square, so no line parts them."""
    return bool(all(V[:, 0] != V[:, 3]) and all(V[:, 1] != V[:, 2]))


def truth_table_inputs(n: int) -> Array:
    """X (n × 2ⁿ). Column k spells k in binary, with x₁ as its first digit."""
    return np.array(list(product((0, 1), repeat=n))).T


def parity(n: int) -> Array:
    return truth_table_inputs(n).sum(axis=0) % 2


def majority(n: int) -> Array:
    return (truth_table_inputs(n).sum(axis=0) > n / 2).astype(int)


def unit_for_each_true_row(T: Array) -> list[Array]:
    """The unit for row a fires at x = a alone: each input that differs takes 1 from its z of ½."""
    rows = truth_table_inputs(len(T).bit_length() - 1)[:, T == 1]
    hidden = np.vstack([2 * rows - 1, 0.5 - rows.sum(axis=0)])
    any_of_them = np.append(np.ones(rows.shape[1]), -0.5)
    return [hidden, any_of_them[:, None]]


def counting_units(n: int) -> list[Array]:
    """Parity: unit k fires if at least k inputs are 1; the output adds and subtracts in turn."""
    k = np.arange(1, n + 1)
    hidden = np.vstack([np.ones((n, n)), 0.5 - k])
    in_turn = np.append(np.where(k % 2, 1, -1), -0.5)
    return [hidden, in_turn[:, None]]


def rows_right(W: Sequence[Array], T: Array) -> int:
    return int((answers(of_steps(W), truth_table_inputs(len(W[0]) - 1)) == T).sum())


@cache
def parity_widths(n: int) -> tuple[int, int]:
    """The hidden units of the two networks for parity: by true rows, and by counting."""
    return unit_for_each_true_row(parity(n))[0].shape[1], counting_units(n)[0].shape[1]
