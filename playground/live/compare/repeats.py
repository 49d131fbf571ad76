"""The same variants from other seeds, as jobs for the background worker."""

import hashlib
import math
from dataclasses import dataclass, field

import numpy as np

from playground.errors import InputError
from playground.experiment.spec import Experiment
from playground.live.compare.race import Race
from playground.runs.run import Run
from playground.runs.scores import Score

LONGEST_RUN = 10  # seconds; the class shares one worker, a run at a time


@dataclass(frozen=True, slots=True)
class Repeat:
    variant: Experiment = field(compare=False)
    digest: bytes  # stands for the variant, whose table would be slow to hash again and again
    seed: int
    steps: int
    seconds: float = field(compare=False)  # that the variant's own run took

    def estimated_seconds(self) -> float:
        return self.seconds

    def run(self) -> Score | None:
        """The final score, or None if the run diverged."""
        run = Run(self.variant.model_copy(update={"seed": self.seed}))
        run.trainer.train(self.steps)  # with no curve, which takes longer than the steps do
        with np.errstate(all="ignore"):
            score, end = run.scorer.score(), run.trainer.snapshot()
        are_finite = np.isfinite(np.concatenate([end.w, *end.memory.vectors])).all()
        return score if are_finite and math.isfinite(sum(filter(None, score))) else None


def repeats(race: Race) -> list[list[Repeat]]:
    """One row of jobs for each new seed. The run that suggested a difference cannot test it."""
    comparison = race.comparison
    if comparison.options.vary == "seed":
        raise InputError("These variants already differ by their seed alone.")
    if race.running:
        raise InputError("Train the variants to the end first.")
    costs = [lane.stopwatch.seconds_per_step * race.steps for lane in race.lanes]
    if (slowest := max(costs)) > LONGEST_RUN:
        raise InputError(
            f"The slowest variant takes {slowest:,.1f} s, and the limit for repeating is "
            f"{LONGEST_RUN} s a run. Use fewer steps."
        )
    variants = [
        (variant, hashlib.sha256(variant.model_dump_json().encode()).digest(), cost)
        for variant, cost in zip(comparison.variants, costs, strict=True)
    ]
    first = comparison.base.seed + 1
    return [
        [
            Repeat(variant, digest, seed % 2**32, race.steps, cost)
            for variant, digest, cost in variants
        ]
        for seed in range(first, first + comparison.options.seeds)
    ]
