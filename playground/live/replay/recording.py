"""The frames of a run from its start to the step where it stands, for a page with no server."""

from collections.abc import Iterator
from time import perf_counter

import numpy as np

from playground.live.common.catalog import catalog
from playground.live.common.frames import FrameOptions, Renderer
from playground.live.common.scene import curve_rows, points, scene, state
from playground.live.common.wire import Json, pack
from playground.runs.run import Run

MOST_FRAMES, FRAME_BYTES = 360, 1_800_000  # the bytes of all frames, if each were packed alone


def recording(run: Run, seconds: float) -> Json:
    """Out of time, it skips to the last frame. The run is left as it was."""
    renderer, end, deadline = Renderer(run), run.step, perf_counter() + seconds
    last = renderer.frame(FrameOptions(sharp=True)) | {"points": points(renderer)}
    about = {"catalog": catalog(), "scene": scene(renderer), "state": state(run)}
    marks = [mark for mark in about["state"]["marks"] if mark[0] <= run.step]
    about["state"] |= {"end": run.step, "marks": marks, "curve": curve_rows(run.curve_so_far())}
    if own := run.problem.own.activation:  # it stands in for whichever the experiment names
        menu = about["catalog"]["activation"]
        renamed = {name: entry | {"label": own.label} for name, entry in menu.items()}
        about["catalog"] = about["catalog"] | {"activation": renamed}
    count = min(FRAME_BYTES // len(pack(renderer.frame(FrameOptions()))), MOST_FRAMES)
    try:
        return about | {"frames": [*_frames_before(renderer, count, deadline), last]}
    finally:
        run.go_to(end)


def _frames_before(renderer: Renderer, count: int, deadline: float) -> Iterator[Json]:
    run, drawing = renderer.run, None
    for step in _steps_before(run, count):
        if not run.go_to(step, deadline) or perf_counter() > deadline:
            return
        frame = renderer.frame(FrameOptions())
        if run.problem.drawing != drawing:
            frame["points"], drawing = points(renderer), run.problem.drawing
        yield frame


def _steps_before(run: Run, count: int) -> list[int]:
    """Every step of a short run. A long one has its frames closest early on, where most happens."""
    if run.step <= count:
        return list(range(run.step))
    steps, wanted = [0], np.linspace(0, 1, count, endpoint=False) ** 2 * run.step
    for step in np.unique(wanted.astype(int)).tolist()[1:]:
        kept = run.checkpoints.latest(step).step  # one that needs no training is as good
        steps.append(kept if kept > steps[-1] else step)
    return steps
