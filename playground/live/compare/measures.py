"""What the curves show, and what the variants are ranked by."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from playground.experiment.spec import Experiment
from playground.runs.scores import Score


@dataclass(frozen=True, slots=True)
class Measure:
    field: str  # of a Score
    is_loss: bool  # else accuracy, or R² in regression
    is_held_out: bool

    def of(self, score: Score) -> float:
        return getattr(score, self.field)

    def label(self, experiment: Experiment) -> str:
        fit = "accuracy" if experiment.data.class_count else "R²"
        return f"{'held-out' if self.is_held_out else 'training'} {'loss' if self.is_loss else fit}"

    def badness(self, score: Score | None) -> float:
        """Lower is better. None is a run that diverged, which is worse than any other."""
        if score is None:
            return math.inf
        return self.of(score) if self.is_loss else -self.of(score)

    def text(self, value: float, experiment: Experiment) -> str:
        if self.is_loss or not experiment.data.class_count:
            return f"{value:.3g}".replace("-", "−")
        return f"{math.floor(value * 1000 + 1e-9) / 10:.1f}%"  # so that 100% means every point


MEASURES = {
    "loss": Measure("train_loss", is_loss=True, is_held_out=False),
    "holdout-loss": Measure("holdout_loss", is_loss=True, is_held_out=True),
    "fit": Measure("train_fit", is_loss=False, is_held_out=False),
    "holdout-fit": Measure("holdout_fit", is_loss=False, is_held_out=True),
}


def fair_measures(variants: Sequence[Experiment], has_holdout: bool) -> list[str]:
    """Two kinds of loss are on two scales, so neither can be said to be the lower."""
    is_one_loss = len({variant.loss for variant in variants}) == 1
    return [
        name
        for name, measure in MEASURES.items()
        if (is_one_loss or not measure.is_loss) and (has_holdout or not measure.is_held_out)
    ]
