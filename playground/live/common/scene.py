"""What the page needs beside the frames: the fixed scene of a run, and its state at one step."""

from dataclasses import asdict
from functools import cache

import numpy as np

from playground.engine.arrays import Array
from playground.engine.losses import LOSSES
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.outputs import OUTPUTS
from playground.experiment.data.features import FEATURES, OF_ONE_INPUT
from playground.experiment.data.points import Points
from playground.experiment.exercise import Exercise
from playground.experiment.presets import PRESETS, preset
from playground.experiment.rules import loss_objection, output_objection
from playground.experiment.spec import Experiment
from playground.live.common.color_codes import unit_codes
from playground.live.common.frames import Renderer
from playground.live.common.wire import Json
from playground.runs.changes import captions
from playground.runs.confusion import baseline_accuracies
from playground.runs.run import Run
from playground.runs.scores import Score


def scene(renderer: Renderer) -> Json:
    """All that stays the same until the next run."""
    problem, experiment = renderer.run.problem, renderer.run.experiment
    plane, own = renderer.plane, problem.points
    has_baseline = experiment.data.kind == "table" or not own.fit_a_plane
    return {
        "experiment": experiment.model_dump(
            exclude={"data": {"inputs", "targets"}, "drawing": True}
        ),
        "shapes": problem.network.shapes,
        "points": points(renderer),
        "classes": problem.points.classes,
        "input_names": problem.points.input_names,
        "target_name": problem.points.target_name,
        "center": problem.encoder.center,
        "scale": problem.encoder.scale,
        "target_center": problem.target_center,
        "target_scale": problem.target_scale,
        "extent": renderer.plane.extent,
        "key": renderer.coder.key(),
        "axes": [{"name": name, "categories": categories} for name, categories in plane.axes],
        "slice": asdict(plane.slice) if plane.slice and not own.image_side else None,
        "image_side": own.image_side,
        "fit": renderer.fit and renderer.fit.scene(),
        "baselines": baseline_accuracies(problem) if has_baseline else (None, None),
        "feature_maps": unit_codes(plane.features(48 if len(problem.X) <= 16 else 12))[0],
        "feature_labels": [_label(name, own) for name in experiment.features],
    }


def _label(feature: str, points: Points) -> str:
    """A table's column keeps its own name."""
    match = OF_ONE_INPUT.fullmatch(feature)
    if not match or (name := points.input_names[int(match[1]) - 1]) == feature:
        return FEATURES[feature].label
    if match[2] is None:
        return name
    categories = points.categories[int(match[1]) - 1] if points.categories else ()
    return f"{name} = {dict(enumerate(categories)).get(int(match[2]), match[2])}"


def points(renderer: Renderer) -> Json:
    problem = renderer.run.problem
    is_regression = not problem.points.classes
    return {
        "inputs": renderer.plane.places(problem.inputs, problem.targets),
        # Class numbers, or for regression the codes of the targets' colours.
        "marks": renderer.coder(problem.T)["codes"]
        if is_regression
        else problem.targets.astype(np.int8),
        "numbers": problem.numbers.astype(np.uint32),
        "train_count": problem.train_count,
    }


def exercise(task: Exercise | None, experiment: Experiment) -> Json | None:
    if not task:
        return None
    goal = task.goal and task.goal.sentence(is_regression=not experiment.data.class_count)
    return task.model_dump() | {"goal_sentence": goal}


def state(run: Run) -> Json:
    experiment, training = run.experiment, run.training
    classes = experiment.data.class_count
    optimizers = {name: training.model_copy(update={"optimizer": name}) for name in OPTIMIZERS}
    return {
        "end": run.end,
        "training": training.model_dump(),
        "marks": list(captions(experiment.training, run.changes).items()),
        "curve": curve_rows(run.curve),
        "objections": {
            "loss": {name: loss_objection(classes, name) for name in LOSSES},
            "output": {name: output_objection(classes, experiment.loss, name) for name in OUTPUTS},
            "optimizer": {name: run.problem.objection(other) for name, other in optimizers.items()},
        },
    }


@cache
def _presets() -> dict[str, Experiment]:
    return {name: preset(name) for name in PRESETS}


def preset_name(experiment: Experiment) -> str | None:
    return next((name for name, known in _presets().items() if known == experiment), None)


def curve_rows(curve: list[Score]) -> Array:
    """Step, training loss and held-out loss, which is NaN where no point is held out."""
    return np.array([(score.step, score.train_loss, score.holdout_loss) for score in curve], float)
