"""Seconds until all 194 of Lang and Witbrock's points are right, against scikit-learn's best."""

import math
import warnings
from itertools import product
from statistics import median
from time import perf_counter

from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from playground.experiment.amending import amended
from playground.experiment.presets import preset
from playground.experiment.problem import Problem
from playground.runs.run import Run

SEEDS = range(5)
BUDGETS = [round(100 * 1.25**n) for n in range(18)]  # steps, up to 4,441
SOLVERS: list[dict[str, object]] = [
    {"solver": "lbfgs"},
    {"learning_rate_init": 0.01},
    {"learning_rate_init": 0.03},
]
NETWORKS = list(product(("tanh", "relu"), ((32, 32), (16, 16, 16), (32, 32, 32))))


def ours(seed: int) -> float:
    """With the set-up, and with a score on the way as often as the page takes one."""
    started = perf_counter()
    run = Run(amended(preset("two-spirals"), {"seed": seed}))
    while run.score.train_fit < 1 and run.step < BUDGETS[-1]:
        run.train(20)
    return perf_counter() - started if run.score.train_fit == 1 else math.inf


def theirs(seed: int, **settings: object) -> float:
    """Only the shortest fit that succeeds is timed, so finding its length costs nothing."""
    problem = Problem(preset("two-spirals"))
    X, labels = problem.X.T.copy(), problem.targets
    for steps in BUDGETS:
        never_stop = {"tol": 0, "n_iter_no_change": steps, "alpha": 0}
        classifier = MLPClassifier(max_iter=steps, random_state=seed, **never_stop, **settings)
        started = perf_counter()
        classifier.fit(X, labels)
        seconds = perf_counter() - started
        if classifier.score(X, labels) == 1:
            return seconds
        if classifier.n_iter_ < steps or seconds > 0.6:  # stuck, or too slow to be the best
            break
    return math.inf


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(1)
    times = {}
    for solver, (activation, hidden) in product(SOLVERS, NETWORKS):
        settings = {"activation": activation, "hidden_layer_sizes": hidden, **solver}
        times[str(settings)] = median(theirs(seed, **settings) for seed in SEEDS)
    best, seconds = min(times, key=times.__getitem__), median(map(ours, SEEDS))
    print(f"the preset: {seconds:.3f} s, {seconds / times[best]:.2f} of scikit-learn's time")
    print(f"scikit-learn's best of {len(times)}: {times[best]:.3f} s with {best}")


if __name__ == "__main__":
    main()
