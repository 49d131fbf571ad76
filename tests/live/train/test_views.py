"""Each view's numbers equal those of a plain forward pass, or finite differences of it."""

import random
import tracemalloc

import numpy as np
import pytest

from playground.experiment.presets import dense
from playground.live.common import frames
from playground.live.common.costs import bare_footprint, footprint
from playground.live.common.frames import FrameOptions, Renderer
from playground.live.common.views.surface import SIDE, SurfaceView
from tests.runs.helpers import edit, run_of, state, tune

VIEWS = ("weights", "gradients", "point", "space", "surface")
SKIP = {"units": 4, "activation": "sigmoid", "skip": True}
CASES = {
    "spirals": {"training": {"l2": 0.01, "batch_size": 16}},
    "skips": {"layers": [*dense("tanh", 3), SKIP, SKIP]},
    "dropout": {"layers": [*dense("tanh", 5), {"kind": "dropout"}, *dense("sigmoid", 2)]},
    "radial": {"layers": [{"kind": "radial", "units": 5}]},
    "three classes": {"data": {"name": "iris"}, "layers": dense("tanh", 4)},
    "four inputs": {"data": {"name": "iris4"}, "layers": dense("tanh", 5)},
    "regression": {"data": {"name": "hills"}, "layers": dense("tanh", 4)},
    "no hidden layer": {"layers": [], "features": ["x1", "x2", "x1*x2"]},
}


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


class Plain:
    """The run's network again, with a row for each point and none of the engine's code."""

    def __init__(self, run):
        self.run, self.w = run, run.problem.network.w.astype(float)
        self.X, self.T = run.problem.X.T, run.problem.T.T
        self.training = slice(run.problem.train_count)
        self.layers = [layer for layer in run.experiment.layers if layer.kind != "dropout"]

    def matrices(self, w):
        shapes = [shape for shape in self.run.problem.network.shapes if shape[0]]
        parts = np.split(w, np.cumsum([rows * units for rows, units in shapes])[:-1])
        return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]

    def values(self, w, X):
        """The inputs, each hidden layer's outputs, and the last layer's sums."""
        *hidden, last = self.matrices(w)
        values = [X]
        for layer, W in zip(self.layers, hidden, strict=True):
            X = values[-1]
            if layer.kind == "radial":
                V = np.exp(-((X[:, :, None] - W[:-1]) ** 2).sum(axis=1) / W[-1] ** 2)
            else:
                V = {"tanh": np.tanh, "sigmoid": sigmoid}[layer.activation](X @ W[:-1] + W[-1])
            if getattr(layer, "skip", False):
                V[:, : X.shape[1]] += X
            values.append(V)
        return [*values, values[-1] @ last[:-1] + last[-1]]

    def loss(self, w, points):
        Z, T = self.values(w, self.X[points])[-1], self.T[points]
        if not self.run.problem.points.classes:
            return ((Z - T) ** 2 / 2).mean()
        if Z.shape[1] == 1:
            return (np.logaddexp(0, Z) - T * Z).mean()
        return (np.log(np.exp(Z).sum(axis=1)) - (T * Z).sum(axis=1)).mean()

    def cost(self, w):
        squares = sum((W[:-1] ** 2).sum() for W in self.matrices(w))
        return self.loss(w, self.training) + self.run.training.l2 * squares / 2

    def slopes(self, of):
        nudges = 1e-6 * np.eye(len(self.w))
        return np.array([of(self.w + h) - of(self.w - h) for h in nudges]) / 2e-6


@pytest.fixture(params=CASES.values(), ids=CASES)
def run(request):
    run = run_of(**request.param)
    run.train(60)
    return run


def frame(run, **options):
    return Renderer(run).frame(FrameOptions(**options), spare_seconds=60)


def rms(values):
    return np.sqrt(np.mean(np.square(values)))


def test_gradients_equal_finite_differences(run):
    plain, shown = Plain(run), frame(run, view="gradients", unit=(0, 0))
    gradient = plain.slopes(plain.cost)
    by_layer, gradients = plain.matrices(gradient), shown["gradients"]
    assert gradients["edges"] == pytest.approx(gradient[shown["edges"]], abs=1e-6)
    assert gradients["unit"] == pytest.approx(by_layer[0][:, 0], abs=1e-6)
    assert gradients["sizes"] == pytest.approx([rms(dW) for dW in by_layer], rel=1e-3)


def test_the_size_of_the_error_is_that_of_single_points_gradients_for_the_biases():
    run = run_of(data={"size": 20}, layers=dense("sigmoid", 3, 3, 3))
    plain = Plain(run)
    by_point = [
        plain.matrices(plain.slopes(lambda w, n=n: plain.loss(w, [n])))
        for n in range(run.problem.train_count)
    ]
    wanted = [rms([dW[-1] for dW in layer]) for layer in zip(*by_point, strict=True)]
    assert frame(run, view="gradients")["gradients"]["error_sizes"] == pytest.approx(wanted, 1e-4)


def test_one_points_values_and_chain_rule(run):
    plain = Plain(run)
    *values, _ = plain.values(plain.w, plain.X[[7]])
    gradients = plain.matrices(plain.slopes(lambda w: plain.loss(w, [7])))
    layers = [i for i, W in enumerate(run.problem.network.W) if W.size]
    for layer, dW in zip(layers, gradients, strict=True):
        point = frame(run, view="point", point=7, unit=(layer, 0))["point"]
        chain = point["chain"]
        error = chain["dloss_dv"] * chain["dv_dz"] if "dv_dz" in chain else chain["dloss_dz"]
        assert error * chain["dz_dw"] == pytest.approx(dW[:, 0], abs=1e-7)
        assert chain["dloss_dw"] == pytest.approx(dW[:, 0], abs=1e-7)
    assert point["loss"] == pytest.approx(plain.loss(plain.w, [7]))
    assert point["values"][: -len(run.problem.T)] == pytest.approx(np.hstack(values)[0])


def test_an_edge_carries_input_times_weight_forward_and_error_times_weight_back():
    plain = Plain(run := run_of(layers=dense("tanh", 3)))
    point = frame(run, view="point", point=3)["point"]
    weights = [W[:-1] for W in plain.matrices(plain.w)]
    inputs = plain.values(plain.w, plain.X[[3]])[:-1]
    errors = [dW[-1] for dW in plain.matrices(plain.slopes(lambda w: plain.loss(w, [3])))]
    assert point["errors"] == pytest.approx(np.hstack(errors), abs=1e-7)
    for name, factors in (("forward", [X.T for X in inputs]), ("back", errors)):
        wanted = [(W * factor).ravel() for W, factor in zip(weights, factors, strict=True)]
        assert point[name] == pytest.approx(np.hstack(wanted), abs=1e-6)


def places_in(space):
    left, right, bottom, top = space["extent"]
    return (left, bottom) + space["points"] / space["grain"] * (right - left, top - bottom)


def test_a_hidden_space_is_the_layers_outputs_along_two_directions_at_right_angles(run):
    plain = Plain(run)
    for number, V in enumerate(plain.values(plain.w, plain.X)[:-1]):
        space = frame(run, view="space", layer=number)["space"]
        flat = places_in(space)
        axes = np.linalg.lstsq(V, flat, rcond=None)[0]
        assert V @ axes == pytest.approx(flat, abs=0.01)
        assert axes.T @ axes == pytest.approx(np.eye(2), abs=0.02)
        assert space["share"] == pytest.approx(flat.var(0).sum() / V.var(0).sum(), abs=0.005)


@pytest.mark.parametrize("data", ["spirals", "iris"])
def test_in_the_last_space_each_point_lies_on_the_colour_of_its_prediction(data):
    run = run_of(data={"name": data})
    run.train(340)
    space, plain = frame(run, view="space")["space"], Plain(run)
    Z = plain.values(plain.w, plain.X)[-1]
    predicted = Z.argmax(axis=1) if Z.shape[1] > 1 else Z[:, 0] > 0
    cells = space["plane"].get("winners", space["plane"]["codes"] > 0).reshape(32, 32)[::-1]
    columns, rows = (32 * (space["points"] / space["grain"])).astype(int).T
    assert (cells[rows, columns] == predicted).mean() > 0.98
    assert data == "iris" or (cells == cells[0]).all()  # one upright line


def test_a_hidden_space_never_flips_between_frames():
    renderer = Renderer(run := run_of())
    for layer in (1, 2):
        before = None
        for _ in range(100):
            run.train(1)
            now = renderer.frame(FrameOptions(view="space", layer=layer))["space"]["points"].T
            assert before is None or min(np.diag(np.corrcoef(before, now), 2)) > 0.5
            before = now


def test_the_loss_surface_is_the_cost_over_the_paths_two_principal_directions(run):
    renderer, plain = Renderer(run), Plain(run)
    surface = renderer.frame(FrameOptions(view="surface"), spare_seconds=60)["surface"]
    steps, places = surface["path"][:, 0], surface["path"][:, 1:]
    again, path = run_of(**dict(run.experiment)), []
    for step in steps:
        again.train(int(step) - again.step)
        path.append(again.snapshot.w.astype(float))
    assert (steps[0], steps[-1]) == (0, 60)

    variances, directions = np.linalg.eigh(np.cov(path, rowvar=False))
    picture, axes = surface["slice"], directions[:, -2:]
    assert picture["share"] == pytest.approx(variances[-2:].sum() / variances.sum())
    # From a place on the map to the weights there, as the path's own places imply.
    flat = (np.array(path) - plain.w) @ axes
    to_flat = np.linalg.lstsq(places - places[-1], flat, rcond=None)[0]
    assert (places - places[-1]) @ to_flat == pytest.approx(flat, abs=1e-6)
    low, high = picture["levels"]
    for node in range(0, SIDE**2, 13):
        place = np.array([node % SIDE, SIDE - 1 - node // SIDE]) / (SIDE - 1)
        level = np.log10(plain.cost(plain.w + axes @ ((place - places[-1]) @ to_flat)))
        drawn = low + (int(picture["codes"][node]) + 127) / 254 * (high - low)
        assert drawn == pytest.approx(level, abs=(high - low) / 254)


def test_a_unit_over_the_data_is_its_output_on_the_plane():
    renderer, plain = Renderer(run := run_of()), Plain(run)
    shown = renderer.frame(FrameOptions(over_data=(1, 5)))["over_data"]
    X = run.problem.encoder.encode(renderer.plane.extent.grid(48)).T
    assert shown["codes"][0] / 127 == pytest.approx(plain.values(plain.w, X)[2][:, 5], abs=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_looking_changes_nothing_and_the_path_follows_rewinds_and_changes(seed):
    rng = random.Random(seed)
    runs = [run_of(data={"size": 100}, training={"batch_size": 10}) for _ in range(2)]
    renderer = Renderer(runs[0])
    for _ in range(25):
        amount = rng.randrange(1, 80)
        act = rng.choice(
            [
                lambda run, n=amount: run.train(n),
                lambda run, n=amount: run.train(n),
                lambda run, n=amount: run.go_to(run.end * n // 80),
                lambda run, n=amount: tune(run, l2=n / 1e4),
                lambda run, n=amount: edit(run, n / 40),
            ]
        )
        for run in runs:
            act(run)
        view = FrameOptions(view=rng.choice([*VIEWS, *["surface"] * 8]))
        renderer.frame(view, spare_seconds=rng.choice([0, 0.002]))
        watched, alone = ((state(run.snapshot), run.curve, run.end) for run in runs)
        assert watched == alone
    options = FrameOptions(view="surface")
    while not (kept := renderer.frame(options)["surface"])["is_final"]:
        pass
    fresh = frame(runs[1], view="surface")["surface"]
    assert kept["slice"]["share"] == pytest.approx(fresh["slice"]["share"])


@pytest.mark.parametrize("view", VIEWS)
def test_a_closed_view_is_not_computed(view, student, monkeypatch):
    needs = {"gradients": "full_gradient", "point": "PointView"}
    needs |= {"space": "SpaceView", "surface": "SurfaceView"}
    for name in needs.keys() - {view}:
        monkeypatch.delattr(frames, needs[name])
    (shown,) = student.ask("play", frames=1, steps_per_frame=5, view={"view": view})["frames"]
    assert shown.keys() & needs.keys() == {view} & needs.keys()


@pytest.mark.parametrize("name", ["divergence", "zeros", "steps", "second-order", "digits"])
@pytest.mark.parametrize("steps", [0, 30])
def test_every_view_has_a_frame_for_odd_runs(name, steps):
    run = run_of(name)
    run.train(steps)
    renderer = Renderer(run)
    for view in VIEWS:
        options = FrameOptions(view=view, layer=99, point=10**6, unit=(0, 0))
        assert renderer.frame(options)["view"] == view


def test_the_address_and_shared_links_keep_the_view(student):
    shown = {"view": "space", "layer": 1}
    assert student.ask("show", view=shown)["state"]["address"] == "view=space&layer=1"
    shown = {"view": "point", "point": 9, "panels": ["network", "result"]}
    url = student.ask("share", page="http://a/", what="start", shown=shown)["share"]["url"]
    assert url == "http://a/?v=1&data=spirals&view=point&point=9&panels=network,result&end=1"
    assert "error" not in student.open("link", url)
    assert "view" in student.open("link", "view=inside-out")["error"]


def test_a_hidden_space_arrives_whole_though_it_travels_as_differences(student):
    played = student.ask("play", frames=5, steps_per_frame=9, view={"view": "space", "layer": 0})
    for shown in played["frames"]:
        assert (shown["space"]["grid"] == played["frames"][0]["space"]["grid"]).all()
    played = student.ask("play", frames=5, steps_per_frame=9, view={"view": "space"})
    still = student.ask("show", view={"view": "space"})["still"]
    assert (played["frames"][-1]["space"]["points"] == still["space"]["points"]).all()


def test_the_loss_surface_holds_about_the_memory_that_it_is_charged():
    run = run_of(layers=dense("tanh", 80, 80), data={"name": "moons", "size": 40})
    run.train(40)
    tracemalloc.start()
    view = SurfaceView(run)
    assert view(seconds=60)["is_final"]
    with_view = tracemalloc.get_traced_memory()[0]
    del view
    held = with_view - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert 0 < held < footprint(run) - bare_footprint(run) < 5 * held
