"""The settings that the views share. Each keeps its value across views and pages."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from playground.approximation import study as limits
from playground.approximation.methods import FIXED_BASES, METHODS
from playground.approximation.study import Study
from playground.approximation.targets import TARGETS
from playground.errors import InputError
from playground.experiment.validation import validated

USUAL = Study(seeds=3)

T = TypeVar("T")


def kept(name: str) -> dict[str, Any]:
    return {"key": f"barron_{name}", "persist_state": "session"}


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def choice(label: str, name: str, options: Mapping[T, str], default: T, **more: Any) -> T:
    chosen = st.segmented_control(
        label,
        list(options),
        default=default,
        format_func=options.__getitem__,
        required=True,
        wrap=True,
        **kept(name),
        **more,
    )
    return default if chosen is None else chosen


def numbers(values: Sequence[int]) -> dict[int, str]:
    return {value: str(value) for value in values}


def target() -> str:
    labels = {name: family.label for name, family in TARGETS.items()}
    return st.selectbox(
        "Target", list(labels), format_func=labels.__getitem__, width=170, **kept("target")
    )


def equal_parameters() -> bool:
    return choice(
        "A fixed basis gets",
        "budget",
        {False: "Equal h", True: "Equal parameters"},
        False,
        help="Equal h: h terms and a constant. Equal parameters: h(p + 2) + 1 terms, which is "
        "the network's number of weights and biases.",
    )


def seed() -> int:
    return st.number_input("Seed", 0, 9999, USUAL.seed, width=130, **kept("seed"))


def study_settings() -> dict[str, object]:
    """Call it inside a `row`."""
    settings: dict[str, object] = {
        "target": target(),
        "h": choice("Largest h", "h", numbers([16, 32, limits.MOST_UNITS]), USUAL.h),
        "equal_parameters": equal_parameters(),
    }
    with st.popover("More", icon=":material/tune:"):
        settings["dimensions"] = st.pills(
            "Dimensions p",
            range(1, limits.MOST_DIMENSIONS + 1),
            selection_mode="multi",
            default=USUAL.dimensions,
            wrap=True,
            width=440,
            **kept("dimensions"),
        )
        bases = st.pills(
            "Fixed bases",
            FIXED_BASES,
            selection_mode="multi",
            default=FIXED_BASES,
            format_func=lambda name: METHODS[name].label,
            wrap=True,
            width=440,
            **kept("bases"),
        )
        settings["methods"] = ["network", *bases]
        with row():
            settings["seed"] = seed()
            settings["seeds"] = st.number_input(
                "Number of seeds", 1, limits.MOST_SEEDS, USUAL.seeds, width=130, **kept("seeds")
            )
            if points := st.selectbox(
                "Training points",
                [0, limits.FEWEST_POINTS, 512, 2048, 8192, limits.MOST_POINTS],
                format_func=lambda points: f"{points:,}" if points else "Enough for h",
                width=150,
                **kept("points"),
            ):
                settings["points"] = points
    return settings


def study_or_refusal(settings: Mapping[str, object]) -> Study | None:
    try:
        return validated(Study, settings)
    except InputError as error:
        st.error(str(error), icon=":material/block:")
        return None


def target_heading(name: str) -> str:
    family = TARGETS[name]
    return (
        f"$f(x) = {family.formula}$ &emsp; Barron constant $C = {family.constant_formula}$  \n"
        f":small[{family.description}]"
    )
