"""Diagnosis by trying: train the usual remedies from the start, and report the first that works."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.amending import amended
from playground.experiment.exercise import CONTROLS, Exercise, widths
from playground.experiment.spec import Experiment
from playground.runs.convergence import PATIENCE, PATIENCE_WITH_A_POOR_FIT
from playground.runs.diagnosis import GOOD_FIT, Finding, diagnose, find_cause, is_stuck
from playground.runs.remedies import NEW_WEIGHTS, SEVERAL, Patch, Remedy, remedies
from playground.runs.run import Run
from playground.wording import counted

TRIES = 4
STEPS, SECOND_ORDER_STEPS = 2_000, 100  # of one try, at most
LOOKS = 20  # at the score, in one try
HELD_OUT_FIT, HELD_OUT_GAIN = 0.9, 0.03  # or a remedy has only learned the noise by heart
CLEAR_GAIN = 0.1  # for which a remedy is named though it falls short, as on noisy data
# Work is counted in products and not timed, so that every machine gives the same answer.
MOST_WORK, WORK_PER_LAYER = 6e9, 30_000


def diagnose_by_trying(run: Run) -> str | None:
    """The sentence that the page shows once its trials have ended."""
    if not has_stalled(run):
        return diagnose(run)
    return sentence(run, Trials.of(run).run())


def has_stalled(run: Run) -> bool:
    """Short of a good fit, with little hope that more steps will get there."""
    if run.has_diverged or run.score.train_fit >= GOOD_FIT:
        return run.has_diverged
    waited = run.step - run.last_changed
    has_verdict = run.converged is not None and run.last_changed < run.converged.step <= run.step
    return (
        has_verdict or waited >= PATIENCE_WITH_A_POOR_FIT or (waited >= PATIENCE and is_stuck(run))
    )


class Outcome(NamedTuple):
    remedy: Remedy | None = None  # its patch has a seed with which it worked
    solved: int = 0  # of TRIES
    reached: float = 0  # the remedy's fit, if it solved none
    fits_at: int | None = None  # a step at which the run has a good fit with no remedy
    tried: int = 0  # remedies
    has_tried_all: bool = False


@dataclass(frozen=True, slots=True)
class Trials:
    """A job for the background worker. It does not depend on the step, so a class shares it."""

    experiment: Experiment = field(compare=False)  # with the settings that are in force now
    digest: bytes  # stands for the experiment, whose table would be slow to hash again and again
    was_changed: bool  # on the way, so that its experiment alone gives another run
    exercise: Exercise | None

    @classmethod
    def of(cls, run: Run, exercise: Exercise | None = None) -> Trials:
        now = {"training": run.training, "drawing": run.problem.drawing}
        experiment = run.experiment.model_copy(update=now)
        digest = hashlib.sha256(experiment.model_dump_json().encode()).digest()
        return cls(experiment, digest, bool(run.changes_so_far()), exercise)

    def run(self) -> Outcome:
        return Search(self).outcome()


class OutOfWorkError(Exception):
    pass


class Search:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.given = trials, trials.experiment
        self.work_left, self.held_out_needed = MOST_WORK, HELD_OUT_FIT

    def outcome(self) -> Outcome:
        as_it_is = Run(self.given)
        if _work_of_a_step(as_it_is) * _steps_of_a_try(as_it_is) > MOST_WORK / 2:
            return Outcome()  # too little would be left for the remedies
        self._train(as_it_is, gives_up=False)
        has_sound_settings = self._is_good(as_it_is)
        if has_sound_settings and not self.trials.was_changed:
            return Outcome(fits_at=as_it_is.step)
        if as_it_is.score.train_fit < GOOD_FIT:
            gained = min(_fit(as_it_is) + HELD_OUT_GAIN, GOOD_FIT)
            self.held_out_needed = max(HELD_OUT_FIT, gained)
        in_order = _likeliest_first(remedies(self.given), find_cause(as_it_is))
        if has_sound_settings:
            astray = NEW_WEIGHTS._replace(cause="The changes on the way have led it astray")
            in_order = [astray, *(remedy for remedy in in_order if remedy is not NEW_WEIGHTS)]
        return self._best_of(filter(self._is_allowed, in_order), _fit(as_it_is))

    def _best_of(self, allowed: Iterable[Remedy], fit_as_it_is: float) -> Outcome:
        """The first that solves it, or else the one that gains most, if that is much."""
        best, to_beat, tried = Outcome(), max(fit_as_it_is, 0) + CLEAR_GAIN, 0
        try:
            for remedy in allowed:
                tries, tried = self._tries(remedy), tried + 1
                solving = [patch for patch, run in tries if self._is_good(run)]
                patch, first = tries[0]
                if len(solving) > best.solved:
                    best = Outcome(remedy._replace(patch=solving[0]), len(solving))
                elif not best.solved and _fit(first) > to_beat:
                    best = Outcome(remedy._replace(patch=patch), reached=_fit(first))
                    to_beat = _fit(first) + HELD_OUT_GAIN
                # New weights change so little that half of the tries are enough for them.
                if len(solving) >= (TRIES - 1 if remedy.patch else TRIES // 2):
                    break
        except OutOfWorkError:
            return best._replace(tried=tried)
        return best._replace(tried=tried, has_tried_all=True)

    def _patches(self, remedy: Remedy) -> list[Patch]:
        """One for each try. A change of settings begins with the student's own seed."""
        first = self.given.seed + (not remedy.patch)
        return [remedy.patch | {"seed": (first + i) % 2**32} for i in range(TRIES)]

    def _is_allowed(self, remedy: Remedy) -> bool:
        """By the limits, and by the exercise's locks and goal."""
        given, exercise = self.given, self.trials.exercise or Exercise()
        try:
            changed = Run(amended(given, self._patches(remedy)[0])).experiment
        except InputError:
            return False
        if goal := exercise.goal:
            for most, before, after in (
                (goal.units, sum(widths(given)), sum(widths(changed))),
                (goal.features, len(given.features), len(changed.features)),
            ):
                if most is not None and after > max(most, before):
                    return False
        return all(CONTROLS[name].is_kept(given, changed) for name in exercise.fixed)

    def _tries(self, remedy: Remedy) -> list[tuple[Patch, Run]]:
        """A change of settings must work at its first try, and new weights at one of two."""
        tries: list[tuple[Patch, Run]] = []
        for patch in self._patches(remedy):
            self._train(run := Run(amended(self.given, patch)))
            tries.append((patch, run))
            has_had_its_chance = bool(remedy.patch) or len(tries) > 1
            if has_had_its_chance and not any(self._is_good(run) for _, run in tries):
                break
        return tries

    def _is_good(self, run: Run) -> bool:
        return run.score.train_fit >= GOOD_FIT and _fit(run) >= self.held_out_needed

    def _train(self, run: Run, gives_up: bool = True) -> None:
        """As the page would, until it stops or fits well."""
        steps = _steps_of_a_try(run)
        good_scores = 0  # in a row: a high rate may hit on a good fit, and leave it again
        while run.step < steps and good_scores < 2 and not (run.has_converged or run.has_diverged):
            self.work_left -= _work_of_a_step(run) * steps / LOOKS
            if self.work_left < 0:
                raise OutOfWorkError
            run.train(steps // LOOKS, stop_when_converged=True)
            good_scores = good_scores + 1 if self._is_good(run) else 0
            if gives_up and run.step >= PATIENCE and is_stuck(run):
                break


def _likeliest_first(usual: Iterable[Remedy], finding: Finding | None) -> list[Remedy]:
    return sorted(usual, key=lambda remedy: not (finding and finding.is_borne_out_by(remedy.name)))


def _fit(run: Run) -> float:
    """On the held-out points, if there are any."""
    if run.has_diverged:
        return -math.inf
    return run.score.train_fit if run.score.holdout_fit is None else run.score.holdout_fit


def _is_second_order(run: Run) -> bool:
    return run.training.optimizer in limits.SECOND_ORDER


def _steps_of_a_try(run: Run) -> int:
    return SECOND_ORDER_STEPS if _is_second_order(run) else STEPS


def _work_of_a_step(run: Run) -> float:
    problem, network = run.problem, run.problem.network
    points = run.trainer.batch_size + len(problem.targets) / 10  # all are scored now and then
    products = network.w.size + 10 * problem.units  # an activation costs about ten
    work = products * points + WORK_PER_LAYER * len(network.layers)
    return work * network.w.size / 4 if _is_second_order(run) else work


def sentence(run: Run, outcome: Outcome, has_locks: bool = False) -> str | None:
    finding = find_cause(run)
    if outcome.fits_at:
        return _with_no_remedy(run, finding, outcome.fits_at)
    tried = counted(outcome.tried, "unlocked change" if has_locks else "usual change")
    remedy = outcome.remedy
    if remedy and outcome.solved:
        is_borne_out = finding and (remedy.name == SEVERAL or finding.is_borne_out_by(remedy.name))
        cause = finding.cause if finding and is_borne_out else remedy.cause
        return f"{cause}. {remedy.words} solved it in {outcome.solved} of {TRIES} tries."
    # A finding's advice is a guess, and may name a control that is locked.
    seen = finding and (f"{finding.cause}." if has_locks or remedy else finding.sentence)
    if not outcome.tried:
        return seen
    parts = [seen, f"Of {tried} tried, none gave a good fit."]
    if remedy:
        parts.append(f"{remedy.words} reached {_fit_in_words(run, outcome.reached)}.")
    elif outcome.has_tried_all and not has_locks:
        parts.append("The data may be too noisy, or need a far larger network.")
    return " ".join(filter(None, parts))


def _fit_in_words(run: Run, fit: float) -> str:
    points = "training" if run.score.holdout_fit is None else "held-out"
    if run.problem.points.classes:
        return f"{math.floor(100 * fit)}% {points} accuracy"
    return f"a {points} R² of {math.floor(100 * fit) / 100:.2f}"


def _with_no_remedy(run: Run, finding: Finding | None, fits_at: int) -> str:
    if fits_at > run.step:
        return f"This is only a plateau: trained on, the run has a good fit by step {fits_at:,}."
    cause = finding.cause if finding else "The fit has got worse"
    return f"{cause}. The run had a good fit at step {fits_at:,}: rewind to it."
