"""A network and settings that suit a table.

One choice matters most. A boundary as fine as the two spirals' needs a network that is free to fit
every point, and the same freedom would learn the noise of overlapping classes. Nearest neighbours
tell the two apart: in fine detail a few of them predict far better than many, and in noise no
better. Many inputs leave so much room to learn noise that they need a stronger penalty.
"""

from typing import Any

import numpy as np

from playground.experiment.data.features import Encoder, spread, usual_features
from playground.experiment.data.points import Points
from playground.experiment.presets import dense
from playground.experiment.sources import TableData
from playground.experiment.spec import Experiment
from playground.experiment.validation import validated

FEW, MANY = 3, 15  # neighbours
WINDING = 0.2  # an error of MANY neighbours, past which the detail is everywhere
SAMPLE = 1_000  # rows; the search for neighbours takes time in their square
LARGEST_FULL_BATCH = 2_000
IN_BATCHES = {"batch_size": 256, "learning_rate": 0.02, "schedule": "inverse-time"}


def suited_experiment(data: TableData) -> Experiment:
    points, rows = data.points(), len(data.targets)
    layers, rate, l2 = dense("tanh", 16, 16), 0.01, 0.0
    initializer = "spread"
    if rows > MANY:  # in a handful of rows, noise cannot be told from detail
        error_of_few, error_of_many = _neighbour_errors(points)
        has_detail = error_of_few <= error_of_many / 3
        is_winding = error_of_many > WINDING and rows > 4 * MANY  # else they span the whole table
        # A normal prior of variance 1 on each weight is a penalty of 1 / rows beside
        # cross-entropy, and of the noise's variance / rows beside squared error.
        prior = (1 if points.classes else error_of_few) / rows
        if data.input_count > 2 and not (has_detail and is_winding):
            layers, rate, l2 = dense("relu", 48), 0.03, (3 if points.classes else 10) * prior
            initializer = "glorot"
        elif has_detail:
            # Between the points of a winding boundary, sine units guess better than tanh units.
            layers = dense("sine" if is_winding else "tanh", 32, 32)
        else:
            rate, l2 = 0.03, prior
    training: dict[str, Any] = {"learning_rate": rate, "l2": float(f"{l2:.1g}")}
    if rows > LARGEST_FULL_BATCH:
        training |= IN_BATCHES
    network = {"layers": layers, "initializer": initializer}
    return validated(Experiment, {"data": data, "training": training} | network)


def _neighbour_errors(points: Points) -> list[float]:
    """For FEW and for MANY neighbours: the share of labels, or of the variance, that they miss."""
    sample = np.random.default_rng(0).permutation(len(points.targets))[:SAMPLE]
    encoder = Encoder.fitted_to(
        points, sample, usual_features(len(points.input_names), points.categories)
    )
    X, targets = encoder.encode(points.inputs[sample]), points.targets[sample]
    lengths = (X * X).sum(axis=0)
    distances = lengths + lengths[:, None] - 2 * X.T @ X
    np.fill_diagonal(distances, np.inf)
    nearest = distances.argpartition((FEW - 1, MANY - 1), axis=1)
    errors = []
    for count in (FEW, MANY):
        theirs = targets[nearest[:, :count]]
        if points.classes:
            votes = np.eye(len(points.classes))[theirs].sum(axis=1)
            errors.append(float(np.mean(votes.argmax(axis=1) != targets)))
        else:
            errors.append(float(np.mean(((theirs.mean(axis=1) - targets) / spread(targets)) ** 2)))
    return errors
