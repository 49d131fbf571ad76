"""One hand-in: its scores from its weights, how it stands against an exercise, and its replay."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.exercise import CONTROLS, Exercise
from playground.files.fingerprint import OtherPointsError
from playground.files.links import Link, read_link
from playground.files.model_file import read_work
from playground.live.common.document import digest_of
from playground.runs.changes import Draw
from playground.runs.marking import broken_locks, shortfall
from playground.runs.run import Run
from playground.runs.scores import Score
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.describing import Description, described
from playground.teaching.hand_ins.replaying import replayed
from playground.teaching.worksheets import answers
from playground.teaching.worksheets.worksheet import (
    FORMAT,
    Worksheet,
    has_format,
    is_worksheet_link,
    read_worksheet,
    read_worksheet_link,
)

# From the best to the worst. A file that no exercise judges is only scored.
PASSED, SCORED, OTHER_POINTS, NOT_REPRODUCED, FAILED, OTHER_EXERCISE, UNREADABLE = RESULTS = (
    "passed",
    "scored",
    "passed on other points",
    "not reproduced",
    "failed",
    "other exercise",
    "unreadable",
)


@dataclass(frozen=True, slots=True)
class HandIn:
    name: str
    description: Description | None = None  # None, with the score: the file cannot be read
    score: Score | None = None
    problem: str = ""  # why it is unreadable, or not reproduced
    is_reproduced: bool | None = None  # None: it failed or is unreadable, so it needs no replay
    replay: str = ""  # how it was reproduced
    kept_locks: bool | None = None  # None: nothing is locked
    broken_locks: tuple[str, ...] = ()
    met_goal: bool | None = None  # None: there is no goal
    shortfall: str = ""
    other_points: tuple[str, ...] = ()  # what makes its points differ from the exercise's
    is_misfiled: bool = False  # it does not pass, and says that it belongs to another exercise
    digest: str = ""  # of the file
    duplicate_of: str = ""  # an earlier file with the same content

    @property
    def result(self) -> str:
        if self.is_reproduced is False:
            return NOT_REPRODUCED
        if self.is_misfiled:
            return OTHER_EXERCISE
        if self.problem:
            return UNREADABLE
        if self.kept_locks is None and self.met_goal is None:
            return SCORED
        if False in (self.kept_locks, self.met_goal):
            return FAILED
        return OTHER_POINTS if self.other_points else PASSED


def read_exercise(address: str) -> Link:
    """An address with no settings is the usual run to a browser, but here it is a slip."""
    if "=" not in address:
        raise InputError("That is not an exercise's link: it has no settings. Copy all of it.")
    link = read_link(address)
    return link.given or link


def read_assignment(address: str) -> Link | Worksheet:
    return read_worksheet_link(address) if is_worksheet_link(address) else read_exercise(address)


def read_assignment_file(content: bytes) -> Link | Worksheet:
    """The teacher's worksheet or model file, or a text file that holds the link."""
    text = content.decode("utf-8-sig", "replace").strip()
    if "=" in text and "\n" not in text and not text.startswith("{"):
        return read_assignment(text)
    if has_format(content, FORMAT):
        return read_worksheet(content)
    if given := read_work(content)[1]:
        return given
    raise InputError("This model file holds no exercise. Export it while the exercise is open.")


def check(
    submission: Submission, link: Link | None, budget: int = limits.REPLAY_WORK
) -> tuple[HandIn, Run | None]:
    """The run is there for a picture. It is large, so keep only the hand-in."""
    name = submission.name
    try:
        content = submission.read()
        if has_format(content, answers.FORMAT):
            raise InputError("It holds a whole worksheet. Give that worksheet's link or file.")
        run, claimed = read_work(content)  # the student's own word, so it can earn no pass
    except OtherPointsError as error:
        return HandIn(name, problem=str(error), is_reproduced=False), None
    except InputError as error:
        return HandIn(name, problem=str(error)), None
    except OSError as error:
        return HandIn(name, problem=f"{error.strerror}."), None

    unmarked = HandIn(name, described(run), run.score, digest=digest_of(content))
    hand_in = judged(unmarked, run, link) if link else unmarked
    if hand_in.result == FAILED:
        theirs, ours = _title(claimed), _title(link)
        if theirs and ours and theirs != ours:
            return replace(unmarked, is_misfiled=True, problem=f"It belongs to “{theirs}”."), run
        return hand_in, run
    goal = link.exercise.goal if link and link.exercise else None
    is_reproduced, sentence = replayed(run, goal, budget)
    if is_reproduced:
        return replace(hand_in, is_reproduced=True, replay=sentence), run
    return replace(hand_in, is_reproduced=False, problem=sentence), run


def earlier_twins(files: Sequence[str], keys: Sequence[str]) -> list[str]:
    """For each file, the first one before it that has the same key, or else nothing."""
    first = {key: index for index, key in reversed(list(enumerate(keys)))}
    return [files[first[key]] if key and first[key] < i else "" for i, key in enumerate(keys)]


def duplicates_noted(hand_ins: Sequence[HandIn]) -> list[HandIn]:
    twins = earlier_twins([each.name for each in hand_ins], [each.digest for each in hand_ins])
    return [replace(each, duplicate_of=twin) for each, twin in zip(hand_ins, twins, strict=True)]


def _title(link: Link | None) -> str:
    return link.exercise.title if link and link.exercise else ""


def judged(hand_in: HandIn, run: Run, link: Link) -> HandIn:
    """By the locks and the goal, with no replay."""
    exercise = link.exercise or Exercise()
    broken = broken_locks(
        exercise, link.experiment, link.changes, run.experiment, run.changes, run.step
    )
    short = shortfall(exercise.goal, run.experiment, run.score) if exercise.goal else None
    return replace(
        hand_in,
        kept_locks=not broken if exercise.fixed else None,
        broken_locks=tuple(broken),
        met_goal=not short if exercise.goal else None,
        shortfall=short or "",
        other_points=_other_points(run, link),
    )


def _other_points(run: Run, link: Link) -> tuple[str, ...]:
    """Locked or not, a score on other points says little about the exercise."""
    given, theirs = link.experiment, run.experiment
    differs = {name: not CONTROLS[name].is_kept(given, theirs) for name in ("data", "holdout")}
    strokes = [change.drawing for change in link.changes if isinstance(change, Draw)]
    drawings = (given.drawing.then(*strokes[:count]) for count in range(len(strokes) + 1))
    differs["drawing"] = run.problem.drawing.then() not in drawings
    return tuple(CONTROLS[name].label for name, is_other in differs.items() if is_other)
