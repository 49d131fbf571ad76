"""The lecture's two rates, as a calculator."""

from playground.lessons.barron.figures.bounds import rates_alone
from playground.lessons.barron.maths import theory
from playground.lessons.barron.maths.shallow import parameter_count
from playground.lessons.barron.views import settings
from playground.lessons.common.charts import charts
from playground.lessons.common.formulas import key_numbers, paragraph
from playground.lessons.common.frame import CHART_HEIGHT, View, finding
from playground.lessons.common.scene import beside
from playground.wording import number

CAVEAT = (
    "These are **rates without constants**, so neither is a forecast. 1/h is an upper bound, for "
    "targets whose Barron constant C is finite. h^(−2/p) is a **worst case**: every fixed "
    "basis has a hardest such target, and others can be far easier."
)
NOTES = r"""
Both constants are set to 1. Equal accuracy means $n^{-2/p} = 1/h$, so a fixed basis needs
$n = h^{p/2}$ terms, rounded up.

The lecture writes $O(h^{-2/p})$ for a fixed basis. That rate is a lower bound for the hardest
target, so we write $\Omega$. The lecture's $O(1/h)$ leaves out $C$, which can grow exponentially
with $p$. *The bound* puts the constants back.
"""


def show() -> None:
    p, h = settings.p_and_h(slow=False)
    terms = theory.terms_for_equal_rate(p, h)
    rates = {
        "Network, 1/h": number(theory.network_rate(h)),
        "Fixed basis, h^(−2/p)": number(theory.fixed_basis_rate(p, h)),
        "Terms for equal accuracy": f"{terms:,}" if terms < 1e8 else number(terms),
    }
    charts([rates_alone(p, h)], "rates", "The two rates", CHART_HEIGHT, least_width=280)
    beside(key_numbers(rates), paragraph(CAVEAT))
    finding(f"{exponents(p)} {cost_of_units(p, h)}")


def exponents(p: int) -> str:
    if p == 2:
        return "At p = 2 **the exponents agree**: both are −1. The errors need not."
    favoured = "network" if p > 2 else "fixed basis"
    return f"The exponents are −1 and −{2 / p:.2g}, which favours the {favoured}."


def cost_of_units(p: int, h: int) -> str:
    return f"A term has one parameter, but this network has {parameter_count(p, h):,} in all."


VIEW = View(
    "The arithmetic",
    "What do the two rates say?",
    show,
    guide="These are the lecture's two formulas, with no training at all. Slide p up from 2, and "
    "watch how many terms a fixed basis needs to keep up. Growth like this is called the "
    "curse of dimensionality.",
    notes=NOTES,
)
