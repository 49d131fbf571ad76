"""What a fitted estimator holds: its model, and the run that made it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from playground.engine.arrays import Array
from playground.engine.layers import Dropout
from playground.engine.network import outputs_of
from playground.errors import InputError
from playground.experiment.model import Model
from playground.files.links import Link, write_link
from playground.files.links.settings import TooLargeError
from playground.files.model_file import read_model, read_run, write_model, write_run
from playground.runs.diagnosis import diagnose
from playground.runs.run import Run, SavedRun
from playground.runs.trials import diagnose_by_trying


@dataclass(eq=False)
class Trained:
    model: Model
    source: Run | bytes  # a model file is read as a run only when that is needed

    @classmethod
    def of(cls, source: Run | SavedRun | bytes) -> Trained:
        if isinstance(source, bytes):
            return cls(read_model(source), source)
        run = Run.resumed(source) if isinstance(source, SavedRun) else source
        return cls(run.problem.model(), run)

    def __reduce__(self) -> tuple[Any, ...]:
        """A network holds functions and views of arrays, which pickle cannot keep."""
        return Trained.of, (self.source.saved() if isinstance(self.source, Run) else self.source,)

    @cached_property
    def run(self) -> Run:
        return self.source if isinstance(self.source, Run) else read_run(self.source)

    @cached_property
    def diagnosis(self) -> str | None:
        """Remedies are tried on the experiment, which does not hold a student's own parts."""
        return (diagnose if self.run.problem.own else diagnose_by_trying)(self.run)

    def history(self) -> dict[str, Array]:
        scores = {score.step: score for score in (*self.run.curve_so_far(), self.run.score)}
        step, _, *columns = np.array(list(scores.values()), float).T
        fit = "accuracy" if self.model.classes else "r2"
        names = "train_loss", "holdout_loss", f"train_{fit}", f"holdout_{fit}"
        curves = zip(names, columns, strict=True)
        return {"step": step.astype(int)} | {n: c for n, c in curves if not np.isnan(c).all()}

    def summary(self) -> str:
        network = self.model.network
        widths = [outputs_of(layer) for layer in network.layers if not isinstance(layer, Dropout)]
        text = f"{'-'.join(map(str, [network.inputs, *widths]))}, {network.w.size:,} parameters"
        if not isinstance(run := self.source, Run):
            return text
        fit = run.score.train_fit
        score = f"accuracy {fit:.1%}" if self.model.classes else f"R² {fit:.3f}"
        return f"{text}, {run.step:,} steps, training {score}"

    def file(self) -> bytes:
        if not isinstance(run := self.source, Run):
            return run
        if run.problem.own.activation:
            raise InputError(
                "A model file holds no code, so it cannot hold your own activation. "
                "Keep this model with pickle or joblib."
            )
        return write_model(self.model) if run.problem.own else write_run(run)

    def query(self) -> str:
        run = self.run
        if run.problem.own:
            raise InputError("A link holds no code, so it cannot hold a part of your own.")
        link = Link(run.experiment, tuple(run.changes_so_far()), run.step, run.score.train_loss)
        try:
            return write_link(link)
        except TooLargeError as error:
            raise InputError(f"{error} Use save(), and open that file on the page.") from None
