"""Where an experiment's points come from: a generator, or the rows of a table."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from playground.engine.settings import Range
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.generators import GENERATORS, Recipe
from playground.experiment.data.points import Points
from playground.experiment.names import GeneratorName
from playground.experiment.settings import SEEDS
from playground.experiment.validation import Record, Within

Seed = Annotated[int, Within("Data seed", SEEDS)]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Column = Annotated[
    tuple[Annotated[float, Field(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)], ...],
    Field(min_length=2, max_length=limits.TABLE_ROWS, fail_fast=True),
]


class GeneratedData(Record):
    kind: Literal["generated"] = "generated"
    name: GeneratorName
    size: Annotated[int, Within("Points", Range(20, limits.GENERATED_POINTS))] = 500
    noise: Annotated[float, Within("Noise", Range(0, 0.5))] = 0.02
    classes: Annotated[int, Within("Classes", Range(2, limits.CLASSES))] = 2
    turns: Annotated[float, Within("Turns", Range(0.25, 4))] = 1.75
    seed: Seed = 0

    @property
    def input_count(self) -> int:
        return 2

    @property
    def class_count(self) -> int:
        generator = GENERATORS[self.name]
        return self.classes if "classes" in generator.knobs else generator.usual_classes

    def points(self) -> Points:
        rng = np.random.default_rng(self.seed)
        recipe = Recipe(rng, self.size, self.noise, self.classes, self.turns)
        return GENERATORS[self.name].make(recipe)


class TableData(Record):
    kind: Literal["table"] = "table"
    input_names: tuple[Name, ...] = Field(min_length=1, max_length=2)
    target_name: Name
    inputs: tuple[Column, ...] = Field(min_length=1, max_length=2)
    targets: Column = Field(description="Indices into `classes`, or values if it is empty.")
    classes: tuple[Name, ...] = Field(default=(), max_length=limits.CLASSES)
    seed: Seed = 0

    @model_validator(mode="after")
    def _rows_are_whole(self) -> Self:
        if len(self.input_names) != len(self.inputs):
            raise InputError("The table needs one name for each input.")
        if self.classes and len(self.inputs) == 1:
            raise InputError("Classes need two inputs. With one, the target must be a number.")
        if {len(column) for column in self.inputs} != {len(self.targets)}:
            raise InputError("The table's columns differ in length.")
        if len(self.classes) == 1 or len(set(self.classes)) < len(self.classes):
            raise InputError("The table needs at least two classes, each named once.")
        if self.classes and not set(self.targets) <= set(range(len(self.classes))):
            raise InputError("The table has a target that is not the index of one of its classes.")
        return self

    @property
    def input_count(self) -> int:
        return len(self.inputs)

    @property
    def class_count(self) -> int:
        return len(self.classes)

    def points(self) -> Points:
        targets = np.array(self.targets, np.intp if self.classes else float)
        inputs = np.column_stack(self.inputs)
        return Points(inputs, targets, self.classes, self.input_names, self.target_name)
