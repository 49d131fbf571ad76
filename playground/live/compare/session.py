"""One student's Compare page: from a request to its reply."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from playground.background.scheduler import Scheduler
from playground.errors import InputError
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment
from playground.experiment.validation import Record, validated
from playground.files.documents import parse_json
from playground.files.model_file import read_run, write_run
from playground.live.common.costs import bare_footprint, is_heavy
from playground.live.common.history import Place, Saved
from playground.live.common.pacing import Pace
from playground.live.common.requests import Common, LoadPreset, OpenLink, OpenModel, Play
from playground.live.common.saving import SavedExperiment
from playground.live.common.scene import preset_name
from playground.live.common.session import Session
from playground.live.common.wire import Json
from playground.live.compare import requests
from playground.live.compare.captions import summary
from playground.live.compare.links import read_base, read_options
from playground.live.compare.measures import MEASURES
from playground.live.compare.pictures import Gallery, address, curve_rows
from playground.live.compare.race import Race
from playground.live.compare.requests import CompareRequest
from playground.live.compare.seeds import SeedOrder
from playground.live.compare.sign_test import spread
from playground.live.compare.spec import MOST_STEPS, Comparison, Options

# A frame here costs as much as several of the playground's. So on a busy server a turn ends on the
# clock, after about as long as one of the playground's, and a frame keeps its steps.
SHORTEST_TURN, LEAST_SECONDS_PER_FRAME = 0.006, 0.002


class SavedComparison(Record):
    """As a part of the tab's document, version 1."""

    base: SavedExperiment
    options: Options
    own_base: SavedExperiment | None
    has_linked_table: bool


class CompareSession(Session):
    race: Race
    _order: SeedOrder | None
    UNDO_LABELS = Session.UNDO_LABELS | {
        "own-base": "the change of experiment",
        "options": "the change",
    }

    def __init__(self, scheduler: Callable[[], Scheduler]) -> None:
        super().__init__()
        self._scheduler, self.scene_number = scheduler, 0
        self._own_base: Experiment | None = None  # kept while the student tries a preset
        self._has_linked_table = False  # if so, the address may hold the table too
        self._show(Race(Comparison(preset(), Options())))
        self.begin()

    @property
    def is_heavy(self) -> bool:
        return is_heavy(self.race.lanes)

    @property
    def place(self) -> Place:
        return Place(self._at, self._at)

    @property
    def timeline(self) -> object:
        return self.race.lanes

    @property
    def title(self) -> str:
        return summary(self.race.comparison)

    def work_footprint(self) -> int:
        return sum(map(bare_footprint, self.race.lanes))

    def go_to(self, place: Place, deadline: float) -> bool:
        self._at = place.at
        return self.race.reach(place.at, deadline)

    def write(self, sizes: dict[str, int], new_weights: bool) -> tuple[bytes, dict[int, str]]:
        """With no checkpoints: the compute time of each step can only be measured anew."""
        comparison = self.race.comparison
        saved = SavedComparison(
            base=self.experiments.write(comparison.base, sizes),
            options=comparison.options,
            own_base=self.experiments.write(self._own_base, sizes) if self._own_base else None,
            has_linked_table=self._has_linked_table,
        )
        return saved.model_dump_json().encode(), {}

    def read(self, saved: Saved, place: Place) -> None:
        work = validated(SavedComparison, parse_json(self.document.read(saved.work)))
        own_base = self.experiments.read(work.own_base) if work.own_base else None
        self._change(Comparison(self.experiments.read(work.base), work.options))
        self._own_base, self._has_linked_table, self.goal = own_base, work.has_linked_table, place
        self.scene_number += 1

    def _one_step_after(self, at: float) -> float:
        if not self.race.is_by_time:
            return at + 1
        return at + min(lane.stopwatch.seconds_per_step or 1e-9 for lane in self.race.lanes)

    def play(self, request: CompareRequest, pace: Pace) -> Json:
        play, at = request.command, self.asked_place(request).at
        assert isinstance(play, Play)
        race, seconds = self.race, max(pace.training_seconds, LEAST_SECONDS_PER_FRAME)
        deadline = perf_counter() + max(pace.turn_seconds, SHORTEST_TURN)
        frames: list[Json] = []
        for span in pace.spans(play):
            at = race.after(at, span.holds * (play.steps_per_frame or MOST_STEPS), seconds)
            if not race.reach(at, deadline):
                break  # the lanes that got there will wait for the others
            self._at = at
            frames.append(self.gallery.frame(race, at) | {"span": span.lasts})
            if not race.running or perf_counter() > deadline:
                break
        if not frames:
            return {"again": 0}
        return {"frames": frames, "curves": self._curves_after(self._sent)}

    def _curves_after(self, steps: list[int]) -> list[object]:
        lanes = self.race.lanes
        self._sent = [lane.curve[-1].step for lane in lanes]
        return list(map(curve_rows, lanes, steps, strict=True))

    def still(self, request: CompareRequest) -> Json:
        race = self.race
        reply: Json = {
            "still": self.gallery.frame(race, self._at, sharp=True),
            "curves": self._curves_after([-1] * len(race.lanes)),
            "seeds": self._order and self._order.results(race),
            "state": {"address": address(race.comparison, self._has_linked_table)},
        }
        if race.comparison.options.vary == "seed" and not race.running:
            scores = [lane.score for lane in race.lanes]
            reply["still"]["remark"] = spread(race.comparison, MEASURES[race.measure], scores)
        if request.scene != self.scene_number:
            mine = {"number": self.scene_number, "has_own_base": self._own_base is not None}
            reply["scene"] = self.gallery.scene(race) | mine
        return reply

    def obey(self, command: Any) -> Json | None:
        comparison, lanes = self.race.comparison, self.race.lanes
        match command:
            case Common(kind="step"):
                self.goal = Place(at := self._one_step_after(self._at), at)
            case Common(kind="reset"):
                self._start(Race(comparison), self._order)
            case LoadPreset(name=name):
                self._rebase(preset(name))
            case OpenModel(content=content):
                self._rebase(read_run(content).experiment)
                self._has_linked_table = False
            case OpenLink(content=content):
                self._follow(content.decode(errors="replace"))
            case requests.UseOwnBase() if self._own_base:
                self._rebase(self._own_base)
            case requests.SetOptions(patch=patch, then_at=then_at):
                self._change(comparison.changed(patch))
                if self.race.lanes is lanes:
                    self.goal = Place(self._at if then_at is None else then_at, self._at)
            case requests.Seeds(stop=stop):
                return self._repeat(stop)
            case requests.Export(variant=variant):
                lane = lanes[min(variant, len(lanes) - 1)]
                return {"file": np.frombuffer(write_run(lane), np.uint8)}
        return None

    def _follow(self, query: str) -> None:
        """A link whose variants cannot be read still gives its experiment."""
        base = read_base(query)
        try:
            self._start(Race(Comparison(base, read_options(query))))
        except InputError as refusal:
            self._rebase(base)
            raise InputError(f"{refusal} The link's variants were left out.") from None
        finally:
            if self.race.comparison.base is base and not preset_name(base):
                self._has_linked_table = True

    def _rebase(self, base: Experiment) -> None:
        """Go on varying the same setting, with values that suit, if this experiment has it."""
        options = self.race.comparison.options.model_copy(update={"values": ()})
        try:
            self._start(Race(Comparison(base, options)))
        except InputError:
            self._start(Race(Comparison(base, Options())))

    def _change(self, new: Comparison) -> None:
        old = self.race.comparison
        if (new.base, new.variants) != (old.base, old.variants):
            self._start(Race(new))
        elif new.options != old.options:
            if (new.options.steps, new.options.seeds) != (old.options.steps, old.options.seeds):
                self._order = None
            self.race = Race(new, self.race.lanes)
            self.scene_number += 1

    def _start(self, race: Race, order: SeedOrder | None = None) -> None:
        self.require_room(sum(map(bare_footprint, race.lanes)))
        self._show(race, order)

    def _show(self, race: Race, order: SeedOrder | None = None) -> None:
        self.race, self.gallery, self._order, self._at = race, Gallery(race.lanes), order, 0.0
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
