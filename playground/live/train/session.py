"""One student's playground: from a request to its reply."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any

import numpy as np

from playground.background.scheduler import Scheduler
from playground.experiment import limits
from playground.experiment.data.generators import DATA_SETS
from playground.experiment.presets import preset
from playground.experiment.validation import validated
from playground.files.links import Link, read_link
from playground.files.model_file import read_work
from playground.files.tables.settings import suited_experiment
from playground.live.common.costs import footprint, is_heavy
from playground.live.common.frames import MOVING_SIDE, FrameOptions, Renderer
from playground.live.common.history import Place, Saved
from playground.live.common.pacing import Pace, Span
from playground.live.common.requests import Common, LoadPreset, OpenLink, OpenModel, Play
from playground.live.common.scene import (
    curve_rows,
    exercise,
    points,
    preset_name,
    scene,
    state,
)
from playground.live.common.session import SECONDS_PER_REQUEST, Session
from playground.live.common.wire import Json, PackedFrames, pack
from playground.live.train import requests
from playground.live.train.exports import exported
from playground.live.train.remarks import Remarks
from playground.live.train.requests import TrainRequest
from playground.live.train.saved_work import WorkStore
from playground.live.train.shared_frames import Batch, SharedFrames
from playground.live.train.sharing import address, query_if_it_fits, shared
from playground.live.train.upload import Upload
from playground.live.train.workbench import Workbench
from playground.runs.changes import Draw, Edit
from playground.runs.marking import shortfall
from playground.runs.run import STEP, Run

SECONDS_BETWEEN_REMARKS = 0.5
SURFACE_SECONDS_PER_FRAME = 0.0005  # at most; a class leaves each student less
MAPS_IN_A_CROWD = 12, 0  # cells along a unit's map: coarser, and only in every other frame


class TrainSession(Session):
    UNDO_LABELS = Session.UNDO_LABELS | {
        "new-weights": "new weights",
        "start-again": "starting again",
        "configure": "the change",
        "tune": "the change of training settings",
        "edit": "the change of a weight",
        "draw": "the stroke",
        "columns": "the table",
        "exercise": "the change of the exercise",
    }

    def __init__(
        self,
        address_for_others: Callable[[str], str | None],
        scheduler: Callable[[], Scheduler],
        shared_frames: SharedFrames,
    ) -> None:
        super().__init__()
        self.bench = Workbench(admit=lambda run: self.require_room(footprint(run)))
        self.renderer, self.scene_number = Renderer(self.run), 1
        self._address_for_others = address_for_others
        self._shared_frames = shared_frames
        self._store = WorkStore(self.document, self.experiments)
        self._upload: Upload | None = None
        self._replaying: Link | None = None
        self._drawing_sent = self.run.problem.drawing
        self._remarks, self._remarked_at = Remarks(self.bench, scheduler), 0.0
        self.begin()

    @property
    def run(self) -> Run:
        return self.bench.run

    @property
    def is_heavy(self) -> bool:
        return bool(self._upload) or is_heavy([self.run])

    @property
    def place(self) -> Place:
        return Place(self.run.step, self.run.end)

    @property
    def timeline(self) -> object:
        return self.run

    @property
    def title(self) -> str:
        data, task = self.run.experiment.data, self.bench.exercise
        if task and task.title:
            return task.title
        return "Your own table" if data.kind == "table" else DATA_SETS[data.name].label

    def work_footprint(self) -> int:
        return footprint(self.run) + (self._upload.footprint() if self._upload else 0)

    def go_to(self, place: Place, deadline: float) -> bool:
        run, (step, end) = self.run, map(int, place)
        if self.goal and not self._store.catch_up(run, end, deadline):
            return False
        if run.end > end:  # trained ahead of the screen, and never shown
            if not run.go_to(end, deadline):
                return False
            run.cut()
        return run.go_to(step, deadline)

    def write(self, sizes: dict[str, int], new_weights: bool) -> tuple[bytes, dict[int, str]]:
        work = self.bench.work
        return self._store.write(work, sizes), self._store.checkpoints(work.run, sizes, new_weights)

    def read(self, saved: Saved, place: Place) -> None:
        self._store.read(saved, int(place.end), self.bench.take_up)
        self.goal = place

    def adopt_checkpoints(self, saved: Saved) -> None:
        self._store.adopt(self.run, saved)

    def play(self, request: TrainRequest, pace: Pace) -> Json | PackedFrames:
        run = self.run
        if not self.go_to(self.asked_place(request), perf_counter() + SECONDS_PER_REQUEST):
            return {"again": 0}
        self.bench.require_unlocked(run.experiment, step=run.step + 1)
        if run.step < run.end:
            whole = self.entry(self.UNDO_LABELS["step"])
            run.cut()
            self.leave(whole)
        play, view, shared = request.command, request.view, self._shared_frames
        assert isinstance(play, Play)
        may_share = self.is_document_current and not self.is_heavy
        key = may_share and shared.key(self.renderer, self.bench.exercise, play, view, pace)
        if not key:
            return self._frames(play, view, pace, pace.spans(play))
        if taken := shared.take(key, run):
            return taken
        first_step, self._remarked_at = run.step, -math.inf  # each batch has its remarks
        spans = pace.shared_spans(first_step // (play.steps_per_frame or 1))
        reply = self._frames(play, view, pace, spans)
        frames = PackedFrames(pack(reply), len(reply["frames"]))
        if run.last_changed <= first_step:
            shared.offer(key, Batch(frames, run.stretch_since(first_step)))
        return frames

    def _frames(self, play: Play, view: FrameOptions, pace: Pace, spans: Iterable[Span]) -> Json:
        run, first_step = self.run, self.run.step
        frames: list[Json] = []
        is_heavy, deadline = self.is_heavy, perf_counter() + pace.turn_seconds
        until = min(play.until, self._last_step_that_counts(play))
        spare_seconds = min(pace.training_seconds, SURFACE_SECONDS_PER_FRAME)
        for span in spans:
            run.train(
                min(span.holds * (play.steps_per_frame or limits.STEPS), until - run.step),
                deadline=perf_counter() + pace.training_seconds,
                at_least=1 if is_heavy else span.holds,  # a crowd does not slow the usual speed
                stop_when_converged=play.stop_when_converged,
            )
            largest_map = MAPS_IN_A_CROWD[len(frames) % 2] if pace.is_crowded else MOVING_SIDE
            frame = self.renderer.frame(view, largest_map, spare_seconds)
            frames.append(self._with_goal(frame) | {"span": span.lasts})
            stopped = run.has_diverged or (play.stop_when_converged and run.has_converged)
            stopped = stopped or run.step >= until
            if stopped or run.last_changed > first_step or perf_counter() > deadline:
                break
        # A link's change has been made, so the controls and the points must be fetched anew.
        frames[-1] |= {"is_last": stopped, "is_changed": run.last_changed > first_step}
        if perf_counter() > self._remarked_at + SECONDS_BETWEEN_REMARKS:
            frames[-1]["remarks"] = self._remarks(view.tries_remedies)
            self._remarked_at = perf_counter()
        new_scores = run.curve[bisect_right(run.curve, first_step, key=STEP) :]
        return {"frames": frames, "more_curve": curve_rows(new_scores)}

    def _last_step_that_counts(self, play: Play) -> int:
        """Training stops once at a goal's last step, or the student would have to rewind to it."""
        task = self.bench.exercise
        last = task.goal.steps if task and task.goal and play.stop_when_converged else None
        return last if last and last > self.run.step else limits.STEPS

    def _with_goal(self, frame: Json) -> Json:
        task = self.bench.exercise
        if task and task.goal:
            frame["shortfall"] = shortfall(task.goal, self.run.experiment, self.run.score)
        return frame

    def still(self, request: TrainRequest) -> Json:
        run, bench = self.run, self.bench
        if (renderer := self.renderer.suited_to(run, request.view.pair)) is not self.renderer:
            self.renderer, self.scene_number = renderer, self.scene_number + 1
        about = {
            "preset": preset_name(bench.as_set_now()),
            "address": address(bench, request.view),
            "variants": query_if_it_fits(Link(bench.as_set_now())),
            "exercise": exercise(bench.exercise, run.experiment),
        }
        reply: Json = {
            "still": self._with_goal(self.renderer.frame(request.view))
            | {"remarks": self._remarks(request.view.tries_remedies)},
            "state": state(run) | about,
        }
        if request.scene != self.scene_number:
            reply["scene"] = scene(self.renderer) | {"number": self.scene_number}
        elif run.problem.drawing != self._drawing_sent:
            reply["points"] = points(self.renderer)
        self._drawing_sent = run.problem.drawing
        return reply | self._check_replay()

    def _check_replay(self) -> Json:
        link, run = self._replaying, self.run
        if (
            not link
            or link.reached is None
            or (run.step, run.experiment) != (link.step, link.experiment)
        ):
            return {}
        self._replaying = None
        if math.isclose(run.score.train_loss, link.reached, rel_tol=0.01):
            return {}
        return {
            "error": f"The link's author had a training loss of {link.reached:g} at this step, and "
            f"this run has {run.score.train_loss:.3g}. Computers round differently, and "
            "training can magnify that. A model file carries the exact weights."
        }

    def obey(self, command: Any) -> Json | None:
        bench, run = self.bench, self.run
        match command:
            case Common(kind="step"):
                bench.require_unlocked(run.experiment, step=run.step + 1)
                run.train(1)
            case Common(kind="reset"):
                bench.reset()
            case LoadPreset(name=name):
                bench.start(Run(preset(name)))
            case OpenModel(content=content):
                bench.open(*read_work(content))
            case OpenLink(content=content):
                bench.follow(link := read_link(content.decode(errors="replace")))
                self._replaying = link
                return {"replay_to": link.step}
            case requests.Simple(kind="new-weights"):
                bench.draw_new_weights()
            case requests.Simple(kind="start-again") if bench.work.given:
                bench.start_again(bench.work.given)
            case requests.Configure(patch=patch):
                bench.configure(patch)
            case requests.TuneTraining(patch=patch):
                bench.tune(patch)
            case requests.EditWeight():
                bench.change(validated(Edit, dict(command) | {"step": run.step}))
            case requests.DrawPoints(drawing=drawing):
                bench.change(Draw(step=run.step, drawing=drawing))
            case requests.SetExercise(exercise=task, keeps_start=keeps_start):
                bench.set_exercise(task, keeps_start)
            case requests.Share():
                return {"share": shared(bench, command, self._address_for_others)}
            case requests.Export(what=what):
                return {"file": np.frombuffer(exported(what, run, bench.work.given), np.uint8)}
            case requests.OpenTable(content=content):
                self._upload = None
                upload = Upload(content)
                self.require_room(footprint(run) + upload.footprint())
                self._upload = upload
                return self._choose(requests.Columns(kind="columns"))
            case requests.Columns():
                return self._choose(command)
            case requests.Simple(kind="forget-table"):
                self._upload = None
        return None

    def _choose(self, columns: requests.Columns) -> Json | None:
        if not self._upload:
            return {"needs_table": True}  # the page sends it again
        if not columns.use:
            return {"table": self._upload.preview(columns)}
        self.bench.start(Run(suited_experiment(self._upload.reading(columns).data)))
        self._upload = None
        return None
