"""What the variants have in common, in words."""

from collections.abc import Sequence

from playground.engine.optimizers import OPTIMIZERS
from playground.experiment.data.generators import DATA_SETS
from playground.experiment.spec import Experiment
from playground.live.compare.lane import Lane
from playground.live.compare.spec import LETTERS, Comparison
from playground.live.compare.variations import VARIATIONS
from playground.wording import listing


def summary(comparison: Comparison) -> str:
    """The main settings that do not vary."""
    base, vary = comparison.base, comparison.options.vary
    data, training = base.data, base.training
    shown = ("layers", "optimizer", "rate", "batch", "loss")
    said = {name: VARIATIONS[name].name(base) for name in shown}
    if vary == "optimizer" or not OPTIMIZERS[training.optimizer].uses_rate:
        del said["rate"]
    if vary == "activation":
        said["layers"] = _sizes(base)
    penalties = [name for name in ("l1", "l2") if getattr(training, name) and name != vary]
    said["penalty"] = ", ".join(VARIATIONS[name].name(base) for name in penalties)
    source = DATA_SETS[data.name].label if data.kind == "generated" else "Own table"
    return " · ".join([source, *(text for name, text in said.items() if text and name != vary)])


def _sizes(experiment: Experiment) -> str:
    sizes: dict[str, list[str]] = {}
    for layer in experiment.layers:
        if layer.kind != "dropout":
            word = "filters" if layer.kind == "convolution" else "units"
            sizes.setdefault(word, []).append(str(layer.units))
    return ", ".join(f"{'-'.join(each)} {word}" for word, each in sizes.items())


def fairness(lanes: Sequence[Lane]) -> str:
    """Says whether the variants share starting weights and batches, from their own arrays."""
    if len(lanes) == 1:
        return "Add a variant to compare with."
    sentences = [_weights(lanes), _batches(lanes)]
    if len({lane.experiment.output for lane in lanes}) > 1:
        sentences.append("Hinge has a linear output.")
    if len({lane.experiment.loss for lane in lanes}) > 1:
        sentences.append("The losses have different scales, so they are not ranked.")
    return " ".join(sentences)


def _weights(lanes: Sequence[Lane]) -> str:
    alike: dict[tuple[object, ...], list[str]] = {}
    for letter, lane in zip(LETTERS, lanes, strict=False):
        shapes = [shape for shape in lane.problem.network.shapes if shape[0]]  # dropout has none
        alike.setdefault((*shapes, lane.checkpoints.latest(0).w.tobytes()), []).append(letter)
    if len(alike) == 1:
        return "All start from the same weights."
    shared = "".join(f" {listing(group)} start alike." for group in alike.values() if group[1:])
    if len({start[:-1] for start in alike}) > 1:
        return f"The shapes differ, so the starting weights do too.{shared}"
    return f"The starting weights differ.{shared}"


def _batches(lanes: Sequence[Lane]) -> str:
    sizes, points = {lane.trainer.batch_size for lane in lanes}, lanes[0].trainer.points
    if sizes == {points}:
        return f"Every step uses all {points:,} training points."
    if len(sizes) > 1:
        return "The points come in the same order, but a step uses more or fewer of them."
    if len({lane.experiment.seed for lane in lanes}) > 1:
        return "Each seed shuffles the batches in its own way."
    return f"All see the same batches of {sizes.pop():,}."
