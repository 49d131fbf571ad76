"""The loss and accuracy curves as CSV."""

import csv
import io

from playground.runs.changes import captions
from playground.runs.run import Run


def write_curves(run: Run) -> bytes:
    """Up to the step where the run stands. No cell holds text that a user wrote."""
    fit = "accuracy" if run.problem.points.classes else "r2"
    changes = captions(run.experiment.training, run.changes_so_far())
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(
        ["step", "cost", "train_loss", "holdout_loss", f"train_{fit}", f"holdout_{fit}", "change"]
    )
    curve = {score.step: score for score in (*run.curve_so_far(), run.score)}
    table.writerows([*score, changes.get(step)] for step, score in curve.items())
    return text.getvalue().encode()
