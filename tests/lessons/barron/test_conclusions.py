import pytest

from playground.lessons.barron.maths import conclusions
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.tables import medians_csv, summary
from tests.lessons.barron.helpers import invented, measured

PAIR = ("network", "polynomial")


def textbook(method, p, h, seed):
    return h**-1.5 if method == "network" else h ** (-2 / p)


def level(errors):
    """Errors by p, as (network, polynomial), the same at every h."""
    return invented(
        lambda method, p, h, seed: errors[p][PAIR.index(method)],
        methods=PAIR,
        dimensions=tuple(errors),
    )


def test_a_point_is_the_median_in_a_band_of_all_seeds():
    results = invented(lambda method, p, h, seed: {1: 0.9, 2: 0.1, 3: 0.2}[seed], seeds=3)
    point = results.at("network", 5, 8)
    assert (point.least, point.error, point.most) == (0.1, 0.2, 0.9)


def test_a_slope_leaves_out_small_h_and_the_floor():
    errors = {1: 5, 2: 5, 4: 1e-2, 8: 1e-4, 16: 1e-6, 32: 9e-8}
    results = invented(lambda method, p, h, seed: errors[h])
    assert results.slope("network", 1) == pytest.approx(-6.643856)  # log₂ of 1/100
    assert invented(textbook, h=8).slope("network", 1) is None


def test_each_dimension_gets_the_verdict_of_its_numbers():
    results = level(
        {1: (1e-3, 1e-5), 2: (0.01, 0.015), 5: (0.01, 0.1), 6: (0.01, 0.3), 9: (2, 0.9)}
    )
    won, lost, drawn, failed = conclusions.who_wins(results, 32)
    assert "network wins** at p = 5 and 6: the best fixed basis has 10 to 30 times" in won
    assert "fixed basis wins** at p = 1: polynomial reaches 1.0×10⁻⁵" in lost
    assert "No clear winner** at p = 2:" in drawn
    assert "Every method fails** at p = 9: the lowest error is 0.90" in failed


@pytest.mark.parametrize(
    ("first", "last", "verb"),
    [(0.001, 0.002, "stays flat"), (0.001, 0.1, "climbs"), (0.25, 0.9, "climbs"), (1, 0.1, "goes")],
)
def test_the_effect_of_dimension_follows_the_numbers(first, last, verb):
    network, _ = conclusions.effect_of_dimension(level({5: (first, 1), 20: (last, 1)}), 32)
    assert network.startswith(f"**The network** {verb}")


def test_slopes_are_compared_with_the_rate():
    assert list(conclusions.slopes(invented(textbook))) == [
        "**The network's slope** is −1.50: its error falls faster than 1/h.",
        "**The polynomial slope** flattens from −2.00 at p = 1 to −0.10 at p = 20.",
    ]
    mixed = invented(lambda method, p, h, seed: h ** (-3 / p))
    assert "faster than 1/h at p = 1 and 2." in next(conclusions.slopes(mixed))
    slow, rising = (invented(lambda m, p, h, seed, to=power: h**to) for power in (-0.5, 0.5))
    assert next(conclusions.slopes(slow)).endswith("falls no faster than 1/h.")
    assert next(conclusions.slopes(rising)).endswith("is 0.50: its error does not fall.")


def test_a_fall_too_quick_for_a_slope_is_not_passed_over():
    results = invented(lambda m, p, h, seed: h ** (-20 if p == 1 else -0.5), dimensions=(1, 20))
    sentence = next(conclusions.slopes(results))
    assert "is −0.50 at p = 20: its error falls no faster than 1/h. At p = 1 it is" in sentence


def test_overfitting_is_named_only_where_there_is_a_gap():
    assert not list(conclusions.overfitting(invented(textbook), 32))
    results = invented(lambda method, p, h, seed: 0.5, textbook, methods=("network",))
    (sentence,) = conclusions.overfitting(results, 32)
    assert "0.0055 on its training points and 0.50 on fresh ones" in sentence


def test_the_bound_is_compared_in_the_same_units_as_the_error():
    results = invented(lambda *_: 0.01, methods=("network",), dimensions=(3,), h=16)
    (sentence,) = conclusions.looseness(results)  # C = 1, and the variance is 0.5
    assert "the bound is 0.50 times the variance" in sentence
    assert "50 times as high" in sentence
    assert "from about h = 8.0" in sentence


@pytest.mark.parametrize(
    ("p", "h", "ending"),
    [(10, 21, "until h = 1,376."), (10, 1376, "separates them.**"), (2, 100_000, "at any h.")],
)
def test_whether_the_bounds_separate_the_methods(p, h, ending):
    assert conclusions.both_bounds(p, h).endswith(ending)


def test_the_table_tells_a_grid_that_does_not_fit_from_one_still_to_come():
    results = measured(methods=("fuzzy",), dimensions=(10,))
    assert summary(results, 32)[1] == [["10", "*does not fit*"]]
    assert results.is_complete
    waiting = Results(results.study, {})
    assert summary(waiting, 32)[1] == [["10", "*not yet*"]]
    assert not waiting.is_complete


def test_after_a_stop_one_seed_is_not_passed_off_as_the_median():
    whole = invented(textbook, methods=PAIR, dimensions=(2,), seeds=3)
    first = whole.study.seed
    done = [job for job in whole.curves if job.method == "network" or job.task.seed == first]
    stopped = Results(whole.study, {job: whole.curves[job] for job in done})
    assert summary(stopped, 32)[1] == [["2", "0.0055 (−1.50)", "*not yet*"]]
    assert {row.split(",")[0] for row in medians_csv(stopped).split()[1:]} == {"network"}


@pytest.mark.parametrize(("error", "is_remarked"), [(0.68, False), (1.3, True)])
def test_an_error_above_one_is_explained_only_where_there_is_one(error, is_remarked):
    results = invented(lambda *_: error, methods=PAIR, dimensions=(2,))
    assert ("overfitting" in " ".join(conclusions.who_wins(results, 32))) == is_remarked


def test_the_best_picture_is_named_and_so_are_those_left_out():
    study = Study(target="product-of-sines", dimensions=(2,), h=2, points=256)
    pictures = {job.method: job.run() for job in study.picture_jobs()}
    sentence = conclusions.best_picture(pictures)
    assert sentence.startswith("**Network** has the lowest error")
    assert sentence.endswith("Singleton fuzzy and Radial-basis grid need more terms than this.")
