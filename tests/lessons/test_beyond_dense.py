import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.lessons.beyond_dense.maths import sequences, shapes
from playground.lessons.beyond_dense.maths.sequences import TASKS, Trial
from playground.lessons.beyond_dense.maths.shapes import SHAPES, SHIFT, SIDE
from tests.lessons.viewing import check_with_plotly, result, view

every_seed = pytest.mark.parametrize("seed", range(3))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("filters", {}),
        ("filters", {"shape": "diamond", "across": -3, "up": 3, "seed": 999}),
        ("shifted", {}),
        ("shifted", {"region": "middle", "pictures": 16}),
        ("shifted", {"region": "anywhere", "pictures": 1024}),
        ("unrolled", {}),
        ("unrolled", {"task": "parity", "length": 16, "plus": ""}),
        ("longer", {}),
        ("longer", {"done": 0}),
        ("longer", {"done": 3, "units": 1}),
    ],
)
def test_views_draw_figures_that_plotly_knows(name, settings):
    check_with_plotly(view("beyond_dense", name, **settings).figures)


def test_a_shift_up_and_across_is_drawn_up_and_across():
    picture, maps, _ = view("beyond_dense", "filters", shape="plus", across=3, up=-2).figures
    rows, columns = np.nonzero(picture["data"][0]["z"])
    assert (columns.mean() - SIDE // 2, rows.mean() - SIDE // 2) == (3, -2)
    *heatmaps, rings = maps["data"]
    lit = [trace for trace in heatmaps[1::2] if np.ptp(trace["z"])]
    for trace, x, y in zip(lit, rings["x"], rings["y"], strict=True):
        ringed = trace["z"][np.searchsorted(trace["y"], y) - 1, np.searchsorted(trace["x"], x) - 1]
        assert ringed == trace["z"].max()


@every_seed
@pytest.mark.parametrize("shape", SHAPES)
def test_the_maps_move_with_the_shape_and_the_answer_stays(shape, seed):
    network = shapes.trained("convolutional", "middle", 64, seed).network
    middle = shapes.one_picture(shape, 0, 0)
    assert network.predict(middle)[list(SHAPES).index(shape)] > 0.9
    for across, up in [(SHIFT, SHIFT), (-SHIFT, 1), (2, -SHIFT)]:
        moved = shapes.one_picture(shape, across, up)
        expected = np.roll(shapes.filters_and_maps(network, middle)[1], (-up, across), (1, 2))
        assert_allclose(shapes.filters_and_maps(network, moved)[1], expected, atol=1e-5)
        assert_allclose(network.predict(moved), network.predict(middle), atol=1e-5)


@every_seed
def test_only_the_convolution_knows_a_shape_in_a_new_place(seed):
    dense, convolutional = (shapes.trained(kind, "left", 256, seed) for kind in shapes.HIDDEN)
    assert dense.training_accuracy > 0.98
    assert dense.by_place[-1, :, :SHIFT].mean() > 0.75
    assert dense.by_place[-1, :, SHIFT:].mean() < 0.4
    assert convolutional.by_place[-1, :, SHIFT:].mean() > 0.97
    assert (convolutional.network.w.size, dense.network.w.size) == (8 * 10 + 9 * 4, 7364)


@every_seed
def test_a_dense_network_needs_many_more_pictures(seed):
    def accuracy(kind, count):
        return shapes.trained(kind, "anywhere", count, seed).fresh_accuracy

    assert accuracy("dense", 16) < 0.4
    assert 0.75 < accuracy("dense", 1024) < accuracy("convolutional", 16)


@pytest.mark.parametrize(
    ("sequence", "answers"),
    [
        ([0, 0, 1, -1, -1], [True, False, True]),
        ([-1, 1, 1, 1, 1], [False, True, False]),
        ([0, -1, 1, -1, 1], [False, False, False]),
    ],
)
def test_the_tasks_answers(sequence, answers):
    assert [task.answer(np.c_[sequence]).item() for task in TASKS.values()] == answers


def test_training_sees_every_short_sequence_and_no_long_one():
    seen = {tuple(np.trim_zeros(column)) for column in sequences.training_set().T}
    assert len(seen) == 2 + 4 + 8 + 16 + 32 + 64
    assert max(map(len, seen)) == 6


def accuracies(task, units=sequences.UNITS):
    return np.array([result(Trial(task, units, seed)) for seed in range(5)])


def test_memory_lasts_with_even_one_unit():
    assert np.median(accuracies("first")[:, -1]) > 0.99
    assert np.median(accuracies("first", units=1)[:, -1]) > 0.99


def test_a_count_fades_with_length():
    majority = accuracies("majority")
    assert majority[:, 0].min() > 0.98
    assert majority[:, 2].min() > 0.85
    assert majority[:, -1].max() < 0.85


def test_parity_can_be_fitted_without_its_rule():
    parity = accuracies("parity")
    assert ((parity[:, 0] > 0.95) & (parity[:, -1] < 0.6)).any()


def test_the_unrolled_picture_follows_the_formula_in_the_notes():
    network, sequence = sequences.trained("majority", 8, 0), np.array([1.0, -1, -1, 1, 1, 1, -1])
    reading, (W, W_out), v = sequences.read(network, "majority", sequence), network.W, np.zeros(8)
    for t, x in enumerate(sequence):
        v = np.tanh(W[0] * x + W[1:-1].T @ v + W[-1])
        y = 1 / (1 + np.exp(-(v @ W_out[:-1] + W_out[-1]).item()))
        assert_allclose(reading.states[:, t], v, atol=1e-4)
        assert reading.outputs[t] == pytest.approx(y, abs=1e-4)
    assert reading.answers.tolist() == (sequence.cumsum() > 0).tolist()


@pytest.mark.parametrize(("plus", "said"), [("1", "yes"), ("2,3,4", "no")])
def test_the_sentence_gives_the_networks_answer(plus, said):
    assert f"**{said}**, which is right" in view("beyond_dense", "unrolled", plus=plus).text
