"""Slices, confusion matrices and images on the page, against the exported model."""

import numpy as np
import pytest

from playground.experiment.data.bundled import digits
from playground.files.model_file import read_model, read_run
from playground.live.common.frames import FrameOptions, Renderer
from tests.live.tabs import Comparer

A, B = np.random.default_rng(0).normal(size=(2, 60)).round(2)
SHIFTS = np.array(["day", "dusk", "night"])[np.arange(60) % 3]
PAY = (100 + 20 * A + 30 * (SHIFTS == "night")).round()
TABLE = "shift,a,b,pay\n" + "".join(
    map("{},{},{},{}\n".format, SHIFTS, A, ["", *B[1:]], PAY, strict=True)
)
SEVEN = [[(20, 20), (80, 20), (45, 95)]]


def use(student, table):
    student.open("table", table)
    assert "error" not in student.ask("columns", use=True)


def test_the_slice_starts_on_the_best_pair_and_holds_the_others_at_their_medians(student):
    student.configure(data={"name": "iris4"})
    student.train(30)
    assert student.scene["slice"] == {"pair": [2, 3], "held": [5.8, 3, 4.35, 1.3]}
    reply = student.ask("show", view={"across": 3, "up": 1, "probe": (5, 7)})
    assert [axis["name"] for axis in reply["scene"]["axes"]] == ["petal_length", "sepal_length"]
    assert "across=3&up=1" in reply["state"]["address"]
    outputs = read_model(student.file()).outputs([7, 3, 5, 1.3])[0]
    assert reply["still"]["probe"]["outputs"] == pytest.approx(outputs)
    assert student.ask("show", view={"across": 9, "up": 1})["scene"]["slice"]["pair"] == [2, 3]


def test_rings_and_the_confusion_matrix_follow_the_whole_row(student):
    student.configure(data={"name": "iris4"})
    student.train(5)
    problem, fit = read_run(student.file()).problem, student.frame["fit"]
    true = np.array(problem.points.classes)[problem.targets]
    predicted = read_model(student.file()).predict(problem.inputs)
    assert 0 < len(fit["wrong"]) < 150
    assert fit["wrong"].tolist() == np.flatnonzero(true != predicted).tolist()
    pairs, classes = list(zip(true[120:], predicted[120:], strict=True)), problem.points.classes
    assert fit["confusion"] == [[pairs.count((a, b)) for b in classes] for a in classes]
    assert student.scene["baselines"] == pytest.approx([1 / 3, 1 / 3])


def test_two_inputs_get_none_of_this(student):
    assert (student.scene["fit"], student.scene["baselines"]) == (None, [None, None])
    assert "fit" not in student.frame


def test_a_regression_with_text_and_a_gap_is_drawn_and_kept(student):
    use(student, TABLE)
    student.train(60)
    assert student.scene["feature_labels"][:3] == ["shift = day", "shift = dusk", "shift = night"]
    model, truths = read_model(student.file()), student.scene["fit"]["truths"]
    predictions = model.predict(list(zip(SHIFTS, A, [None, *B[1:]], strict=True)))
    shown = sorted(zip(truths, student.frame["fit"]["predictions"], strict=True))
    assert np.allclose(shown, sorted(zip(PAY, predictions, strict=True)), atol=1e-3)
    probe = student.ask("show", view={"across": 1, "up": 2, "probe": (1.8, 0.5)})["still"]["probe"]
    held = student.scene["slice"]["held"][2]
    assert probe["prediction"] == pytest.approx(model.predict([["night", 0.5, held]])[0])
    before = student.file()
    student.restart_server()
    assert student.file() == before
    assert "two inputs" in student.draw(erased=[0])["error"]


def test_a_feature_map_is_its_filter_slid_over_the_image(student):
    student.ask("preset", name="digits")
    student.train(3)
    run = read_run(student.file())
    frame = Renderer(run).frame(FrameOptions(point=5))
    image = digits().inputs[run.problem.numbers[5]].reshape(8, 8)
    scaled = (image - run.problem.encoder.center[0]) / run.problem.encoder.scale[0]
    W = run.problem.network.W[0]
    patches = np.lib.stride_tricks.sliding_window_view(scaled, (3, 3)).reshape(36, 9)
    maps = np.maximum(patches @ W[:-1] + W[-1], 0).T.reshape(8, 6, 6)
    shown = frame["maps"][:8].reshape(8, 24, 24)[:, ::4, ::4]
    assert abs(shown - 127 * maps / maps.max()).max() <= 0.51
    assert (np.sign(frame["image"]["filters"]) * np.sign(W[:-1].T) >= 0).all()
    pooled = maps.reshape(8, 3, 2, 3, 2).max(axis=(2, 4)).ravel()
    assert abs(frame["image"]["pooled"].ravel() - 127 * pooled / pooled.max()).max() <= 0.51


def test_a_dense_first_layer_shows_its_weights(student):
    student.configure(data={"name": "digits"}, layers=[{"kind": "dropout"}, {"units": 3}])
    weights = np.array(student.layers()[0]["weights"]).T
    shown = student.frame["maps"].reshape(13, 64)[:3]
    assert abs(shown - 127 * weights / abs(weights).max(axis=1, keepdims=True)).max() <= 0.51


def test_the_digits_preset_reads_a_drawing_and_shows_its_mistakes(student):
    student.ask("preset", name="digits")
    student.train(300)
    image = student.ask("show", view={"strokes": SEVEN})["still"]["image"]
    assert (image["index"], image["prediction"]) == (None, 7)
    followed = student.ask("show", view={"strokes": SEVEN, "view": "point", "point": 4})["still"]
    assert followed["image"]["index"] == followed["point"]["index"] == 4
    assert "classes=" not in student.state["address"]
    confusion = np.array(student.frame["fit"]["confusion"])
    assert image["mistake_count"] == confusion.sum() - confusion.trace() > 0
    mistake = image["mistakes"][0]
    again = student.ask("show", view={"point": mistake["index"]})["still"]["image"]
    assert again["prediction"] == mistake["prediction"]
    assert again["prediction"] != student.scene["points"]["marks"][mistake["index"]]
    assert "400 points" in student.ask("show", view={"strokes": [[(1, 1)] * 401]})["error"]


@pytest.mark.parametrize("view", ["weights", "gradients", "point", "space", "surface"])
@pytest.mark.parametrize(
    "link", ["data=iris4", "data=digits&layers=2relu-conv3,dropout,2relu-conv3-pool2,3tanh"]
)
def test_every_view_and_compare_take_many_inputs(student, link, view):
    assert "error" not in student.open("link", link)
    student.train(2)
    options = {"view": view, "unit": (0, 1), "over_data": (0, 0), "probe": (1, 1)}
    assert student.ask("show", view=options)["still"]["view"] == view
    if view == "weights":
        comparer = Comparer(student.hub)
        assert "error" not in comparer.open("link", link)
        assert ("confusion" in comparer.frame["lanes"][0]["plane"]) == ("digits" in link)


def test_compare_calls_filters_by_their_name(hub):
    comparer = Comparer(hub)
    comparer.open("link", "data=digits&layers=2relu-conv3,5tanh&vary=activation")
    assert "2 filters, 5 units" in comparer.scene["base"]
