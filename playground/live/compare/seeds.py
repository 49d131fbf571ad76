"""One student's order for repeats over seeds, and its results so far."""

from itertools import chain

from playground.background.scheduler import Scheduler
from playground.background.worker import WorkerError
from playground.errors import InputError
from playground.live.common.wire import Json
from playground.live.compare.measures import MEASURES
from playground.live.compare.race import Race
from playground.live.compare.repeats import Repeat, repeats
from playground.live.compare.sign_test import verdict
from playground.runs.scores import Score


class SeedOrder:
    def __init__(self, race: Race, scheduler: Scheduler) -> None:
        self.rows, self.scheduler = repeats(race), scheduler
        self._scores: dict[Repeat, Score | None] = {}
        self._ordered = list(chain(*self.rows))

    def renew(self, student: object) -> None:
        cached = self.scheduler.finished(self._ordered)
        self._scores |= cached
        missing = [job for job in self._ordered if job not in self._scores]
        if len(missing) + len(cached) < len(self._ordered):
            self._ordered = missing  # a large table overflows the cache: order nothing twice
        if not missing:
            self.scheduler.withdraw(student)
            return
        try:
            self.scheduler.order(student, self._ordered)
        except WorkerError as failure:
            raise InputError(f"{failure} Try again.") from None

    def results(self, race: Race) -> Json:
        """No verdict comes early: stopping when the results look good would make it false."""
        measure = MEASURES[race.measure]
        done = [row for row in self.rows if all(job in self._scores for job in row)]
        scores = [[self._scores[job] for job in row] for row in done]
        is_whole = len(done) == len(self.rows)
        return {
            "values": [[score and measure.of(score) for score in row] for row in scores],
            "verdict": verdict(race.comparison, measure, scores) if is_whole else None,
        }
