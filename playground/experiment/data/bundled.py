"""Public data sets that ship with the package. Each file begins with its credit."""

import csv
from dataclasses import replace
from functools import cache
from importlib.resources import files

import numpy as np

from playground.experiment.data.points import Points

DIGIT_SIDE = 8


def _read(name: str) -> Points:
    """The last column holds the class."""
    lines = (files("playground.experiment.data") / name).read_text("utf-8").splitlines()
    header, *rows = csv.reader(line for line in lines if not line.startswith("#"))
    inputs = np.array([row[:-1] for row in rows], float)
    classes, labels = np.unique([row[-1] for row in rows], return_inverse=True)
    return Points(inputs, labels, tuple(classes.tolist()), tuple(header[:-1]), header[-1])


@cache
def iris_petals() -> Points:
    whole = _read("iris.csv")
    return replace(whole, inputs=whole.inputs[:, 2:].copy(), input_names=whole.input_names[2:])


@cache
def iris() -> Points:
    return _read("iris4.csv")


@cache
def digits() -> Points:
    return replace(_read("digits.csv"), image_side=DIGIT_SIDE)
