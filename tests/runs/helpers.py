"""Short ways to make runs, and to compare them."""

from playground.experiment.amending import amended, tuned
from playground.experiment.presets import preset
from playground.runs.changes import Edit, Tune
from playground.runs.diagnosis import diagnose
from playground.runs.run import Run


def run_of(name="spirals", **patch):
    return Run(amended(preset(name), patch))


def tune(run, **patch):
    run.change(Tune(step=run.step, training=tuned(run.training, patch)))


def edit(run, value, layer=0, row=0, unit=0):
    run.change(Edit(step=run.step, layer=layer, row=row, unit=unit, value=value))


def state(snapshot):
    """Equal only if every bit is."""
    memory = snapshot.memory
    vectors = [vector.tobytes() for vector in (snapshot.w, *memory.vectors)]
    return snapshot.step, snapshot.seen, snapshot.settings, memory.t, memory.damping, vectors


def watch(run, most_steps=5000):
    """Train until the run stops by itself, as the page does. Returns each diagnosis shown."""
    shown = []
    while run.step < most_steps and not (run.has_converged or run.has_diverged):
        run.train(max(5, run.step // 20), stop_when_converged=True)
        shown.append(diagnose(run))
    return shown
