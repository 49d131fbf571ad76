"""`train`: a run with no browser, and its result as one JSON object."""

import json
import sys
from argparse import Namespace
from time import perf_counter
from typing import Any

from playground.cli.files import require_writable, write_whole
from playground.cli.train_options import add_arguments
from playground.cli.train_setup import Setup, set_up
from playground.files.model_file import write_run
from playground.runs.confusion import baseline_accuracies, neglect_notes
from playground.runs.finishing import train_to_the_end
from playground.runs.run import Run
from playground.runs.trials import diagnose_by_trying

__all__ = ["add_arguments", "run"]

PROGRESS_WIDTH = 45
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
    def show(text: str) -> None:
        print(text.ljust(PROGRESS_WIDTH), end="\r", file=sys.stderr, flush=True)

    def show_step(run: Run) -> None:
        show(f"step {run.step:,}, training loss {run.score.train_loss:.4g}")

    if sys.stderr.isatty():
        train_to_the_end(run, epochs, show_step)
        show("")
    else:
        train_to_the_end(run, epochs)


def _report(setup: Setup, seconds: float) -> dict[str, Any]:
    run, table = setup
    points, score = run.problem.points, run.score
    rows, has_classes = len(points.targets), bool(points.classes)
    settings = run.experiment.model_copy(update={"training": run.training})
    baselines = baseline_accuracies(run.problem)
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
        "train_baseline": baselines[0],
        "holdout_baseline": baselines[1],
        "train_r2": None if has_classes else score.train_fit,
        "holdout_r2": None if has_classes else score.holdout_fit,
        "convergence": run.converged.sentence if run.converged and run.has_converged else None,
        "diagnosis": diagnose_by_trying(run),
        "notes": [*(table.notes if table else ()), *neglect_notes(run.problem)],
        "settings": settings.model_dump(exclude={"data"}),
    }
