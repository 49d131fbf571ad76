"""A classifier's run, with the whole network at each frame, for pictures of its insides."""

from dataclasses import dataclass
from functools import lru_cache

from playground.engine.arrays import Array
from playground.engine.network import Network
from playground.engine.outputs import decide
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment
from playground.lessons.common.maths.snapshots import stopping_at


@dataclass(frozen=True, slots=True)
class Replay:
    """The very run that the playground makes of the experiment. X is standardised."""

    problem: Problem
    steps: tuple[int, ...]
    networks: tuple[Network, ...]  # one for each of the steps

    def share_right(self, frame: int = -1) -> float:
        classes = decide(self.networks[frame].sums(self.problem.X))
        return float((classes == self.problem.targets).mean())

    def mean_loss(self, frame: int = -1) -> float:
        network, problem = self.networks[frame], self.problem
        losses: Array = problem.loss.value(network.output, network.sums(problem.X), problem.T)
        return float(losses.sum(axis=0).mean())


@lru_cache(maxsize=64)
def replay(experiment: Experiment, steps: tuple[int, ...]) -> Replay:
    problem = Problem(experiment)
    networks = [network.astype(float) for network in stopping_at(problem.start(), steps)]
    return Replay(problem, steps, tuple(networks))
