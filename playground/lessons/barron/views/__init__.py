"""Barron's rates, measured. Each view has a module."""

from playground.lessons.barron.views import arithmetic, bound, fits, practice, rates

VIEWS = {
    "units": rates.AGAINST_H,
    "inputs": rates.AGAINST_P,
    "fits": fits.VIEW,
    "arithmetic": arithmetic.VIEW,
    "bound": bound.VIEW,
    "practice": practice.VIEW,
}
