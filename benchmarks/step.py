"""Microseconds for one Adam step, against scikit-learn and, if installed, PyTorch and JAX."""

import os
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from itertools import pairwise
from time import perf_counter
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from playground.experiment.amending import amended
from playground.experiment.presets import dense, preset
from playground.experiment.problem import Problem

SMALL = [(hidden, batch) for hidden in ((4, 2), (8, 8), (32, 32)) for batch in (10, 32, 500)]
CASES = [*SMALL, ((128, 128), 256)]
STEPS, ROUNDS, RATE = 1_000, 7, 0.001

# Sets a library up, and returns a function that trains for a while and says how many steps it took.
Contender = Callable[[Problem, tuple[int, ...], int], Callable[[], int]]


def playground(problem: Problem, hidden: tuple[int, ...], batch: int) -> Callable[[], int]:
    trainer = problem.start()

    def train() -> int:
        trainer.train(STEPS)
        return STEPS

    return train


def scikit_learn(problem: Problem, hidden: tuple[int, ...], batch: int) -> Callable[[], int]:
    n = problem.train_count
    X, labels, per_epoch = problem.X[:, :n].T.copy(), problem.targets[:n], -(-n // batch)
    classifier = MLPClassifier(
        hidden,
        activation="tanh",
        batch_size=batch,
        learning_rate_init=RATE,
        max_iter=-(-STEPS // per_epoch),
        n_iter_no_change=STEPS,
    )
    return lambda: classifier.fit(X, labels).n_iter_ * per_epoch


def pytorch(problem: Problem, hidden: tuple[int, ...], batch: int) -> Callable[[], int]:
    import torch

    torch.set_num_threads(1)
    n, layers = problem.train_count, []
    X, T = (torch.tensor(array[:, :n].T, dtype=torch.float32) for array in (problem.X, problem.T))
    for fan_in, units in zip((2, *hidden), (*hidden, 1), strict=True):
        layers += [torch.nn.Linear(fan_in, units), torch.nn.Tanh()]
    network = torch.nn.Sequential(*layers[:-1])
    optimizer = torch.optim.Adam(network.parameters(), RATE)

    def train() -> int:
        steps = 0
        while steps < STEPS:
            order = torch.randperm(n)
            for inputs, targets in zip(X[order].split(batch), T[order].split(batch), strict=True):
                optimizer.zero_grad()
                logits = network(inputs)
                torch.nn.functional.binary_cross_entropy_with_logits(logits, targets).backward()
                optimizer.step()
                steps += 1
        return steps

    return train


def jax_scan(problem: Problem, hidden: tuple[int, ...], batch: int) -> Callable[[], int]:
    """JAX at its best: all the steps in one compiled loop, over batches that were cut before."""
    import jax
    import jax.numpy as jnp

    rng = np.random.default_rng(0)
    rows = rng.integers(problem.train_count, size=(STEPS, batch))
    batches = jnp.asarray(problem.X.T[rows]), jnp.asarray(problem.T.T[rows]), jnp.arange(STEPS) + 1
    shapes = pairwise((2, *hidden, 1))
    w = [(jnp.asarray(rng.normal(0, m**-0.5, (m, n))), jnp.zeros(n)) for m, n in shapes]

    def cost(w: Any, V: Any, T: Any) -> Any:
        for W, b in w:
            V = jnp.tanh(Z := V @ W + b)
        return jnp.mean(jax.nn.softplus(Z) - T * Z)

    def step(state: Any, batch: Any) -> Any:
        (w, s, r), (X, T, t), each = state, batch, jax.tree.map
        g = jax.grad(cost)(w, X, T)
        s = each(lambda s, g: 0.9 * s + 0.1 * g, s, g)
        r = each(lambda r, g: 0.999 * r + 0.001 * g * g, r, g)
        of_s, of_r = RATE / (1 - 0.9**t), 1 / (1 - 0.999**t)
        return (each(lambda w, s, r: w - of_s * s / jnp.sqrt(1e-6 + of_r * r), w, s, r), s, r), None

    zeros = jax.tree.map(jnp.zeros_like, w)
    compiled = jax.jit(lambda state, batches: jax.lax.scan(step, state, batches))

    def train() -> int:
        jax.block_until_ready(compiled((w, zeros, zeros), batches))
        return STEPS

    return train


def microseconds_per_step(train: Callable[[], int]) -> float:
    started = perf_counter()
    steps = train()
    return 1e6 * (perf_counter() - started) / steps


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(1)
    rivals: dict[str, Contender] = {"scikit-learn": scikit_learn}
    if find_spec("torch"):
        rivals["PyTorch"] = pytorch
    if find_spec("jax"):
        rivals["JAX"] = jax_scan
    if hasattr(os, "sched_setaffinity"):  # JAX has no other switch for one thread
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    for hidden, batch in CASES:
        training = {"batch_size": batch, "learning_rate": RATE}
        data = {"size": 625} if batch > 400 else {}  # the preset trains on 400 points
        patch = {"data": data, "layers": dense("tanh", *hidden), "training": training}
        problem = Problem(amended(preset("spirals"), patch))
        trainers = [start(problem, hidden, batch) for start in (playground, *rivals.values())]
        # Taking turns spreads the machine's moods evenly; the best round has the least of them.
        rounds = [[microseconds_per_step(train) for train in trainers] for _ in range(ROUNDS)]
        ours, *theirs = map(min, zip(*rounds, strict=True))
        ratios = (
            f"{name} {time:.0f} µs ({time / ours:.1f}×)"
            for name, time in zip(rivals, theirs, strict=True)
        )
        shape = "-".join(map(str, (2, *hidden, 1)))
        print(f"{shape:12} batch {batch:3}: {ours:5.1f} µs", *ratios, sep="   ")


if __name__ == "__main__":
    main()
