import numpy as np
import pytest

pytest.importorskip("sklearn")
from benchmarks import tables


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    "name",
    ["wine", *(pytest.param(n, marks=pytest.mark.thorough) for n in tables.TABLES if n != "wine")],
)
def test_default_settings_score_within_two_points_of_scikit_learn(name):
    experiment = tables.experiment_on(name)
    ours, _, theirs, _ = np.mean([tables.contest(experiment, s) for s in tables.SPLITS], axis=0)
    assert ours >= theirs - 0.02
