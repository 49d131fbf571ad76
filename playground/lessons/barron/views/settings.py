"""The settings that the views share."""

from collections.abc import Iterable, Sequence

from playground.errors import InputError
from playground.experiment.validation import validated
from playground.lessons.barron.maths import study as limits
from playground.lessons.barron.maths.methods import FIXED_BASES, METHODS
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.common import controls
from playground.lessons.common.scene import current_scene
from playground.lessons.common.seeds import HINT

USUAL = Study(seeds=3)
LARGEST_H = 100_000  # of the formulas; a fit stops far sooner
POINT_COUNTS = (limits.FEWEST_POINTS, 512, 1024, 2048, 4096, 8192, 16_384, limits.MOST_POINTS)
CONTEST = "A **network** learns its units. A **fixed basis** only mixes terms chosen in advance."
BASES = (
    "Each rival is a **fixed basis**: polynomial, trigonometric, singleton fuzzy, a radial-basis "
    "grid or a frozen layer."
)


FORMULAS = "\n".join(f"- {each.label}: $f(x) = {each.formula}$" for each in TARGETS.values())


def numerals(values: Iterable[int]) -> dict[int, str]:
    return {value: f"{value:,}" for value in values}


def target() -> str:
    labels = {name: family.label for name, family in TARGETS.items()}
    return controls.menu("Target", "target", labels, USUAL.target)


def equal_parameters() -> bool:
    budgets = {"h": "Equal h", "parameters": "Equal parameters"}
    meaning = (
        "Equal h: h terms and a constant. Equal parameters: h(p + 2) + 1 terms, which is the "
        "network's number of weights and biases."
    )
    return controls.choice("A fixed basis gets", "equal", budgets, "h", help=meaning) != "h"


def seed() -> int:
    return controls.number("Seed", "seed", 0, 9999, USUAL.seed, help=HINT)


def p_and_h(slow: bool) -> tuple[int, int]:
    """They start as the lecture's example."""
    p = controls.slider("Inputs p", "p", 1, limits.MOST_DIMENSIONS, 10, 1, slow=slow)
    return p, controls.number("Units h", "h", 1, LARGEST_H, 21)


def study_or_refusal(target: str, usual_bases: Sequence[str]) -> Study | None:
    sizes, every_p = [16, 32, limits.MOST_UNITS], range(1, limits.MOST_DIMENSIONS + 1)
    labels = {name: METHODS[name].label for name in FIXED_BASES}
    settings: dict[str, object] = {
        "target": target,
        "methods": ["network", *controls.several("Fixed bases", "bases", labels, usual_bases)],
        "h": controls.choice("Largest h", "max-h", numerals(sizes), USUAL.h),
        "equal_parameters": equal_parameters(),
        "dimensions": controls.several(
            "Values of p", "dimensions", numerals(every_p), USUAL.dimensions
        ),
        "seed": seed(),
        "seeds": controls.number("Number of seeds", "seeds", 1, limits.MOST_SEEDS, USUAL.seeds),
    }
    counts = {0: "Enough for h"} | numerals(POINT_COUNTS)
    if points := controls.menu("Training points", "points", counts, 0):
        settings["points"] = points
    try:
        return validated(Study, settings)
    except InputError as error:
        current_scene().refusal = str(error)
        return None


def about(target: str) -> str:
    family = TARGETS[target]
    return (
        f"**{family.label}.** {family.description} Barron constant C = {family.constant_formula}."
    )
