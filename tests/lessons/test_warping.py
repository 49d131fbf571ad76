import numpy as np
import pytest

from playground.lessons.common.maths.replay import replay
from playground.lessons.warping import maths as lesson
from playground.lessons.warping.figures.spaces import GRID, layer_by_layer
from playground.lessons.warping.views import VIEWS
from tests.lessons.viewing import check_with_plotly, model_in_playground, view

SEEDS = range(6)


@pytest.mark.parametrize("name", VIEWS)
def test_each_view_opens_on_parted_classes_and_so_does_its_link(name):
    seen = view("warping", name)
    check_with_plotly(seen.figures)
    assert "**120 of 120**" in seen.text
    points = seen.link.experiment.data.points()
    predicted = model_in_playground(seen.link).predict(points.inputs)
    assert (predicted.astype(int) == points.targets).all()


def test_a_network_that_sticks_is_said_to():
    assert lesson.narrow_run(1, 1).share_right() < 1
    assert "falls short" in view("warping", "layers", layers=1, seed=1).text


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_morph_passes_through_each_layers_values(depth):
    run = lesson.narrow_run(depth, 0)
    figure, captions = layer_by_layer(run)
    _, zeros, _, line, numbers = figure["data"]
    # As a student reads them off the axes, whose numbers have one decimal.
    reach = np.array(numbers["text"].values)[:, [2, 5], None].astype(float)
    frames = reach * np.stack([zeros["x"].values, zeros["y"].values], axis=1)
    last_with = {caption: frame for frame, caption in enumerate(captions)}
    V = run.problem.X[:, run.problem.targets == 0]
    for layer, W in enumerate(run.networks[-1].W[:-1], start=1):
        Z = W[:2].T @ V + W[2][:, None]
        V = np.tanh(Z)
        assert frames[last_with[f"layer {layer}: weights and biases"]] == pytest.approx(Z, abs=0.05)
        assert frames[last_with[f"layer {layer}: tanh"]] == pytest.approx(V, abs=0.05)
    assert len(frames) == len(captions)
    assert np.isfinite(line["x"].values[:, 0]).nonzero()[0].tolist() == [len(frames) - 1]
    ends = reach[-1] * [line["x"].values[-1], line["y"].values[-1]]
    across = ends[:, 1] - ends[:, 0]
    normal = run.networks[-1].W[-1][:2, 0]
    assert abs(across @ normal) < 0.06 * np.hypot(*across) * np.hypot(*normal)


def test_the_gaps_between_grid_lines_stay_gaps():
    V = lesson.spaces(lesson.narrow_run(2, 0).networks[-1], GRID)[-1]
    assert (np.isnan(V[0]) == np.isnan(GRID).any(axis=0)).all()


@pytest.mark.parametrize("data", lesson.DATA)
def test_training_parts_the_classes_from_most_starts(data):
    runs = [lesson.run_in_frames(data, seed) for seed in SEEDS]
    assert all(run.share_right(0) < run.share_right() for run in runs)
    assert sum(run.share_right() == 1 for run in runs) >= 5


@pytest.mark.parametrize("seed", SEEDS)
def test_rings_need_a_third_unit(seed):
    runs = lesson.rings_runs(seed)
    assert runs[2].share_right() < 0.95
    assert runs[3].share_right() == 1


@pytest.mark.parametrize("widths", [(2,), (2, 2, 2)])
@pytest.mark.parametrize("seed", range(3))
def test_neither_time_nor_depth_lets_two_units_part_the_rings(widths, seed):
    """On a whole ring, since the boundary can slip out between two of the data's points."""
    run = replay(lesson.experiment("circles", widths, seed), (3000,))
    radii, angles = np.hypot(*run.problem.inputs.T), np.linspace(0, 2 * np.pi, 20_000)
    ring = radii.max() * np.column_stack([np.cos(angles), np.sin(angles)])
    disc = run.problem.inputs[radii < radii.mean()]
    on_ring, on_disc = (run.networks[-1].sums(run.problem.encoder.encode(x)) for x in (ring, disc))
    assert np.intersect1d(on_ring > 0, on_disc > 0).size > 0
