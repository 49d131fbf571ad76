"""One student's playground: a run, and the commands that change it."""

import secrets
from bisect import bisect_right
from time import perf_counter

import numpy as np

from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.amending import amended, retuned
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment, Training
from playground.experiment.validation import validated
from playground.files.curves import write_curves
from playground.files.model_file import read_run, write_run
from playground.live import requests
from playground.live.camera import Camera
from playground.live.history import History, footprint
from playground.live.plane import BLOCK
from playground.live.requests import Request
from playground.live.scene import curve_rows, preset_name, remarks, scene, state
from playground.live.wire import Json
from playground.runs.changes import Edit, Tune
from playground.runs.run import STEP, Run

SECONDS_PER_REQUEST = 0.05
SECONDS_BETWEEN_REMARKS = 0.5
HEAVY = 5_000_000  # parameters × points, past which one frame takes about a millisecond


class Session:
    def __init__(self) -> None:
        self.history = History()
        self.scene_number = 0
        self._remarked_at = 0.0
        self._show(Run(preset()))

    @property
    def is_heavy(self) -> bool:
        """May a single step or frame take long enough to hold up other students?"""
        problem = self.run.problem
        work = problem.network.w.size * max(len(problem.targets), BLOCK)
        return work > HEAVY or self._has_second_order_steps

    @property
    def _has_second_order_steps(self) -> bool:
        return self.run.trainer.settings.optimizer in limits.SECOND_ORDER

    def footprint(self) -> int:
        return footprint(self.run) + 8 * BLOCK * self.run.problem.units + self.history.footprint()

    def answer(self, request: Request, seconds_per_frame: float) -> Json:
        deadline, command = perf_counter() + SECONDS_PER_REQUEST, request.command
        # After a lost reply, the page's step may belong to a run that is no longer this one.
        if request.step is not None and request.scene in (None, self.scene_number):
            if not self.run.go_to(request.step, deadline):
                return {"again": 0}
            if request.cut:
                self.run.cut()
        if isinstance(command, requests.Play):
            return self._play(command, request.view, seconds_per_frame, deadline)
        if isinstance(command, requests.Export):
            write = write_run if command.what == "model" else write_curves
            return {"file": np.frombuffer(write(self.run), np.uint8)}
        try:
            self._obey(request)
        except InputError as refusal:
            return self._still(request) | {"error": str(refusal)}
        return self._still(request)

    def _play(
        self, play: requests.Play, view: requests.View, seconds_per_frame: float, deadline: float
    ) -> Json:
        run, first_step, frames = self.run, self.run.step, []
        for _ in range(play.frames):
            run.train(
                play.steps_per_frame or limits.STEPS,
                deadline=perf_counter() + seconds_per_frame,
                stop_when_converged=play.stop_when_converged,
            )
            frames.append(self.camera.frame(view))
            stopped = run.has_diverged or (play.stop_when_converged and run.has_converged)
            if stopped or perf_counter() > deadline:
                break
        frames[-1]["is_last"] = stopped or run.step == limits.STEPS
        if perf_counter() > self._remarked_at + SECONDS_BETWEEN_REMARKS:
            frames[-1]["remarks"], self._remarked_at = remarks(run), perf_counter()
        new_scores = run.curve[bisect_right(run.curve, first_step, key=STEP) :]
        return {"frames": frames, "more_curve": curve_rows(new_scores)}

    def _still(self, request: Request) -> Json:
        reply: Json = {
            "still": self.camera.frame(request.view) | {"remarks": remarks(self.run)},
            "state": state(self.run)
            | self.history.offers()
            | {"preset": preset_name(self._as_set_now())},
        }
        if request.scene != self.scene_number or request.command.kind == "hello":
            reply["scene"] = scene(self.camera) | {"number": self.scene_number}
        return reply

    def _obey(self, request: Request) -> None:
        run = self.run
        match request.command:
            case requests.Simple(kind="step"):
                run.train(1)
            case requests.Simple(kind="reset"):
                self._reset()
            case requests.Simple(kind="new-weights"):
                seed = (run.experiment.seed + 1 + secrets.randbelow(9_999)) % 10_000
                self._start(Run(amended(self._as_set_now(), {"seed": seed})), "new weights")
            case requests.Simple(kind="undo"):
                self._show(self.history.undo(run))
            case requests.Simple(kind="redo"):
                self._show(self.history.redo(run))
            case requests.Configure(patch=patch, label=label, sliding=sliding):
                now = self._as_set_now()
                if (wanted := amended(now, patch)) != now:
                    self._start(Run(wanted), label, sliding)
            case requests.Retune(patch=patch):
                self._tune(retuned(run.training, patch))
            case requests.SetWeight() as edit:
                run.change(validated(Edit, dict(edit) | {"step": run.step}))
            case requests.LoadPreset(name=name):
                self._start(Run(preset(name)), "the preset")
            case requests.Open(content=content, recovering=True):
                self._show(read_run(content))
            case requests.Open(content=content):
                self._start(read_run(content), "opening the file")

    def _as_set_now(self, training: Training | None = None) -> Experiment:
        """The experiment that the controls show: mid-run changes of settings count."""
        return self.run.experiment.model_copy(update={"training": training or self.run.training})

    def _restarted(self, training: Training | None = None, keep_edits: bool = True) -> Run:
        """Weights set by hand before the first step are part of the starting weights."""
        fresh = Run(self._as_set_now(training), self.run.problem.encoder)
        for change in self.run.changes:
            if keep_edits and isinstance(change, Edit) and change.step == 0:
                fresh.change(change)
        return fresh

    def _reset(self) -> None:
        if self.run.end or self.run.changes:
            self._start(self._restarted(keep_edits=self.run.end > 0), "the reset")

    def _tune(self, training: Training) -> None:
        if training == self.run.training:
            return
        if self.run.step == 0:  # nothing to mark on the curve: these are the run's first settings
            fresh = self._restarted(training)
            if self.run.end:
                self.history.leave(self.run, "the new settings")
            self._show(fresh)
        else:
            self.run.change(Tune(step=self.run.step, training=training))

    def _start(self, run: Run, label: str, sliding: bool = False) -> None:
        self.history.leave(self.run, label, sliding)
        self._show(run)

    def _show(self, run: Run) -> None:
        self.run, self.camera = run, Camera(run)
        self.scene_number += 1
