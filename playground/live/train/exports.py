"""The files that the page offers."""

from playground.files.curves import write_curves
from playground.files.links import Link
from playground.files.model_file import write_run
from playground.files.scripts.numpy_script import numpy_script
from playground.files.scripts.torch_script import torch_script
from playground.live.replay import Replay
from playground.runs.run import Run

REPLAY_SECONDS = 4


def exported(what: str, run: Run, given: Link | None) -> bytes:
    match what:
        case "curves":
            return write_curves(run)
        case "numpy":
            return numpy_script(run.problem.model())
        case "torch":
            return torch_script(run)
        case "html":
            return Replay.of(run, REPLAY_SECONDS).html.encode()
        case "exercise" if given:
            return write_run(Run.planned(given.experiment, given.changes), given)
    return write_run(run, given)
