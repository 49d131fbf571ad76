"""A student's run as the board shows it, read from the student's seat on this server."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

from playground.files.links import Link
from playground.live.train.sharing import query_if_it_fits
from playground.live.train.workbench import Workbench
from playground.runs.marking import judged_fit, shortfall
from playground.runs.run import Run
from playground.runs.trials import Outcome, sentence
from playground.teaching.hand_ins.table import fit_text
from playground.teaching.hand_ins.thumbnails import Thumbnails

SIDE = 96  # pixels
# What stays the same from one report to the next.
THUMBNAILS = WeakKeyDictionary[Run, Thumbnails]()
QUERIES = WeakKeyDictionary[Run, tuple[Link, str | None]]()


class Glance(NamedTuple):
    step: int = 0
    score: str = ""
    is_met: bool = False
    shortfall: str | None = None
    diagnosis: str | None = None
    link: str | None = None  # without the step. None: the run is too large for one
    picture: bytes | None = None


def glance_at(bench: Workbench) -> Glance:
    run, goal = bench.run, bench.exercise.goal if bench.exercise else None
    points, fit = judged_fit(goal, run.score)
    missing = shortfall(goal, run.experiment, run.score) if goal else None
    if run not in THUMBNAILS or THUMBNAILS[run].drawing is not run.problem.drawing:
        THUMBNAILS[run] = Thumbnails(run.problem, SIDE)
    link = bench.link(at_this_step=False)
    if run not in QUERIES or QUERIES[run][0] != link:
        QUERIES[run] = link, query_if_it_fits(link)
    return Glance(
        run.step,
        f"{fit_text(fit, not run.experiment.data.class_count)} {points}",
        bool(goal) and not missing,
        missing,
        sentence(run, Outcome(), bool(bench.exercise and bench.exercise.fixed)),
        QUERIES[run][1],
        THUMBNAILS[run].png(),
    )
