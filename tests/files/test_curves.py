import io

import numpy as np
import pandas as pd
import pytest

from playground.files.curves import write_curves
from tests.files.runs import example, small_run


def curves(run):
    return pd.read_csv(io.BytesIO(write_curves(run)), index_col="step")


def test_the_last_row_is_what_the_model_scores():
    run = example("changes")
    problem, last = run.problem, curves(run).loc[13]
    y, t, n = problem.model().outputs(problem.inputs)[:, 0], problem.targets, problem.train_count
    losses, right = -np.log(np.where(t, y, 1 - y)), (y > 0.5) == t
    expected = [losses[:n].mean(), losses[n:].mean(), right[:n].mean(), right[n:].mean()]
    columns = ["train_loss", "holdout_loss", "train_accuracy", "holdout_accuracy"]
    assert last[columns].tolist() == pytest.approx(expected, rel=1e-5)
    assert last.cost > last.train_loss  # the penalty


def test_changes_are_named_at_their_steps_up_to_where_the_run_stands():
    run = example("changes")
    assert curves(run).change.dropna().to_dict() == {
        6: "momentum (velocity), rate 0.05, L2 0.01",
        8: "edit",
    }
    run.go_to(7)
    assert curves(run).index.tolist() == list(range(8))


def test_a_long_run_is_thinned_but_ends_at_its_last_step():
    run = small_run(data={"name": "hills", "size": 20}, holdout=0)
    run.train(1001)
    table = curves(run)
    assert len(table) < 500
    assert table.index[-1] == 1001
    assert table.train_r2.notna().all()
    assert table[["holdout_loss", "holdout_r2"]].isna().all(axis=None)
