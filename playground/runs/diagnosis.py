"""One sentence on why a run is failing. Each claim is checked on the network as it stands."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from playground import wording
from playground.engine.activations import ACTIVATIONS
from playground.engine.arrays import Array
from playground.engine.convolution import Convolution
from playground.engine.layers import Dense, Dropout, Layer, Residual
from playground.engine.losses import LOSSES
from playground.engine.network import Pass, PassCache
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.outputs import LINEAR, decide
from playground.runs.convergence import PATIENCE
from playground.runs.gradients import full_gradient
from playground.runs.run import Run

GOOD_FIT = 0.95  # accuracy or R²: above it, odd units are not worth a warning
SETTLING_STEPS = 30
FLAT = 0.02  # of an activation's steepest slope
MOST = 0.85
GENTLER = "lower-rate", "no-penalty", "batch", "damping", "adam", "scaling"
VANISHED = 300  # times smaller in the first layer than in the last


class Finding(NamedTuple):
    cause: str
    advice: str
    cures: tuple[str, ...] = ()  # if the cause is a guess: the remedies that would bear it out

    def is_borne_out_by(self, remedy: str) -> bool:
        return not self.cures or remedy in self.cures

    @property
    def sentence(self) -> str:
        return f"{self.cause}; {self.advice}."


def diagnose(run: Run) -> str | None:
    finding = find_cause(run)
    return finding.sentence if finding else None


def find_cause(run: Run) -> Finding | None:
    if run.has_diverged:
        return Finding("Diverged: the next step overflows, so training stopped", _remedy(run))
    if run.step == 0:
        return None
    if run.score.train_fit < GOOD_FIT:
        # Dead or flat units are common in healthy runs too, so they explain only a stuck one.
        stuck = (_only_linear, _dead, _saturated, _flat_output, _vanishing)
        causes = stuck if is_stuck(run) else (_too_slow,)
        for check in (_emptied, _identical, _no_gradient, _climbing, *causes):
            if finding := check(run):
                return finding
    return _overfitting(run)


def is_stuck(run: Run) -> bool:
    """Since the last change, has the lowest cost so far all but stopped falling?"""
    since = run.last_changed
    if run.step - since < SETTLING_STEPS:
        return False
    scores = [score for score in (*run.curve_so_far(), run.score) if score.step >= since]
    first, lowest = scores[0].cost, min(score.cost for score in scores)
    midway = min((s.cost for s in scores if s.step <= (since + run.step) / 2), default=first)
    # A tiny rate gains little too, but as much in the second half as in the first.
    return midway - lowest <= min(0.01 * midway, (first - midway) / 2)


def _gentler(run: Run) -> str:
    """What makes the steps smaller. The second-order optimizers have no rate."""
    training = run.training
    if OPTIMIZERS[training.optimizer].uses_rate:
        or_penalty = " or L2 penalty" if training.learning_rate * training.l2 > 1 else ""
        return f"a lower learning rate{or_penalty}"
    undamped = training.optimizer == "newton" and not training.damped
    return "damping" if undamped else "another optimizer"


def _remedy(run: Run) -> str:
    return f"choose {_gentler(run)}, then reset"


def _hidden(run: Run) -> Iterator[tuple[int, Layer, int]]:
    """Each hidden layer but dropout: its number on the page, itself, and its index."""
    layers = run.problem.network.layers[:-1]
    indices = [i for i, layer in enumerate(layers) if not isinstance(layer, Dropout)]
    for number, i in enumerate(indices, start=1):
        yield number, layers[i], i


def _dense(run: Run) -> list[tuple[int, Dense, int]]:
    """Without those that have a skip, which passes values and gradients whatever its units do."""
    return [
        (number, layer, i)
        for number, layer, i in _hidden(run)
        if isinstance(layer, Dense) and not isinstance(layer, Residual)
    ]


def _sums_by_layer(run: Run) -> list[Array]:
    """Each layer's Z on the training points."""
    passes = Pass(run.problem.network, run.trainer.points)
    with np.errstate(all="ignore"):
        passes.forward(run.trainer.X)
    return [at.Z for at in passes.values]


def _emptied(run: Run) -> Finding | None:
    if not run.training.l1 or run.experiment.initializer == "zeros":
        return None
    layers = {f"layer {number}": i for number, _, i in _dense(run)}
    for name, i in (layers | {"the output layer": -1}).items():
        if not run.problem.network.W[i][:-1].any():
            return Finding(f"The L1 penalty has set every weight of {name} to zero", "lower it")
    return None


def _identical(run: Run) -> Finding | None:
    if run.experiment.initializer != "zeros":
        return None
    for number, layer, i in _dense(run):
        W = run.problem.network.W[i]
        if layer.units > 1 and np.allclose(W, W[:, :1], rtol=1e-3, atol=0):
            return Finding(
                f"Identical units: the {layer.units} units of layer {number} started at zero and "
                "still have the same weights, so they act as one",
                "start from random weights",
            )
    return None


def _no_gradient(run: Run) -> Finding | None:
    for number, layer, _ in reversed(_dense(run)):
        if not layer.activation.passes_gradient:
            return Finding(
                f"No gradient: the {layer.activation.label} units of layer {number} have slope "
                "zero, so only the layers after them learn",
                "try tanh, their smooth cousin",
            )
    return None


def _is_linear(layer: Layer) -> bool:
    is_pooled = isinstance(layer, Convolution) and layer.pool > 1
    return isinstance(layer, Dense) and layer.activation is ACTIVATIONS["linear"] and not is_pooled


def _only_linear(run: Run) -> Finding | None:
    hidden = [layer for _, layer, _ in _hidden(run)]
    if not all(map(_is_linear, hidden)):
        return None
    plain = set(run.experiment.features) <= set(run.experiment.data.usual_features)
    if not plain:
        limit = "only weigh its features"
    else:
        limit = (
            "only draw straight boundaries" if run.problem.points.classes else "only fit a plane"
        )
    if hidden:
        cause = f"Only linear layers: together they are one linear map, which can {limit}"
        return Finding(cause, "choose a nonlinear activation")
    cause = f"No hidden layer: a linear model can {limit}"
    return Finding(cause, "drag in a layer or add features")


def _vanishing(run: Run) -> Finding | None:
    network = run.problem.network
    if len(_dense(run)) < 3:
        return None
    with np.errstate(all="ignore"):
        first, *_, last = full_gradient(run.trainer, PassCache(network)).error_sizes
    if not 0 < VANISHED * first < last:
        return None
    return Finding(
        f"Vanishing gradient: the error shrinks from {wording.number(last)} at the output to "
        f"{wording.number(first)} in layer 1",
        "try tanh, skip connections or fewer layers",
        ("tanh", "skips", "adam", "initializer"),
    )


def _dead(run: Run) -> Finding | None:
    Z = _sums_by_layer(run)
    for number, layer, i in _dense(run):
        if layer.activation is ACTIVATIONS["relu"]:
            dead = int((Z[i].max(axis=1) < 0).sum())
            if 2 * dead >= layer.units:
                return Finding(
                    f"Dead ReLUs: {dead} of {layer.units} in layer {number} "
                    f"{'is' if dead == 1 else 'are'} off at every training point, and a unit that "
                    f"is off passes no gradient",
                    f"start again with {_gentler(run)}, new weights or leaky ReLU",
                    (*GENTLER, "new-weights", "tanh"),
                )
    return None


def _saturated(run: Run) -> Finding | None:
    Z = _sums_by_layer(run)
    for number, layer, i in _dense(run):
        activation = layer.activation
        # One or two units make the best of a hard problem by becoming steps.
        if activation.bounds and activation.passes_gradient and layer.units > 2:
            zero = np.zeros(1)
            steepest = activation.derivative(zero, activation.function(zero))
            flat = activation.derivative(Z[i], activation.function(Z[i])) < FLAT * steepest
            if flat.mean() >= MOST:
                return Finding(
                    f"Saturated units: {100 * flat.sum() // flat.size}% of layer {number}'s values "
                    f"lie on the flat ends of {activation.label}, where almost no gradient passes",
                    f"start again with {_gentler(run)} or new weights",
                    (*GENTLER, "new-weights"),
                )
    return None


def _flat_output(run: Run) -> Finding | None:
    """Only cross-entropy cancels the slope of a sigmoid or a softmax."""
    problem, n = run.problem, run.trainer.points
    loss, output = problem.loss, problem.network.output
    if output is LINEAR or loss is LOSSES["cross-entropy"]:
        return None
    Z = problem.network.sums(run.trainer.X)
    wrong = decide(Z) != problem.targets[:n]
    slopes = abs(loss.gradient(output, Z[:, wrong], problem.T[:, :n][:, wrong])).max(axis=0)
    if (flat := int((slopes < FLAT / 4).sum())) >= MOST * len(slopes):
        return Finding(
            f"Saturated output: the {output.label} is flat at {flat:,} of the {len(slopes):,} "
            f"wrong training points, so their {loss.label} gives almost no gradient",
            "try cross-entropy",
            ("cross-entropy",),
        )
    return None


def _too_slow(run: Run) -> Finding | None:
    if run.step - run.last_changed < PATIENCE or not run.trainer.optimizer.uses_rate:
        return None
    start = run.checkpoints.latest(0).w.astype(float)
    if np.linalg.norm(run.snapshot.w - start) < 0.05 * np.linalg.norm(start):
        cause = "Too slow: the weights are within 5% of where they started"
        return Finding(cause, "raise the learning rate", ("higher-rate", "adam"))
    return None


def _climbing(run: Run) -> Finding | None:
    if any(change.kind == "edit" for change in run.changes_so_far()):
        return None  # the edit may have raised the loss, not the training
    curve = run.curve_so_far()
    recent = [score.train_loss for score in (*curve[-5:], run.score)]
    if run.step >= 5 and min(recent) > 2 * curve[0].train_loss:
        return Finding(
            "The training loss is over twice what it was at the start", _remedy(run), GENTLER
        )
    return None


def _overfitting(run: Run) -> Finding | None:
    now = run.score
    if now.holdout_loss is None or now.holdout_fit is None:
        return None
    if now.train_fit - now.holdout_fit < 0.05 or now.holdout_loss < 1.5 * now.train_loss:
        return None
    curve = run.curve_so_far()
    best = min(curve, key=lambda score: score.holdout_loss or 0)
    least_lately = min(score.holdout_loss or 0 for score in (*curve[-10:], now))
    if least_lately > 1.3 * (best.holdout_loss or 0) and now.train_loss < best.train_loss:
        return Finding(
            f"Overfitting: since step {best.step:,} the training loss has fallen but the held-out "
            "loss has risen",
            "stop earlier, add a penalty or use more points",
        )
    return None
