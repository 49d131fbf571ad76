"""One student's Compare page: from a request to its reply."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from playground.background.scheduler import Scheduler
from playground.comparison.links import read_base, read_options
from playground.comparison.luck import spread
from playground.comparison.measures import MEASURES
from playground.comparison.race import Race
from playground.comparison.spec import MOST_STEPS, Comparison, Options
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment
from playground.files.model_file import read_run, write_run
from playground.live.compare import requests
from playground.live.compare.pictures import Gallery, curve_rows
from playground.live.compare.requests import CompareRequest
from playground.live.compare.seeds import SeedOrder
from playground.live.history import footprint
from playground.live.pacing import Pace
from playground.live.plane import BLOCK
from playground.live.requests import LoadPreset, Play
from playground.live.scene import preset_name
from playground.live.session import HEAVY, SECONDS_PER_REQUEST
from playground.live.wire import Json

# A frame here costs as much as several of the playground's. So on a busy server a turn ends on the
# clock, after about as long as one of the playground's, and a frame keeps its steps.
SHORTEST_TURN, LEAST_SECONDS_PER_FRAME = 0.006, 0.002


class CompareSession:
    race: Race

    def __init__(self, scheduler: Callable[[], Scheduler]) -> None:
        self._scheduler, self.scene_number = scheduler, 0
        self._own_base: Experiment | None = None  # kept while the student tries a preset
        self._linked_data: object = None
        self._order: SeedOrder | None = None
        self._start(Race(Comparison(preset(), Options())))

    @property
    def is_heavy(self) -> bool:
        """May a single step or frame take long enough to hold up other students?"""
        lanes = self.race.lanes
        parameters = sum(lane.problem.network.w.size for lane in lanes)
        return parameters * max(len(lanes[0].problem.targets), BLOCK) > HEAVY or any(
            lane.training.optimizer in limits.SECOND_ORDER for lane in lanes
        )

    def footprint(self) -> int:
        return sum(footprint(lane) + 8 * BLOCK * lane.problem.units for lane in self.race.lanes)

    def answer(self, request: CompareRequest, pace: Pace) -> Json:
        command, deadline = request.command, perf_counter() + SECONDS_PER_REQUEST
        if isinstance(command, Play):
            return self._play(command, request.at, pace)
        at, lanes, error = request.at, self.race.lanes, {}
        try:
            if isinstance(command, requests.Seeds):
                return self._repeat(command.stop)
            self._obey(command)
        except InputError as refusal:
            error = {"error": str(refusal)}
        if self.race.lanes is not lanes:
            at = 0
        if command.kind == "step":
            at = self._one_step_after(at)
        if not self.race.reach(at, deadline):
            return {"again": 0}
        if isinstance(command, requests.Export):
            lane = lanes[min(command.variant, len(lanes) - 1)]
            return {"file": np.frombuffer(write_run(lane), np.uint8)}
        return self._still(request, at) | error

    def _one_step_after(self, at: float) -> float:
        if not self.race.is_by_time:
            return at + 1
        return at + min(lane.stopwatch.seconds_per_step or 1e-9 for lane in self.race.lanes)

    def _play(self, play: Play, at: float, pace: Pace) -> Json:
        race, seconds = self.race, max(pace.training_seconds, LEAST_SECONDS_PER_FRAME)
        deadline = perf_counter() + max(pace.turn_seconds, SHORTEST_TURN)
        frames: list[Json] = []
        for span in pace.spans(play):
            at = race.after(at, span.holds * (play.steps_per_frame or MOST_STEPS), seconds)
            if not race.reach(at, deadline):
                break  # the lanes that got there will wait for the others
            frames.append(self.gallery.frame(race, at) | {"span": span.lasts})
            if not race.running or perf_counter() > deadline:
                break
        if not frames:
            return {"again": 0}
        return {"frames": frames, "curves": self._curves_after(self._sent)}

    def _curves_after(self, steps: list[int]) -> list[object]:
        lanes = self.race.lanes
        self._sent = [lane.curve[-1].step for lane in lanes]
        return list(map(curve_rows, lanes, steps))

    def _still(self, request: CompareRequest, at: float) -> Json:
        race = self.race
        reply: Json = {
            "still": self.gallery.frame(race, at, sharp=True),
            "curves": self._curves_after([-1] * len(race.lanes)),
            "seeds": self._order and self._order.results(race),
        }
        if race.comparison.options.vary == "seed" and not race.running:
            scores = [lane.score for lane in race.lanes]
            reply["still"]["remark"] = spread(race.comparison, MEASURES[race.measure], scores)
        if request.scene != self.scene_number:
            mine = {"number": self.scene_number, "has_own_base": self._own_base is not None}
            # An address ends up in histories and logs, so a table from a file stays out of it.
            data = race.comparison.base.data
            is_private = data.kind == "table" and data != self._linked_data
            reply["scene"] = self.gallery.scene(race, is_private) | mine
        return reply

    def _obey(self, command: object) -> None:
        comparison = self.race.comparison
        match command:
            case requests.Simple(kind="reset"):
                self._start(Race(comparison), self._order)
            case requests.Simple(kind="own-base") if self._own_base:
                self._rebase(self._own_base)
            case LoadPreset(name=name):
                self._rebase(preset(name))
            case requests.Load(what="model", content=content):
                self._rebase(read_run(content).experiment)
            case requests.Load(content=content):
                self._follow(content.decode(errors="replace"))
            case requests.Change(patch=patch):
                self._change(comparison.changed(patch))

    def _follow(self, query: str) -> None:
        """A link whose variants cannot be read still gives its experiment."""
        base = read_base(query)
        self._linked_data = base.data
        try:
            self._start(Race(Comparison(base, read_options(query))))
        except InputError as refusal:
            self._rebase(base)
            raise InputError(f"{refusal} The link's variants were left out.") from None

    def _rebase(self, base: Experiment) -> None:
        """Go on varying the same setting, with values that suit, if this experiment has it."""
        options = self.race.comparison.options.model_copy(update={"values": ()})
        try:
            self._start(Race(Comparison(base, options)))
        except InputError:
            self._start(Race(Comparison(base, Options())))

    def _change(self, new: Comparison) -> None:
        old = self.race.comparison
        if new.options == old.options:
            return
        if new.variants != old.variants:
            self._start(Race(new))
            return
        if (new.options.steps, new.options.seeds) != (old.options.steps, old.options.seeds):
            self._order = None
        self.race = Race(new, self.race.lanes)
        self.scene_number += 1

    def _start(self, race: Race, order: SeedOrder | None = None) -> None:
        self.race, self.gallery, self._order = race, Gallery(race.lanes), order
        self._sent = [0] * len(race.lanes)  # the last step of each curve that the page has
        self.scene_number += 1
        if not preset_name(race.comparison.base):
            self._own_base = race.comparison.base

    def _repeat(self, stop: bool) -> Json:
        if stop:
            self._scheduler().withdraw(id(self))
            return {}
        self._order = self._order or SeedOrder(self.race, self._scheduler())
        self._order.renew(id(self))
        return {"seeds": self._order.results(self.race)}
