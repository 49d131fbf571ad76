"""Where an experiment's points come from: a generator, or the rows of a table."""

from operator import not_
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from playground.engine.arrays import Array
from playground.engine.settings import Range
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.data.features import usual_features
from playground.experiment.data.generators import DATA_SETS, Recipe
from playground.experiment.data.points import Categories, Points
from playground.experiment.names import GeneratorName
from playground.experiment.numbers import InputColumns, Targets
from playground.experiment.settings import SEEDS
from playground.experiment.validation import Record, Within

Seed = Annotated[int, Within("Data seed", SEEDS)]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
CategoryNames = Annotated[
    tuple[Annotated[tuple[Name, ...], Field(max_length=limits.INPUTS, fail_fast=True)], ...],
    Field(
        max_length=limits.INPUTS,
        fail_fast=True,
        description="For each input, the texts that it can hold, or none if it is a number.",
    ),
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
        return DATA_SETS[self.name].inputs

    @property
    def image_side(self) -> int:
        return DATA_SETS[self.name].image_side

    @property
    def usual_features(self) -> tuple[str, ...]:
        return usual_features(self.input_count)

    @property
    def class_count(self) -> int:
        generator = DATA_SETS[self.name]
        return self.classes if "classes" in generator.knobs else generator.usual_classes

    def points(self) -> Points:
        rng = np.random.default_rng(self.seed)
        recipe = Recipe(rng, self.size, self.noise, self.classes, self.turns)
        return DATA_SETS[self.name].make(recipe)


class TableData(Record):
    kind: Literal["table"] = "table"
    input_names: tuple[Name, ...] = Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)
    target_name: Name
    inputs: InputColumns = Field(
        description="A list for each input: numbers, or indices into its categories. null: missing."
    )
    targets: Targets = Field(description="Indices into `classes`, or values if it is empty.")
    classes: tuple[Name, ...] = Field(default=(), max_length=limits.CLASSES)
    categories: CategoryNames = Field(default=(), exclude_if=not_)
    image_side: int = Field(
        default=0,
        ge=0,
        le=limits.IMAGE_SIDE,
        exclude_if=not_,
        description="Given if the inputs are the pixels of a square image, row after row.",
    )
    has_copies: bool = Field(
        default=False, exclude_if=not_, description="Equal rows stay on one side of the split."
    )
    has_text_labels: bool = Field(
        default=False, exclude_if=not_, description="Classes that look like numbers are text."
    )
    table_width: int = Field(
        default=0,
        ge=0,
        exclude_if=not_,
        description="The columns of a file with no header, if the target was not the last of them.",
    )
    seed: Seed = 0

    @model_validator(mode="after")
    def _rows_are_whole(self) -> Self:
        if len(self.input_names) != len(self.inputs):
            raise InputError("The table needs one name for each input.")
        if self.inputs.shape[1] != len(self.targets):
            raise InputError("The table's columns differ in length.")
        if np.isnan(self.targets).any():
            raise InputError("The table needs a target in every row.")
        if len(self.classes) == 1 or len(set(self.classes)) < len(self.classes):
            raise InputError("The table needs at least two classes, each named once.")
        if self.classes and not _are_indices(self.targets, self.classes):
            raise InputError("The table has a target that is not the index of one of its classes.")
        return self

    @model_validator(mode="after")
    def _inputs_can_be_coded(self) -> Self:
        require_sound_categories(self.categories, self.input_count)
        for column, own in zip(self.inputs, self.categories, strict=False):
            if own and not _are_indices(column, own):
                raise InputError("The table has an input that is not the index of a category.")
        if self.image_side and (self.categories or self.image_side**2 != self.input_count):
            raise InputError("An image needs one input, a number, for each of its pixels.")
        if (coded := len(self.usual_features)) > limits.INPUTS:
            raise InputError(
                f"With their text coded, the columns make {coded:,} inputs, and the limit is "
                f"{limits.INPUTS}. Choose fewer."
            )
        return self

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, TableData) and self._about == other._about and self.has_rows_of(other)
        )

    def __hash__(self) -> int:
        return hash((self._about, self.inputs.shape))

    @property
    def _about(self) -> tuple[object, ...]:
        return tuple(value for _, value in self if not isinstance(value, np.ndarray))

    def has_rows_of(self, other: TableData) -> bool:
        pairs = (self.targets, other.targets), (self.inputs, other.inputs)
        return all(a is b or np.array_equal(a, b, equal_nan=True) for a, b in pairs)

    @property
    def input_count(self) -> int:
        return len(self.inputs)

    @property
    def class_count(self) -> int:
        return len(self.classes)

    @property
    def usual_features(self) -> tuple[str, ...]:
        return usual_features(self.input_count, self.categories)

    def points(self) -> Points:
        return Points(
            self.inputs.T,
            self.targets.astype(np.intp if self.classes else float),
            self.classes,
            self.input_names,
            self.target_name,
            self.categories,
            self.image_side,
            self.has_copies,
        )


def require_sound_categories(categories: Categories, input_count: int) -> None:
    if categories and len(categories) != input_count:
        raise InputError("Each input needs a list of categories, which is empty for a number.")
    if any(len(set(own)) < len(own) for own in categories):
        raise InputError("An input has a category twice.")


def _are_indices(numbers: Array, names: tuple[str, ...]) -> bool:
    return bool((np.isin(numbers, range(len(names))) | np.isnan(numbers)).all())
