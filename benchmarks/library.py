"""`fit` and `predict` against scikit-learn's defaults, and the time of `import playground`."""

import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from time import process_time
from timeit import repeat
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import scale
from threadpoolctl import threadpool_limits

from playground import NeuralClassifier, NeuralRegressor

Make = Callable[..., Any]


def swiss_roll(random_state: int) -> tuple[Any, Any]:
    X, along = datasets.make_swiss_roll(3_000, noise=0.5, random_state=random_state)
    return X, along.astype(int) // 2


# The defaults were tuned on none of these.
CLASSES: dict[str, Make] = {
    "two inputs": partial(datasets.make_classification, 200, 2, n_redundant=0),
    "blobs": partial(datasets.make_blobs, 1_000, 8, centers=6, cluster_std=5),
    "swiss roll": swiss_roll,
    "clusters": partial(
        datasets.make_classification, 40_000, 30, n_informative=12, n_classes=4, flip_y=0.05
    ),
}
VALUES: dict[str, Make] = {
    "sparse": partial(datasets.make_sparse_uncorrelated, 200),
    "friedman 3": partial(datasets.make_friedman3, 2_000, noise=0.1),
    "s curve": partial(datasets.make_s_curve, 30_000, noise=0.2),
}
IMPORT = "import time; t = time.perf_counter(); import playground; print(time.perf_counter() - t)"


def measured(model: Any, split: list[Any]) -> list[float]:
    """The held-out score, and the seconds of fit, and of predict on 1 and on 100,000 rows."""
    X, X_test, y, y_test = split
    started = process_time()
    model.fit(X, y)
    seconds = [process_time() - started]
    for rows, number in ((1, 100), (100_000, 1)):
        predict = partial(model.predict, np.resize(X, (rows, X.shape[1])))
        seconds.append(min(repeat(predict, timer=process_time, number=number, repeat=3)))
    return [model.score(X_test, y_test), *seconds]


def compare(name: str, make: Make, has_classes: bool) -> None:
    kinds = (NeuralClassifier, MLPClassifier) if has_classes else (NeuralRegressor, MLPRegressor)
    results = []
    for seed in range(3):
        X, y = make(random_state=seed)
        # scikit-learn needs standardised numbers, and gets them for nothing.
        split = train_test_split(scale(X), y if has_classes else scale(y), random_state=seed)
        results.append([measured(kind(random_state=seed), split) for kind in kinds])
        if len(X) > 10_000:  # one split is steady enough, and takes scikit-learn long
            break
    ours, theirs = np.mean(results, axis=0)
    fit, one, many = ours[1:] / theirs[1:]
    print(
        f"{name:11} {len(X):6,} × {X.shape[1]:2}  score {ours[0]:.3f} against {theirs[0]:.3f}  "
        f"fit {ours[1]:.3f} s = {fit:.2f}  predict 1 row {one:.2f}, 100,000 rows {many:.2f}"
    )


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    threadpool_limits(1)
    NeuralClassifier().fit([[0], [1]], [0, 1])  # the first use builds the validators
    print("Times are shares of scikit-learn's.")
    for name, make in (CLASSES | VALUES).items():
        compare(name, make, name in CLASSES)
    seconds = min(float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(5))
    print(f"import playground: {1000 * seconds:.1f} ms")


if __name__ == "__main__":
    main()
