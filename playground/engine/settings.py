"""The choices that may change in the middle of a run.

The engine reads only each one's name and value. The rest of its declaration tells the app
how to show, check and write it, so this is the one place where a training setting is declared.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, slots=True)
class Range:
    least: float
    most: float
    unit: str = ""
    scale: int = 1  # 100 shows a share as a percentage
    excludes_least: bool = False
    excludes_most: bool = False


@dataclass(frozen=True, eq=False)
class Setting:
    label: str
    help: str
    link: str  # its name in a link
    control: str  # what an exercise locks to keep it fixed
    short: str = ""  # its name in a caption such as "rate 0.1", if that is not the label
    caption: Callable[[Any], str] | None = None  # for a caption of another form
    range: Range | None = None  # a number has one
    none: str = ""  # the word for None; "usual" stands for the optimizer's own value
    stops: tuple[float, ...] = ()  # of its slider
    to_compare: tuple[float, ...] = ()  # the values that Compare offers, if not the stops
    on_first_screen: bool = False  # else it is under More
    # It has an effect only if the chosen optimizer or schedule passes this test.
    needs: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)

    @property
    def noun(self) -> str:
        return self.short or self.label


PENALTIES = (0, 1e-5, 3e-5, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1)
SHARES = (0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999)
A_RATE = {"optimizer": lambda optimizer: optimizer.uses_rate}


def setting(default: object, **about: Any) -> Any:
    return field(default=default, metadata={"setting": Setting(**about)})


@dataclass(frozen=True, slots=True)
class Settings:
    optimizer: str = setting(
        "adam",
        label="Optimizer",
        help="The rule that turns the gradient ∇J into a change of the weights.",
        link="optimizer",
        control="optimizer",
        short="optimizer",
        on_first_screen=True,
    )
    learning_rate: float = setting(
        0.03,
        label="Rate",
        help="The learning rate α. It scales each change of the weights.",
        link="rate",
        control="rate",
        short="rate",
        range=Range(0, 1000, excludes_least=True),
        stops=(1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10),
        on_first_screen=True,
        needs=A_RATE,
    )
    batch_size: int | None = setting(
        None,
        label="Batch",
        help="How many training points each step learns from.",
        link="batch",
        control="batch",
        short="batch",
        range=Range(1, 10**9, " points"),
        none="full",
        stops=(1, 2, 4, 8, 16, 32, 64, 128, 256),
        on_first_screen=True,
    )
    schedule: str = setting(
        "constant",
        label="Schedule",
        help="How the rate changes as training goes on.",
        link="schedule",
        control="schedule",
        short="schedule",
        caption=lambda name: f"{name} rate",
        needs=A_RATE,
    )
    schedule_steps: int = setting(
        500,
        label="Schedule length τ",
        help="The number of steps τ in the schedule's formula.",
        link="tau",
        control="schedule",
        short="τ",
        range=Range(1, 10**9, " steps"),
        to_compare=(30, 100, 300, 1000, 3000, 10),
        needs=A_RATE | {"schedule": lambda schedule: "τ" in schedule.formula},
    )
    l1: float = setting(
        0.0,
        label="L1",
        help="A penalty on |w|. It drives some weights to exactly zero.",
        link="l1",
        control="penalties",
        range=Range(0, 100),
        stops=PENALTIES,
        to_compare=(0, 1e-5, 1e-4, 0.001, 0.01, 0.1),
    )
    l2: float = setting(
        0.0,
        label="L2",
        help="A penalty on w². It keeps all weights small.",
        link="l2",
        control="penalties",
        range=Range(0, 100),
        stops=PENALTIES,
        to_compare=(0, 1e-4, 0.001, 0.01, 0.1, 1),
    )
    beta: float | None = setting(
        None,
        label="β",
        help="Balances earlier gradients against the new one, as in the optimizer's formula.",
        link="beta",
        control="optimizer",
        range=Range(0, 1, excludes_most=True),
        none="usual",
        stops=SHARES,
        to_compare=(0, 0.1, 0.5, 0.9, 0.99, 0.999),
        needs={"optimizer": lambda optimizer: optimizer.usual_beta is not None},
    )
    gamma: float | None = setting(
        None,
        label="γ",
        help="The share of the running mean of squared gradients that each step keeps.",
        link="gamma",
        control="optimizer",
        range=Range(0, 1, excludes_most=True),
        none="usual",
        stops=SHARES,
        to_compare=(0.1, 0.5, 0.9, 0.99, 0.999, 0),
        needs={"optimizer": lambda optimizer: optimizer.usual_gamma is not None},
    )
    damped: bool = setting(
        True,
        label="Damp Newton's steps",
        help="Keeps Newton's method from heading for a maximum or a saddle.",
        link="damped",
        control="optimizer",
        short="damping",
        caption=lambda is_on: "damped" if is_on else "undamped",
        needs={"optimizer": lambda optimizer: optimizer.label == "Newton"},
    )
