from itertools import product

import numpy as np
import pytest

from playground.lessons.barron.maths import bases, theory
from playground.wording import number


def test_the_lectures_example():
    assert number(theory.fixed_basis_rate(10, 21)) == "0.54"
    assert number(theory.network_rate(21)) == "0.048"
    assert theory.terms_for_equal_rate(10, 21) == 4_084_101
    assert theory.fixed_basis_rate(2, 21) == pytest.approx(theory.network_rate(21))


def test_terms_are_rounded_up():
    assert [theory.terms_for_equal_rate(1, h) for h in (1, 2, 4, 5)] == [1, 2, 2, 3]


def test_the_bounds_do_not_separate_the_methods_in_the_lectures_example():
    assert theory.fixed_basis_bound(10, 21) == pytest.approx(0.0123, abs=5e-5)
    assert theory.network_bound(1, 21) == pytest.approx(0.19, abs=5e-3)
    assert theory.network_bound(3, 4) == 9
    assert 1300 < theory.h_where_bounds_part(10) < 1500


@pytest.mark.parametrize(("p", "h"), list(product([1, 2, 3], [1, 5, 21])))
def test_the_worst_case_agrees_with_listing_the_waves(p, h):
    reach = 60 if p == 1 else 10
    norms = np.sort([sum(map(abs, k)) for k in product(range(-reach, reach + 1), repeat=p)])[1:]
    bounds = (np.arange(1, len(norms) + 1) - h) / (2 * np.pi**2 * np.cumsum(norms**2))
    assert theory.fixed_basis_bound(p, h) == pytest.approx(bounds.max())


def test_a_real_basis_has_a_target_as_hard_as_the_worst_case_says():
    x = np.linspace(-1, 1, 2001)
    terms = bases.polynomial(1, 9, None)(x[None]).T
    waves = [wave(np.pi * k * x) / (np.pi * k) for k in range(1, 12) for wave in (np.cos, np.sin)]
    worst = np.linalg.lstsq(terms, np.transpose(waves))[1].max() / len(x)
    assert theory.fixed_basis_bound(1, 9) < worst


@pytest.mark.parametrize("p", range(5, 21))
def test_the_bounds_part_where_it_says_and_no_sooner(p):
    def have_parted(h):
        return theory.network_bound(1, h) < theory.fixed_basis_bound(p, h)

    parting = theory.h_where_bounds_part(p)
    assert have_parted(parting)
    assert not any(map(have_parted, np.linspace(1, parting - 1, 40).astype(int).tolist()))
