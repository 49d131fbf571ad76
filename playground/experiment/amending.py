"""Changing one part of an experiment, and letting the parts that depend on it follow."""

from typing import Any

from playground.experiment.data.generators import DATA_SETS
from playground.experiment.rules import output_objection
from playground.experiment.settings import TUNABLE
from playground.experiment.sources import GeneratedData
from playground.experiment.spec import Experiment, Training, usual_holdout
from playground.experiment.validation import validated


def tuned(training: Training, patch: dict[str, Any]) -> Training:
    """β and γ mean different things to different optimizers, so a new one gets its usual ones."""
    switched = patch.get("optimizer", training.optimizer) != training.optimizer
    usual = {name: None for name in TUNABLE if switched and TUNABLE[name].none == "usual"}
    return validated(Training, dict(training) | usual | patch)


def tuning(before: Training, after: Training) -> dict[str, Any]:
    """The smallest patch with which `tuned` gets from one to the other."""
    if after.optimizer == before.optimizer:
        return {name: value for name, value in after if value != getattr(before, name)}
    switch = {"optimizer": after.optimizer}
    return switch | tuning(tuned(before, switch), after)


def amended(experiment: Experiment, patch: dict[str, Any]) -> Experiment:
    """`patch` replaces the fields that it names; for `data` and `training`, it may name a part."""
    fields = dict(experiment) | patch
    if isinstance(patch.get("training"), dict):
        fields["training"] = tuned(experiment.training, patch["training"])
    if isinstance(patch.get("data"), dict):
        fields["data"] = _amended_data(experiment, patch["data"])
    old, new = experiment.data, validated(Experiment, {"data": fields["data"]}).data

    outdated = {"drawing"} if new != old else set()
    if usual_holdout(new) != usual_holdout(old):
        outdated.add("holdout")
    if new.usual_features != old.usual_features:
        outdated.add("features")
    if new.image_side != old.image_side and "layers" not in patch:
        fields["layers"] = [layer for layer in experiment.layers if layer.kind != "convolution"]
    if bool(new.class_count) != bool(old.class_count):
        outdated |= {"loss", "output"}
    elif (new.class_count > 2) != (old.class_count > 2):
        outdated.add("output")
    elif "loss" in patch:
        loss = validated(Experiment, {"data": new, "loss": patch["loss"]}).loss
        # A linear output that hinge forced is not a choice to keep.
        forced = output_objection(new.class_count, experiment.loss, "sigmoid")
        if forced or output_objection(new.class_count, loss, experiment.output):
            outdated.add("output")
    for field in outdated - patch.keys():
        del fields[field]
    return validated(Experiment, fields | {"data": new})


def _amended_data(experiment: Experiment, patch: dict[str, Any]) -> dict[str, Any]:
    data = experiment.data
    if "kind" in patch or ("name" in patch and not isinstance(data, GeneratedData)):
        return patch
    if "name" in patch:
        generator = DATA_SETS[validated(GeneratedData, {"name": patch["name"]}).name]
        return dict(data) | {"classes": max(generator.usual_classes, 2)} | patch
    return dict(data) | patch
