"""Microseconds for one Adam step, against scikit-learn and, if it is installed, PyTorch."""

import warnings
from collections.abc import Callable
from importlib.util import find_spec
from time import perf_counter

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from playground.experiment.amending import amended
from playground.experiment.presets import dense, preset
from playground.experiment.problem import Problem

CASES = [((8, 8), 32), ((32, 32), 32), ((4, 2), 10), ((8, 8), 400), ((16,), 1), ((128, 128), 256)]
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
    for hidden, batch in CASES:
        training = {"batch_size": batch, "learning_rate": RATE}
        patch = {"layers": dense("tanh", *hidden), "training": training}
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
