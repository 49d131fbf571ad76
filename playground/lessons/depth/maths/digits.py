"""A feature hierarchy on handwritten digits: what each unit of each layer responds to most."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from playground.engine.arrays import Array
from playground.engine.outputs import decide
from playground.experiment.data.bundled import DIGIT_SIDE
from playground.experiment.layers import ConvolutionLayer, DenseLayer
from playground.experiment.presets import preset
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment
from playground.lessons.common.maths.by_hand import layer_values

STEPS, UNITS, BEST = 300, 8, 40
FIELDS = (3, 5, DIGIT_SIDE)  # the side of the patch that one unit of each layer can see


def experiment(seed: int) -> Experiment:
    filters = ConvolutionLayer(units=UNITS, size=3)
    layers = (filters, filters, DenseLayer(units=UNITS, activation="elu"))
    return preset("digits").model_copy(update={"layers": layers, "seed": seed})


class Hierarchy(NamedTuple):
    # For each layer, units × field × field: the mean of a unit's BEST patches, from 0 to 1.
    pictures: list[Array]
    same_digit: Array  # layers × units: the share of those patches that are of one digit
    held_out_accuracy: float


@lru_cache(maxsize=32)
def hierarchy(experiment: Experiment, steps: int) -> Hierarchy:
    problem = Problem(experiment)
    problem.start().train(steps)
    images = problem.inputs.reshape(-1, DIGIT_SIDE, DIGIT_SIDE) / problem.inputs.max()
    *hidden, output = layer_values(problem.network, problem.X)
    pictures, same_digit = [], []
    for layer, field in zip(hidden, FIELDS, strict=True):
        Z = layer.Z.reshape(UNITS, -1, len(images))  # units × places × images
        best = np.argsort(-Z.max(axis=1))[:, :BEST]  # units × BEST images
        places = np.take_along_axis(Z.argmax(axis=1), best, axis=1)
        patches = sliding_window_view(images, (field, field), axis=(1, 2))
        pictures.append(patches[best, *np.divmod(places, patches.shape[1])].mean(axis=1))
        same_digit.append([np.bincount(digits).max() / BEST for digits in problem.targets[best]])
    is_right = decide(output.Z) == problem.targets
    return Hierarchy(pictures, np.array(same_digit), float(is_right[problem.train_count :].mean()))
