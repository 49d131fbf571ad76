"""A student's run as the board shows it, read from the student's seat on this server."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from playground.live.train.sharing import query_if_it_fits
from playground.live.train.workbench import Workbench
from playground.runs.diagnosis import diagnose
from playground.runs.marking import judged_fit, shortfall
from playground.runs.run import Run
from playground.teaching.hand_ins.table import fit_text
from playground.teaching.hand_ins.thumbnails import Thumbnails

SIDE = 96  # pixels
THUMBNAILS = WeakKeyDictionary[Run, Thumbnails]()


class Glance(NamedTuple):
    step: int = 0
    score: str = ""
    is_met: bool = False
    shortfall: str | None = None
    diagnosis: str | None = None
    link: str | None = None  # None: the run is too large for one
    picture: bytes | None = None


def glance_at(bench: Workbench) -> Glance:
    run, goal = bench.run, bench.exercise.goal if bench.exercise else None
    points, fit = judged_fit(goal, run.score)
    missing = shortfall(goal, run.experiment, run.score) if goal else None
    if run not in THUMBNAILS or THUMBNAILS[run].drawing is not run.problem.drawing:
        THUMBNAILS[run] = Thumbnails(run.problem, SIDE)
    return Glance(
        run.step,
        f"{fit_text(fit, not run.experiment.data.class_count)} {points}",
        bool(goal) and not missing,
        missing,
        diagnose(run),
        query_if_it_fits(bench.link()),
        THUMBNAILS[run].png(),
    )
