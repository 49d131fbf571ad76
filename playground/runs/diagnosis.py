"""One sentence on why a run is failing. Each claim is checked on the network as it stands."""

from collections.abc import Iterator

import numpy as np

from playground.engine.activations import ACTIVATIONS
from playground.engine.layers import Dense, Dropout, Layer, Workspace
from playground.engine.optimizers import OPTIMIZERS
from playground.runs.run import Run

GOOD_FIT = 0.95  # accuracy or R²: above it, odd units are not worth a warning
SETTLING_STEPS = 20
FLAT = 0.02  # of an activation's steepest slope


def diagnose(run: Run) -> str | None:
    if run.has_diverged:
        return f"Diverged: the next step overflows, so training stopped; {_remedy(run)}."
    if run.step == 0:
        return None
    if run.score.train_fit < GOOD_FIT:
        for check in (_identical, _no_gradient, _only_linear, _dead, _saturated, _climbing):
            if sentence := check(run):
                return sentence
    return _overfitting(run)


def _remedy(run: Run) -> str:
    training = run.training
    if not OPTIMIZERS[training.optimizer].uses_rate:
        return "reset and try " + ("another optimizer" if training.damped else "with damping")
    if training.learning_rate * training.l2 > 1:
        return "lower the learning rate or the L2 penalty, then reset"
    return "lower the learning rate, then reset"


def _hidden(run: Run) -> Iterator[tuple[int, Layer, Workspace]]:
    """Numbered as on the page. The workspaces hold the values on every point at this step."""
    stages = [stage for stage in run.scorer.passes.stages[:-1] if not isinstance(stage[0], Dropout)]
    for number, (layer, at) in enumerate(stages, start=1):
        yield number, layer, at


def _dense(run: Run) -> list[tuple[int, Dense, Workspace]]:
    return [(number, layer, at) for number, layer, at in _hidden(run) if isinstance(layer, Dense)]


def _identical(run: Run) -> str | None:
    for number, layer, at in _dense(run):
        if layer.units < 2 or not np.allclose(at.W, at.W[:, :1], rtol=1e-3, atol=0):
            continue
        if run.experiment.initializer == "zeros":
            return (
                f"Identical units: the {layer.units} units of layer {number} all started at zero, "
                "so they get the same gradient and act as one; start from random weights."
            )
        if not at.weights.any() and run.training.l1:
            return f"The L1 penalty has set every weight of layer {number} to zero; lower it."
    return None


def _no_gradient(run: Run) -> str | None:
    for number, layer, _ in reversed(_dense(run)):
        if not layer.activation.passes_gradient:
            return (
                f"No gradient: the {layer.activation.label} units of layer {number} have slope "
                "zero, so only the layers after them learn; try tanh, their smooth cousin."
            )
    return None


def _only_linear(run: Run) -> str | None:
    hidden = [layer for _, layer, _ in _hidden(run)]
    linear = [layer for _, layer, _ in _dense(run) if layer.activation is ACTIVATIONS["linear"]]
    if len(linear) < len(hidden) or _is_improving(run):
        return None
    plain = set(run.experiment.features) <= {"x1", "x2"}
    if not plain:
        limit = "only weigh its features"
    else:
        limit = (
            "only draw straight boundaries" if run.problem.points.classes else "only fit a plane"
        )
    if hidden:
        return (
            f"Only linear layers: together they are one linear map, which can {limit}; "
            "choose a nonlinear activation."
        )
    return f"No hidden layer: a linear model can {limit}; drag in a layer or add features."


def _is_improving(run: Run) -> bool:
    """Has the cost fallen by a twentieth in the second half of the run?"""
    halfway = [score for score in run.curve_so_far() if score.step <= run.step // 2][-1]
    return run.step < SETTLING_STEPS or run.score.cost < 0.95 * halfway.cost


def _dead(run: Run) -> str | None:
    for number, layer, at in _dense(run):
        if layer.activation is ACTIVATIONS["relu"]:
            dead = int((at.Z[:, : run.trainer.points].max(axis=1) < 0).sum())
            if 2 * dead >= layer.units:
                return (
                    f"Dead ReLUs: {dead} of {layer.units} in layer {number} are off at every "
                    "training point, so the data gives them no gradient; reset with a lower "
                    "learning rate, or use leaky ReLU."
                )
    return None


def _saturated(run: Run) -> str | None:
    for number, layer, at in _dense(run):
        activation, n = layer.activation, run.trainer.points
        if activation.bounds and activation.passes_gradient:
            zero = np.zeros(1)
            steepest = activation.derivative(zero, activation.function(zero))
            flat = (activation.derivative(at.Z[:, :n], at.V[:, :n]) < FLAT * steepest).mean()
            if flat >= 0.85 and not _is_improving(run):
                return (
                    f"Saturated units: {flat:.0%} of layer {number}'s values lie on the flat ends "
                    f"of {activation.label}, where almost no gradient passes; reset with a lower "
                    "learning rate."
                )
    return None


def _climbing(run: Run) -> str | None:
    curve = run.curve_so_far()
    recent = [score.train_loss for score in (*curve[-5:], run.score)]
    if run.step >= 5 and min(recent) > 2 * curve[0].train_loss:
        return f"The training loss is over twice what it was at the start; {_remedy(run)}."
    return None


def _overfitting(run: Run) -> str | None:
    now = run.score
    if now.holdout_loss is None or now.holdout_fit is None:
        return None
    if now.train_fit - now.holdout_fit < 0.05 or now.holdout_loss < 1.5 * now.train_loss:
        return None
    curve = run.curve_so_far()
    best = min(curve, key=lambda score: score.holdout_loss or 0)
    least_lately = min(score.holdout_loss or 0 for score in (*curve[-10:], now))
    if least_lately > 1.3 * (best.holdout_loss or 0) and now.train_loss < best.train_loss:
        return (
            f"Overfitting: since step {best.step:,} the training loss has fallen but the held-out "
            "loss has risen; stop earlier, add a penalty or use more points."
        )
    return None
