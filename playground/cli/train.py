"""`train`: a run with no browser, and its result as one JSON object."""

import json
import sys
from argparse import Namespace
from time import perf_counter
from typing import Any

from playground.cli.files import require_writable, write_whole
from playground.cli.train_options import add_arguments
from playground.cli.train_setup import Setup, set_up
from playground.errors import InputError
from playground.experiment import limits
from playground.files.model_file import write_run
from playground.runs.diagnosis import diagnose
from playground.runs.run import Run

__all__ = ["add_arguments", "run"]

# A run that does not converge ends after this many steps or epochs, whichever is more.
MOST_STEPS, MOST_EPOCHS = 20_000, 10
PROGRESS_SECONDS = 0.2
DIVERGED = 1


def run(arguments: Namespace) -> int:
    if arguments.out:
        require_writable(arguments.out, inputs=(arguments.file, arguments.data))
    setup = set_up(arguments)
    started = perf_counter()
    _train(setup.run, arguments.epochs)
    seconds = perf_counter() - started
    if arguments.out:
        write_whole(arguments.out, write_run(setup.run))
    print(json.dumps(_report(setup, seconds), allow_nan=False))
    return DIVERGED if setup.run.has_diverged else 0


def _train(run: Run, epochs: int | None) -> None:
    until_converged = epochs is None
    if epochs is None:
        end = min(run.step + max(MOST_STEPS, MOST_EPOCHS * run.steps_per_epoch), limits.STEPS)
    elif (end := run.step + epochs * run.steps_per_epoch) > limits.STEPS:
        raise InputError(f"{epochs:,} epochs are past the limit of {limits.STEPS:,} steps.")
    if not sys.stderr.isatty():
        run.train(end - run.step, stop_when_converged=until_converged)
        return
    line = ""
    while run.step < end and not run.has_diverged:
        deadline = perf_counter() + PROGRESS_SECONDS
        run.train(end - run.step, deadline=deadline, stop_when_converged=until_converged)
        if until_converged and run.has_converged:
            break
        line = f"step {run.step:,}, training loss {run.score.train_loss:.4g}".ljust(len(line))
        print(line, end="\r", file=sys.stderr, flush=True)
    print(" " * len(line), end="\r", file=sys.stderr, flush=True)


def _report(setup: Setup, seconds: float) -> dict[str, Any]:
    run, table = setup
    points, score = run.problem.points, run.score
    rows, has_classes = len(points.targets), bool(points.classes)
    settings = run.experiment.model_copy(update={"training": run.training})
    return {
        "status": "diverged" if run.has_diverged else "finished",
        "task": "classification" if has_classes else "regression",
        "inputs": points.input_names,
        "target": points.target_name,
        "classes": points.classes,
        "rows": rows,
        "dropped_rows": table.dropped_rows if table else 0,
        "holdout_rows": rows - run.problem.train_count,
        "steps": run.step,
        "epochs": run.trainer.seen / run.trainer.points,
        "seconds": round(seconds, 6),
        "train_loss": score.train_loss,
        "holdout_loss": score.holdout_loss,
        "train_accuracy": score.train_fit if has_classes else None,
        "holdout_accuracy": score.holdout_fit if has_classes else None,
        "train_r2": None if has_classes else score.train_fit,
        "holdout_r2": None if has_classes else score.holdout_fit,
        "convergence": run.converged.sentence if run.converged and run.has_converged else None,
        "diagnosis": diagnose(run),
        "notes": table.notes if table else (),
        "settings": settings.model_dump(exclude={"data"}),
    }
