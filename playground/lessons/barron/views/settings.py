"""The settings that the views share."""

from collections.abc import Iterable, Mapping

import streamlit as st

from playground.errors import InputError
from playground.experiment.validation import validated
from playground.lessons.barron.maths import study as limits
from playground.lessons.barron.maths.methods import FIXED_BASES, METHODS
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.targets import TARGETS
from playground.lessons.common import controls
from playground.lessons.common.seeds import HINT
from playground.shell.notices import notice

USUAL = Study(seeds=3)
LARGEST_H = 100_000  # of the formulas; a fit stops far sooner
POINT_COUNTS = (limits.FEWEST_POINTS, 512, 1024, 2048, 4096, 8192, 16_384, limits.MOST_POINTS)
CONTEST = "A **network** learns its units. A **fixed basis** only mixes terms chosen in advance."
BASES = (
    "Each rival is a **fixed basis**: polynomial, trigonometric, singleton fuzzy, a radial-basis "
    "grid or a frozen layer."
)


def numerals(values: Iterable[int]) -> dict[int, str]:
    return {value: f"{value:,}" for value in values}


def target() -> str:
    labels = {name: family.label for name, family in TARGETS.items()}
    formulas = "\n\n".join(f"{each.label}: $f(x) = {each.formula}$" for each in TARGETS.values())
    return controls.menu("Target", "target", labels, USUAL.target, help=formulas)


def equal_parameters() -> bool:
    budgets = {"h": "Equal h", "parameters": "Equal parameters"}
    meaning = (
        "Equal h: h terms and a constant. Equal parameters: h(p + 2) + 1 terms, which is the "
        "network's number of weights and biases."
    )
    return controls.choice("A fixed basis gets", "equal", budgets, "h", help=meaning) != "h"


def seed() -> int:
    return controls.number("Seed", "seed", 0, 9999, USUAL.seed, help=HINT)


def p_and_h() -> tuple[int, int]:
    """They start as the lecture's example."""
    p = controls.number("Inputs p", "p", 1, limits.MOST_DIMENSIONS, 10)
    return p, controls.number("Units h", "h", 1, LARGEST_H, 21, width=150)


def study_settings() -> dict[str, object]:
    """Call it inside a row."""
    sizes = numerals([16, 32, limits.MOST_UNITS])
    settings: dict[str, object] = {
        "target": target(),
        "h": controls.choice("Largest h", "max-h", sizes, USUAL.h),
        "equal_parameters": equal_parameters(),
    }
    with controls.drawer():
        return settings | rare_settings()


def rare_settings() -> dict[str, object]:
    every_p = numerals(range(1, limits.MOST_DIMENSIONS + 1))
    dimensions = controls.several("Inputs p", "dimensions", every_p, USUAL.dimensions, width=440)
    labels = {name: METHODS[name].label for name in FIXED_BASES}
    bases = controls.several("Fixed bases", "bases", labels, FIXED_BASES, width=440)
    settings: dict[str, object] = {"dimensions": dimensions, "methods": ["network", *bases]}
    with st.container(horizontal=True):
        settings["seed"] = seed()
        settings["seeds"] = controls.number(
            "Number of seeds", "seeds", 1, limits.MOST_SEEDS, USUAL.seeds
        )
        counts = {0: "Enough for h"} | numerals(POINT_COUNTS)
        if points := controls.menu("Training points", "points", counts, 0):
            settings["points"] = points
    return settings


def study_or_refusal(settings: Mapping[str, object]) -> Study | None:
    try:
        return validated(Study, settings)
    except InputError as error:
        notice(str(error))
        return None


def heading(name: str, lead: str = CONTEST) -> str:
    """What is being measured, and on which target."""
    family = TARGETS[name]
    return (
        f"{lead}  \n:small[**{family.label}.** {family.description} "
        f"Barron constant $C = {family.constant_formula}$.]"
    )
