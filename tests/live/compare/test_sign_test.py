from itertools import product

import numpy as np
import pytest

from playground.live.compare.measures import MEASURES
from playground.live.compare.sign_test import UNLIKELY, duels, sign_test, verdict
from playground.runs.scores import Score


@pytest.fixture
def said(compared):
    def say(*columns, measure="loss"):
        comparison = compared(vary="rate", values=[str(i + 1) for i in range(len(columns))])
        rows = [
            [value and Score(1, *[value] * 5) for value in row]
            for row in zip(*columns, strict=True)
        ]
        return verdict(comparison, MEASURES[measure], rows)

    return say


@pytest.mark.parametrize(("wins", "losses"), [(10, 0), (8, 2), (2, 7), (5, 5), (0, 0)])
def test_the_sign_test_counts_the_splits_that_are_as_uneven(wins, losses):
    splits = [abs(sum(tosses)) for tosses in product((1, -1), repeat=wins + losses)]
    assert sign_test(wins, losses) == np.mean(np.array(splits) >= abs(wins - losses))


@pytest.mark.parametrize(("variants", "seeds"), [(2, 10), (6, 10), (6, 40)])
def test_equal_variants_are_seldom_told_apart(variants, seeds):
    tables = np.random.default_rng(0).lognormal(size=(1_500, seeds, variants))
    alarms = [min(duel.chance for duel in duels(table)[1]) < UNLIKELY for table in tables]
    assert 0 < np.mean(alarms) < UNLIKELY


def test_pairing_finds_a_small_steady_lead_among_large_differences_between_seeds(said):
    losses = np.arange(1.0, 11)
    assert said(losses + 0.01, losses) == (
        "B, rate 2, had a lower training loss than A, rate 1, in 10 of 10 seeds (medians 5.5 and "
        "5.51). That is unlikely to be luck: between equals, the chance of so uneven a split is "
        "at most 0.20%."
    )


def test_five_seeds_can_prove_nothing(said):
    assert "could be luck: with fewer than 6 seeds" in said([1] * 5, [9] * 5)


def test_more_variants_need_more_seeds(said):
    assert "unlikely to be luck" in said([1] * 7, [2] * 7)
    assert "fewer than 9 seeds" in said(*([loss] * 7 for loss in (1, 2, 3, 4, 5)))


def test_a_close_rival_does_not_hide_a_clear_lead_over_another(said):
    sentence = said([1, 3] * 5 + [1], [2] * 11, [9] * 11)
    assert "closest rival B, rate 2, in 6 of 11" in sentence
    assert "could be luck. It does not show that the two are equal" in sentence
    assert sentence.endswith("But A's lead over C is unlikely to be luck.")


def test_a_higher_accuracy_wins_and_ties_are_counted(said):
    sentence = said([0.5, 0.5, 1], [0.9, 0.75, 1], measure="holdout-fit")
    assert sentence.startswith("B, rate 2, had a higher held-out accuracy")
    assert "2 of 3 seeds and tied in 1 (medians 90.0% and 50.0%)" in sentence


def test_a_lead_on_held_out_points_comes_with_its_limit(said):
    assert "held-out points is not tested" in said([1] * 6, [2] * 6, measure="holdout-loss")


def test_medians_that_disagree_with_the_count_are_pointed_out(said):
    assert "2 of 3 seeds, though its median is worse (5 against 2)" in said([1, 5, 8], [2, 1, 9])


def test_divergence_loses_and_is_named(said):
    sentence = said([None] * 6, [5] * 6)
    assert sentence.startswith("B, rate 2, had a lower training loss than A, rate 1, in 6 of 6")
    assert sentence.endswith("counts as last; 6 did.")
    assert said([None] * 2, [None] * 2) == "Every run diverged, so there is nothing to rank."


def test_equal_results_name_no_winner(said):
    assert "had the same training loss in all 2 seeds" in said([1, 2], [1, 2])
