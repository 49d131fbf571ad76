"""A comparison: an experiment, the one setting that varies, and how the results are shown."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field

from playground.engine.settings import Range
from playground.errors import InputError
from playground.experiment import limits
from playground.experiment.amending import amended
from playground.experiment.problem import Problem
from playground.experiment.spec import Experiment
from playground.experiment.validation import Record, Within, one_of, validated
from playground.files.links.spelling import spelt
from playground.live.compare.measures import MEASURES
from playground.live.compare.variations import VARIATIONS

MOST_VARIANTS, USUAL_VARIANTS = 6, 5
MOST_STEPS, MOST_SEEDS = 100_000, 40
MOST_ROWS_TIMES_UNITS = 2 * limits.ROWS_TIMES_UNITS  # of all the variants together
LETTERS = "ABCDEF"

if TYPE_CHECKING:
    VariationName = str
    MeasureName = str
else:
    VariationName = one_of("setting to vary called", VARIATIONS)
    MeasureName = one_of("measure", MEASURES)


class Options(Record):
    """The fields' names and defaults are those of a Compare link, so they must not change."""

    vary: VariationName = "optimizer"
    values: tuple[Annotated[str, Field(max_length=200)], ...] = ()
    steps: Annotated[int, Within("Steps", Range(1, MOST_STEPS))] = 600
    axis: Literal["step", "time"] = "step"
    measure: MeasureName | None = None  # None: the variation's own
    seeds: Annotated[int, Within("Seeds", Range(2, MOST_SEEDS))] = 10


class Comparison:
    """Without `options.values` it uses the variation's offers. Values are spelt as in a link."""

    def __init__(self, base: Experiment, options: Options) -> None:
        if len(options.values) > MOST_VARIANTS:
            raise InputError(f"A comparison can have up to {MOST_VARIANTS} variants.")
        self.base, self.variation = base, VARIATIONS[options.vary]
        values = options.values or self._usual_values()
        self.variants = [self._variant(value) for value in values]
        spellings = tuple(map(self.variation.value, self.variants))
        self.options = options.model_copy(update={"values": spellings})

    def changed(self, patch: dict[str, Any]) -> Comparison:
        """A change of the setting to vary also resets the values and the measure."""
        is_other = patch.get("vary", self.options.vary) != self.options.vary
        usual: dict[str, Any] = {"values": (), "measure": None} if is_other else {}
        return Comparison(self.base, validated(Options, dict(self.options) | usual | patch))

    @cached_property
    def names(self) -> list[str]:
        return list(map(self.variation.name, self.variants))

    def offers(self) -> list[str]:
        """The variation's good values that this experiment allows."""
        return [self.variation.value(problem.experiment) for problem in self._offered()]

    def _offered(self) -> Iterator[Problem]:
        for value in map(spelt, self.variation.offers(self.base)):
            with suppress(InputError):
                yield Problem(self._variant(value))

    def _usual_values(self) -> list[str]:
        """The first offers that fit. If none does, the very first, whose error then says why."""
        problems = list(islice(self._offered(), USUAL_VARIANTS))
        while is_too_large(problems):
            del problems[0]
        first = spelt(next(iter(self.variation.offers(self.base))))
        return [self.variation.value(problem.experiment) for problem in problems] or [first]

    def _variant(self, value: str) -> Experiment:
        return amended(self.base, self.variation.patch(self.base, value.strip().lower()))


def is_too_large(problems: Iterable[Problem]) -> bool:
    return sum(len(each.targets) * each.units for each in problems) > MOST_ROWS_TIMES_UNITS
