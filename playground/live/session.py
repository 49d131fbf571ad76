"""One student's playground: from a request to its reply."""

import math
from bisect import bisect_right
from time import perf_counter

import numpy as np

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.presets import preset
from playground.experiment.table_settings import suited_experiment
from playground.experiment.validation import validated
from playground.files.curves import write_curves
from playground.files.links import Link, read_link
from playground.files.model_file import read_run, write_run
from playground.live import requests
from playground.live.camera import MOVING_SIDE, Camera
from playground.live.history import Work, footprint
from playground.live.pacing import Pace
from playground.live.plane import BLOCK
from playground.live.requests import Request
from playground.live.scene import curve_rows, exercise, points, preset_name, remarks, scene, state
from playground.live.sharing import address, query_if_it_fits, shared
from playground.live.upload import Upload
from playground.live.wire import Json
from playground.live.workbench import Workbench
from playground.runs.changes import Draw, Edit
from playground.runs.marking import shortfall
from playground.runs.run import STEP, Run

SECONDS_PER_REQUEST = 0.05
SECONDS_BETWEEN_REMARKS = 0.5
MAPS_IN_A_CROWD = 12, 0  # cells along a unit's map: coarser, and only in every other frame
HEAVY = 5_000_000  # parameters × points, past which one frame takes about a millisecond


class Session:
    def __init__(self) -> None:
        self.bench = Workbench()
        self.camera, self.scene_number = Camera(self.run), 1
        self._upload: Upload | None = None
        self._replaying: Link | None = None
        self._drawing_sent = self.run.problem.drawing
        self._remarked_at = 0.0

    @property
    def run(self) -> Run:
        return self.bench.run

    @property
    def is_heavy(self) -> bool:
        """May a single step, frame or command take long enough to hold up other students?"""
        problem = self.run.problem
        work = problem.network.w.size * max(len(problem.targets), BLOCK)
        optimizers = {self.run.trainer.settings.optimizer} | self.run.planned_optimizers
        return work > HEAVY or bool(self._upload or optimizers & limits.SECOND_ORDER.keys())

    def footprint(self) -> int:
        pictures = 8 * BLOCK * self.run.problem.units
        upload = self._upload.footprint() if self._upload else 0
        return footprint(self.run) + pictures + upload + self.bench.history.footprint()

    def answer(self, request: Request, pace: Pace) -> Json:
        deadline, command = perf_counter() + SECONDS_PER_REQUEST, request.command
        # After a lost reply, the page's step may belong to a run that is no longer this one.
        if request.step is not None and request.scene in (None, self.scene_number):
            if not self.run.go_to(request.step, deadline):
                return {"again": 0}
            if request.cut:
                self.run.cut()
        try:
            if isinstance(command, requests.Play):
                return self._play(command, request.view, pace)
            if isinstance(command, requests.Export):
                write = write_run if command.what == "model" else write_curves
                return {"file": np.frombuffer(write(self.run), np.uint8)}
            outcome = self._obey(request)
        except InputError as refusal:
            outcome = {"error": str(refusal)}
        return self._still(request) | (outcome or {})

    def _play(self, play: requests.Play, view: requests.View, pace: Pace) -> Json:
        run, first_step = self.run, self.run.step
        frames: list[Json] = []
        self.bench.require_unlocked(run.experiment, step=first_step + 1)
        is_heavy, deadline = self.is_heavy, perf_counter() + pace.turn_seconds
        until = min(play.until, self._last_step_that_counts(play))
        for span in pace.spans(play):
            run.train(
                min(span.holds * (play.steps_per_frame or limits.STEPS), until - run.step),
                deadline=perf_counter() + pace.training_seconds,
                at_least=1 if is_heavy else span.holds,  # a crowd does not slow the usual speed
                stop_when_converged=play.stop_when_converged,
            )
            largest_map = MAPS_IN_A_CROWD[len(frames) % 2] if pace.is_crowded else MOVING_SIDE
            frames.append(self._frame(view, largest_map) | {"span": span.lasts})
            stopped = run.has_diverged or (play.stop_when_converged and run.has_converged)
            stopped = stopped or run.step >= until
            if stopped or run.last_changed > first_step or perf_counter() > deadline:
                break
        # A link's change has been made, so the controls and the points must be fetched anew.
        frames[-1] |= {"is_last": stopped, "is_changed": run.last_changed > first_step}
        if perf_counter() > self._remarked_at + SECONDS_BETWEEN_REMARKS:
            frames[-1]["remarks"], self._remarked_at = remarks(run), perf_counter()
        new_scores = run.curve[bisect_right(run.curve, first_step, key=STEP) :]
        return {"frames": frames, "more_curve": curve_rows(new_scores)}

    def _last_step_that_counts(self, play: requests.Play) -> int:
        """Training stops once at a goal's last step, or the student would have to rewind to it."""
        task = self.bench.exercise
        last = task.goal.steps if task and task.goal and play.stop_when_converged else None
        return last if last and last > self.run.step else limits.STEPS

    def _frame(self, view: requests.View, largest_map: int = MOVING_SIDE) -> Json:
        frame, task = self.camera.frame(view, largest_map), self.bench.exercise
        if task and task.goal:
            frame["shortfall"] = shortfall(task.goal, self.run.experiment, self.run.score)
        return frame

    def _still(self, request: Request) -> Json:
        run, bench = self.run, self.bench
        if self.camera.run is not run:
            self.camera, self.scene_number = Camera(run), self.scene_number + 1
        about = {
            "preset": preset_name(bench.as_set_now()),
            "address": address(bench),
            "variants": query_if_it_fits(Link(bench.as_set_now())),
            "exercise": exercise(bench.exercise, run.experiment),
        }
        reply: Json = {
            "still": self._frame(request.view) | {"remarks": remarks(run)},
            "state": state(run) | bench.history.offers() | about,
        }
        if request.scene != self.scene_number or request.command.kind == "hello":
            reply["scene"] = scene(self.camera) | {"number": self.scene_number}
        elif run.problem.drawing != self._drawing_sent:
            reply["points"] = points(self.camera)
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
            f"this run has {run.score.train_loss:.3g}. The link was edited, or the two servers "
            "round differently. A model file carries the exact weights."
        }

    def _obey(self, request: Request) -> Json | None:
        bench, run = self.bench, self.run
        match request.command:
            case requests.Simple(kind="step"):
                bench.require_unlocked(run.experiment, step=run.step + 1)
                run.train(1)
            case requests.Simple(kind="reset"):
                bench.reset()
            case requests.Simple(kind="new-weights"):
                bench.draw_new_weights()
            case requests.Simple(kind="undo"):
                bench.undo()
            case requests.Simple(kind="redo"):
                bench.redo()
            case requests.Simple(kind="start-again") if bench.work.given:
                bench.follow(bench.work.given)
            case requests.Simple(kind="forget-table"):
                self._upload = None
            case requests.Configure(patch=patch, label=label, sliding=sliding):
                bench.configure(patch, label, sliding)
            case requests.Retune(patch=patch):
                bench.tune(patch)
            case requests.SetWeight() as edit:
                bench.change(validated(Edit, dict(edit) | {"step": run.step}))
            case requests.Stroke(drawing=drawing, is_new=is_new):
                (bench.begin_stroke if is_new else bench.change)(
                    Draw(step=run.step, drawing=drawing)
                )
            case requests.LoadPreset(name=name):
                bench.start(Run(preset(name)), "the preset")
            case requests.SetExercise(exercise=task):
                bench.set_exercise(task)
            case requests.Share() as share:
                return {"share": shared(bench, share)}
            case requests.Open() as opening:
                return self._open(opening)
            case requests.Columns() as columns:
                return self._choose(columns)
        return None

    def _open(self, opening: requests.Open) -> Json | None:
        bench, content, lost_at = self.bench, opening.content, opening.lost_at
        if opening.what == "table":
            self._upload = Upload(content)
            return self._choose(requests.Columns(kind="columns"))
        if opening.what == "link":
            link = read_link(content.decode(errors="replace"))
            if lost_at is not None:
                bench.catch_up_with(link)
                return {"replay_to": lost_at}
            bench.follow(link)
            self._replaying = link
            return {"replay_to": link.step}
        if lost_at is None:
            bench.start(read_run(content), "opening the file")
        else:
            bench.work = Work(read_run(content))
        return None

    def _choose(self, columns: requests.Columns) -> Json | None:
        if not self._upload:
            raise InputError("The server no longer has the table. Choose the file again.")
        if not columns.use:
            return {"table": self._upload.preview(columns)}
        self.bench.start(Run(suited_experiment(self._upload.reading(columns).data)), "the table")
        self._upload = None
        return None
