"""A study: which curves to measure. Its limits keep one student from slowing the class."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from playground.errors import InputError
from playground.experiment.validation import Record, known_name
from playground.lessons.barron.maths.jobs import CurveJob, PictureJob
from playground.lessons.barron.maths.methods import METHODS, USUAL_METHODS
from playground.lessons.barron.maths.samples import Task
from playground.lessons.barron.maths.targets import TARGETS

MOST_DIMENSIONS = 20
MOST_UNITS = 64
MOST_SEEDS = 10
FEWEST_POINTS, MOST_POINTS = 256, 32_768
MOST_CPU_SECONDS = 120


def within(what: str, least: int, most: int) -> AfterValidator:
    def check(value: int) -> int:
        if not least <= value <= most:
            raise InputError(f"{what} must be from {least:,} to {most:,}, not {value!r:.40}.")
        return value

    return AfterValidator(check)


TargetName = Annotated[str, BeforeValidator(lambda name: known_name("target", [*TARGETS], name))]
MethodName = Annotated[str, BeforeValidator(lambda name: known_name("method", [*METHODS], name))]
Dimension = Annotated[int, within("The dimension p", 1, MOST_DIMENSIONS)]


def usual_points(so_far: dict[str, Any]) -> int:
    """Ten or more for each parameter of the largest network."""
    return 8192 if so_far.get("h", 0) <= 32 else 16_384


class Study(Record):
    target: TargetName = "rough-ridge"
    dimensions: Annotated[
        tuple[Dimension, ...], AfterValidator(lambda ps: tuple(sorted(set(ps))))
    ] = (1, 2, 5, 10, 20)
    methods: Annotated[
        tuple[MethodName, ...],
        AfterValidator(lambda names: tuple(m for m in METHODS if m in names)),
    ] = USUAL_METHODS
    h: Annotated[int, within("h", 1, MOST_UNITS)] = 32
    equal_parameters: bool = False
    points: Annotated[int, within("The number of points", FEWEST_POINTS, MOST_POINTS)] = Field(
        default_factory=usual_points
    )
    seed: Annotated[int, within("The seed", 0, 2**32 - 1)] = 1
    seeds: Annotated[int, within("The number of seeds", 1, MOST_SEEDS)] = 1

    @model_validator(mode="after")
    def _is_worth_starting(self) -> Self:
        if not self.dimensions or not self.methods:
            raise InputError("Choose at least one dimension and one method.")
        seconds = sum(job.estimated_seconds() for job in self.jobs())
        if seconds > MOST_CPU_SECONDS:
            raise InputError(
                f"This would take about {seconds:,.0f} CPU seconds, and the limit is "
                f"{MOST_CPU_SECONDS}. Choose fewer seeds, dimensions or points, or a smaller h."
            )
        return self

    def jobs(self) -> list[CurveJob]:
        """Seed by seed, so that every curve appears once before any gets its band."""
        return [
            CurveJob(
                Task(self.target, p, seed, self.points),
                method,
                self.h,
                # The choice means nothing to a network, so its curve is fitted once for both.
                self.equal_parameters and METHODS[method].is_fixed_basis,
            )
            for seed in range(self.seed, self.seed + self.seeds)
            for p in self.dimensions
            for method in self.methods
        ]

    def picture_jobs(self) -> list[PictureJob]:
        return [PictureJob(j.task, j.method, j.h, j.equal_parameters) for j in self.jobs()]
