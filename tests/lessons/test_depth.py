import numpy as np
import pytest
from numpy.testing import assert_allclose

from playground.engine.network import Pass
from playground.engine.objective import Objective
from playground.experiment.problem import Problem
from playground.lessons.common.figures.mosaic import mosaic
from playground.lessons.depth.maths import by_layer, contest, digits, faces
from playground.lessons.depth.maths.autoencoder import MESH, Autoencoder, folds
from playground.lessons.depth.maths.contest import Entry
from playground.lessons.depth.views.manifold import SEED
from tests.engine.helpers import differences
from tests.lessons.viewing import check_with_plotly, result, view

SEEDS = range(3)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("deep-or-wide", {"done": 0, "deep": 2}),
        ("deep-or-wide", {"done": 1}),
        ("deep-or-wide", {"done": 6}),
        ("features", {}),
        ("features", {"trained": "off", "data": "circles", "seed": 999}),
        ("gradients", {}),
        ("gradients", {"layers": 2, "init": "he"}),
        ("gradients", {"init": "small"}),
        ("autoencoder", {}),
        ("autoencoder", {"code": 1}),
        ("autoencoder", {"done": 0}),
        ("manifold", {"c1": -1.2, "c2": 1.2}),
    ],
)
def test_views_draw_figures_that_plotly_knows(name, settings):
    check_with_plotly(view("depth", name, **settings).figures)


@pytest.mark.parametrize("deep", contest.DEEP.values())
def test_the_wide_network_never_has_fewer_parameters(deep):
    sizes = [
        Problem(Entry("spirals", widths, 0).experiment()).network.w.size
        for widths in (deep, contest.wide_rival(deep))
    ]
    assert sizes[0] == contest.parameters(deep)
    assert 0 <= sizes[1] - sizes[0] < 4


def median_accuracy(data, widths, seeds=SEEDS):
    return np.median([result(Entry(data, widths, seed)).accuracy for seed in seeds])


def test_depth_pays_on_the_spirals_but_not_on_the_checkerboard():
    deep = contest.DEEP[3]
    wide = contest.wide_rival(deep)
    assert median_accuracy("spirals", deep) > median_accuracy("spirals", wide) + 0.05
    assert median_accuracy("checkerboard", wide, range(2)) > 0.97  # no room to gain


def test_the_drawn_network_is_the_one_that_was_scored():
    outcome = result(Entry("spirals", contest.DEEP[3], 0))
    problem = Problem(outcome.experiment)
    said = outcome.model().predict(problem.inputs[problem.train_count :]).astype(int)
    right = said == problem.targets[problem.train_count :]
    assert right.mean() == pytest.approx(outcome.accuracy, abs=0.003)


def test_sign_changes_are_counted_along_rows_and_columns():
    stripes = np.tile([1, -1, 1, -1], (4, 1))
    assert by_layer.crossings(np.array([stripes, stripes * stripes.T])).tolist() == [1.5, 3]


@pytest.mark.parametrize("seed", SEEDS)
def test_intricate_features_are_learnt_and_only_where_the_data_needs_them(seed):
    def crossings(data, steps=by_layer.FEATURE_STEPS):
        return by_layer.features(by_layer.feature_experiment(data, seed), steps).crossings

    for data in ("spirals", "checkerboard"):
        assert crossings(data)[0].max() <= 1
        assert (np.diff(crossings(data).mean(axis=1)) > 0).all()
        assert crossings(data)[-1].mean() > 2
    assert crossings("spirals", 0)[-1].mean() < 1.5
    assert crossings("circles")[-1].mean() < 1.5


def gradients(activation, seed, depth=8, start="glorot"):
    return by_layer.gradients(by_layer.gradient_experiment(activation, depth, start, seed))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_gradient_vanishes_under_sigmoids_or_small_weights(seed):
    assert gradients("sigmoid", seed).first_over_last < 1e-3
    assert gradients("sigmoid", seed, depth=2).first_over_last > 0.01
    assert gradients("sigmoid", seed).costs[-1] == pytest.approx(np.log(2), abs=0.01)
    for activation in ("tanh", "relu"):
        usual, small = gradients(activation, seed), gradients(activation, seed, start="small")
        assert 0.1 < usual.first_over_last < 10
        assert usual.costs[-1] < 0.35
        assert small.sizes[0, 0] < usual.sizes[0, 0] / 100


def test_the_gradients_size_agrees_with_finite_differences():
    trainer = Problem(by_layer.gradient_experiment("tanh", 2, "glorot", 0)).start()
    passes = Pass(trainer.network.astype(float), trainer.points)
    J = Objective(passes, trainer.loss, trainer.penalty, trainer.X.astype(float), trainer.T)
    *hidden, _ = passes.network.split(differences(J.cost, passes.network.w))
    expected = [np.sqrt(np.mean(dW[:-1] ** 2)) for dW in hidden]
    assert_allclose(gradients("tanh", 0, depth=2).sizes[0], expected, rtol=1e-4)


def test_two_numbers_hold_a_face_unless_the_mesh_twists():
    stories = [result(Autoencoder(2, seed)) for seed in range(10)]
    flat = [history for history in stories if not folds(history.codes[-1])]
    assert 6 <= len(flat) <= 9
    assert not folds(stories[SEED].codes[-1])
    assert max(history.errors[-1] for history in flat) < 0.015
    assert min(history.flat_error for history in stories) > 0.25


@pytest.mark.parametrize("seed", range(1, 4))
def test_one_number_does_not(seed):
    assert result(Autoencoder(1, seed)).errors[-1] > 0.1


def test_a_twist_is_told_from_a_warp():
    turn, smile = faces.lattice(MESH)[0].reshape(2, MESH, MESH)
    assert not folds(np.array([smile**3 + smile, np.exp(turn) + smile]))
    assert folds(np.array([turn, (turn + 0.1) * smile]))


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_code_between_four_faces_draws_the_face_between_them(seed):
    history = result(Autoencoder(2, seed))
    mesh = history.mesh()
    for row, column in [(0, 0), (3, 6), (7, 2)]:
        code = mesh[:, row : row + 2, column : column + 2].mean(axis=(1, 2))
        match = faces.nearest_face(history.decode(code[:, None])[:, 0])
        between = (np.array([column, row]) + 0.5) / 4 - 1
        assert_allclose([match.turn, match.smile], between, atol=0.11)
        assert match.distance < faces.distance_of_noise() / 20


def test_the_feature_maps_are_the_right_way_up():
    """Layer 1 is at the bottom, and x₂ runs upwards in each map."""
    z = view("depth", "features", data="spirals", trained="off").figures[0]["data"][0]["z"]
    model = Problem(by_layer.feature_experiment("spirals", 0))
    model.start()
    corners = model.encoder.encode(np.array([[-1, -1], [1, -1], [-1, 1]]))
    W, last = model.network.W[0], by_layer.MAP_SIDE + 1
    expected = np.tanh(W[:-1, 0] @ corners + W[-1, 0])
    assert_allclose([z[2, 2], z[2, last], z[last, 2]], expected, atol=1e-5)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.thorough)])
def test_units_get_more_specific_to_one_digit_layer_by_layer_and_by_training(seed):
    at_start, trained = (digits.hierarchy(digits.experiment(seed), n) for n in (0, digits.STEPS))
    first, second, third = trained.same_digit.mean(axis=1)
    assert first < second < third
    assert third > at_start.same_digit[-1].mean()
    assert trained.held_out_accuracy > 0.93


def test_a_filters_picture_is_the_mean_of_the_patches_that_suit_it_best():
    problem = Problem(digits.experiment(0))
    problem.start()
    weights, found = problem.network.W[0][:-1, 0].reshape(3, 3), []
    for seen, image in zip(
        problem.X.T.reshape(-1, 8, 8), problem.inputs.reshape(-1, 8, 8), strict=True
    ):
        places = [np.s_[i : i + 3, j : j + 3] for i in range(6) for j in range(6)]
        sums = [(seen[place] * weights).sum() for place in places]
        found.append((max(sums), image[places[np.argmax(sums)]] / 16))
    best = [patch for _, patch in sorted(found, key=lambda each: -each[0])[:40]]
    shown = digits.hierarchy(problem.experiment, 0).pictures[0][0]
    assert_allclose(shown, np.mean(best, axis=0), atol=0.03)


def test_a_mosaic_is_listed_from_the_top_and_drawn_from_the_bottom():
    tiles = np.arange(8).reshape(2, 2, 2, 1)
    assert mosaic(tiles, gap=0).tolist() == [[5, 7], [4, 6], [1, 3], [0, 2]]
