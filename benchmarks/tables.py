"""scikit-learn's bundled tables, written as CSV: our default settings against its networks."""

import warnings
from time import process_time

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from playground.experiment.amending import amended
from playground.experiment.spec import Experiment
from playground.files.tables.data import read_data
from playground.files.tables.reading import read_table
from playground.files.tables.settings import suited_experiment
from playground.runs.run import Run

TABLES = ("iris", "wine", "breast_cancer", "digits", "diabetes")
SPLITS = range(5)


def experiment_on(name: str) -> Experiment:
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    return suited_experiment(read_data(read_table(frame.to_csv(index=False).encode())).data)


def contest(experiment: Experiment, seed: int) -> tuple[float, float, float, float]:
    """On one split: our held-out score and seconds, and then theirs. Each stops by its own rule."""
    started = process_time()
    run = Run(amended(experiment, {"seed": seed, "data": {"seed": seed}}))
    run.train(20_000, stop_when_converged=True)
    seconds, problem = process_time() - started, run.problem

    n, t = problem.train_count, problem.targets
    X = StandardScaler().fit(problem.inputs[:n]).transform(problem.inputs)
    t = t if problem.points.classes else problem.T[0]  # a regression's target is standardised too
    kind = MLPClassifier if problem.points.classes else MLPRegressor
    started = process_time()
    theirs = kind(random_state=seed).fit(X[:n], t[:n])
    their_seconds = process_time() - started
    return run.score.holdout_fit or 0, seconds, theirs.score(X[n:], t[n:]), their_seconds


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    print("table          accuracy or R²: ours  theirs     ms: ours  theirs   ratio")
    for name in TABLES:
        experiment = experiment_on(name)
        results = [contest(experiment, seed) for seed in SPLITS]
        ours, seconds, theirs, their_seconds = np.mean(results, axis=0)
        times = f"{1000 * seconds:12.0f} {1000 * their_seconds:7.0f} {seconds / their_seconds:7.2f}"
        print(f"{name:28} {ours:6.3f} {theirs:7.3f} {times}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
