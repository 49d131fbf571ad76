"""A deep network against a wide one that has at least as many parameters."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

from playground.engine.arrays import Array
from playground.experiment.model import Model
from playground.experiment.problem import Problem
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import DenseLayer, Experiment, Training
from playground.runs.scores import Scorer

DATA = {
    "spirals": GeneratedData(name="spirals", size=2000, noise=0.01, turns=3),
    "checkerboard": GeneratedData(name="checkerboard", size=2000, noise=0),
}
DEEP = {2: (12, 12), 3: (9, 9, 9), 4: (7, 7, 7, 7)}  # each has about 200 parameters
RATES = (0.01, 0.03, 0.1, 0.3)
STEPS, BATCH = 3000, 100


def parameters(widths: tuple[int, ...]) -> int:
    return sum((inputs + 1) * units for inputs, units in pairwise((2, *widths, 1)))


def wide_rival(widths: tuple[int, ...]) -> tuple[int]:
    """One hidden layer of h units has 4h + 1 parameters."""
    return (ceil((parameters(widths) - 1) / 4),)


@dataclass(frozen=True, slots=True)
class Result:
    experiment: Experiment
    w: Array
    accuracy: float  # on the held-out points

    def model(self) -> Model:
        problem = Problem(self.experiment)
        problem.network.w[:] = self.w
        return problem.model()


def median(results: list[Result]) -> Result | None:
    in_order = sorted(results, key=lambda result: result.accuracy)
    return in_order[len(in_order) // 2] if in_order else None


@dataclass(frozen=True, slots=True)
class Entry:
    data: str
    widths: tuple[int, ...]
    seed: int

    def experiment(self, rate: float = 0.03) -> Experiment:
        return Experiment(
            data=DATA[self.data],
            layers=tuple(DenseLayer(units=units) for units in self.widths),
            training=Training(
                learning_rate=rate, batch_size=BATCH, schedule="cosine", schedule_steps=STEPS
            ),
            seed=self.seed,
        )

    def run(self) -> Result:
        """No one rate is fair to both shapes, so keep the run with the lowest training loss."""
        _, best = min(map(self._attempt, RATES), key=lambda attempt: attempt[0])
        return best

    def _attempt(self, rate: float) -> tuple[float, Result]:
        problem = Problem(self.experiment(rate))
        trainer = problem.start()
        trainer.train(STEPS)
        score = Scorer(problem, trainer).score()
        assert score.holdout_fit is not None
        return score.train_loss, Result(problem.experiment, problem.network.w, score.holdout_fit)
