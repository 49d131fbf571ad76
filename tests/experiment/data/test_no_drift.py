"""A model file holds the recipe of generated data, not its points. So the points must not change.

If this fails after an upgrade of numpy, its random streams have changed: see docs/model-file.md.
"""

import numpy as np
import pytest

from playground.experiment.data.generators import DATA_SETS
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment

# Add a line for a new data set. Never change one.
FINGERPRINTS = {
    "spirals": [0.0223406, -13.2454444, 576.7456279],
    "two-spirals": [15.2930126, 62.4385072, 1074.1946923],
    "xor": [2.4142136, 3.4142136, 3.0],
    "quadrants": [-20.9422066, 36.5367889, 285.93629],
    "circles": [3.6892804, -30.9785927, 285.93629],
    "moons": [-19.905489, 5.7123826, 285.93629],
    "blobs": [-21.4336898, -19.2428183, 576.7456279],
    "checkerboard": [-2.3127063, -20.3472569, 285.0252683],
    "iris": [5062.4588165, 1664.6688376, 1437.57993],
    "hills": [-19.332078, 27.6620713, -4.0323743],
    "waves": [-19.332078, 27.6620713, 4.9632508],
    "canvas": [0.1786039, 0.5091547, 4.8783152],
    "iris4": [5061.9588165, 1665.1378792, 1437.57993],
    "digits": [102603.8202004, 18942.2175581, 228602.0026284],
}


def fingerprint(name):
    """Sums that depend on every number, on their order and on the held-out split."""
    data = {"name": name, "size": 90, "noise": 0.1, "classes": 3, "turns": 1.5, "seed": 7}
    problem = Problem(Experiment(data=data, holdout=0.3))
    table = np.column_stack([problem.inputs[:, -2:], problem.targets])
    return np.sqrt(np.arange(1, len(table) + 1)) @ table


@pytest.mark.parametrize("name", DATA_SETS)
def test_the_points_are_those_of_the_first_release(name):
    assert fingerprint(name) == pytest.approx(FINGERPRINTS[name], abs=1e-6)
