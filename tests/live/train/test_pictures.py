"""What is drawn agrees with the exported model, evaluated apart from the drawing code."""

import numpy as np
import pytest

from playground.experiment.presets import dense
from playground.files.model_file import read_model
from playground.live.common.frames import MOST_EDGES


def cell_centres(extent, side):
    left, right, bottom, top = extent
    across = np.linspace(left, right, 2 * side + 1)[1::2]
    down = np.linspace(top, bottom, 2 * side + 1)[1::2]
    return np.array([(x, y) for y in down for x in across])


@pytest.mark.parametrize("sharp", [False, True])
@pytest.mark.parametrize(
    "patch",
    [
        {"data": {"name": "moons"}},
        {"data": {"name": "moons"}, "output": "softmax"},
        {"data": {"name": "moons"}, "loss": "hinge"},
        {"data": {"name": "iris"}},
        {"data": {"name": "blobs", "classes": 10}},
    ],
)
def test_each_cell_has_the_class_that_the_model_predicts_there(student, patch, sharp):
    student.configure(**patch)
    student.train(40)
    plane = student.ask("show", view={"sharp": sharp})["still"]["plane"]
    drawn = plane.get("winners", plane["codes"] > 0).astype(int)
    model = read_model(student.file())
    predicted = model.predict(cell_centres(student.scene["extent"], int(len(drawn) ** 0.5)))
    assert len(set(predicted)) > 1
    assert (np.array(model.classes)[drawn] == predicted).mean() > 0.9999


def test_the_depth_of_a_colour_is_the_probability_that_the_legend_says(student):
    student.train(100)
    codes, key = student.frame["plane"]["codes"], student.scene["key"]
    y = read_model(student.file()).outputs(cell_centres(student.scene["extent"], 48))[:, 0]
    assert key["ticks"] == [0, 0.5, 1]
    assert (1 + np.sign(codes) * key["depths"][abs(codes)]) / 2 == pytest.approx(y, abs=0.02)


def test_a_regression_is_coloured_as_its_legend_says(student):
    student.ask("preset", name="regression")
    student.train(100)
    low, middle, high = student.scene["key"]["ticks"]
    values = read_model(student.file()).predict(cell_centres(student.scene["extent"], 48))
    drawn = middle + student.frame["plane"]["codes"] / 127 * (high - middle)
    assert drawn == pytest.approx(values.clip(low, high), abs=0.01)


def test_up_is_up_in_the_input_maps_and_the_unit_maps(student):
    student.configure(layers=dense("tanh", 1), initializer="zeros")
    student.ask("edit", layer=0, row=1, unit=0, value=1)  # the unit is now tanh(x₂)
    u1, u2 = student.scene["feature_maps"].reshape(2, 48, 48)
    unit = student.frame["maps"].reshape(2, 16, 16)[0]
    assert u1[0, 0] < 0 < u1[0, -1]
    assert u2[-1, 0] < 0 < u2[0, 0]
    assert unit[-1, 0] < 0 < unit[0, 0]
    assert (unit == unit[:, :1]).all()


def test_there_is_a_map_for_every_unit_and_wide_layers_show_their_strongest_edges(student):
    student.configure(layers=[*dense("relu", 128), {"kind": "dropout"}, *dense("tanh", 128)])
    assert student.frame["maps"].size == (128 + 128 + 1) * 12 * 12
    assert len(student.frame["edges"]) <= MOST_EDGES
    middle = np.sort(np.abs(student.layers()[1]["weights"]), axis=None)
    edges = student.frame["edges"]
    drawn = student.frame["weights"][(edges >= 3 * 128) & (edges < 3 * 128 + 128 * 128)]
    assert len(drawn) > 100
    assert np.sort(abs(drawn)).tolist() == middle[-len(drawn) :].tolist()


def test_the_probe_is_the_exported_models_prediction(student):
    student.train(60)
    probe = student.ask("show", view={"probe": [0.3, -0.4], "unit": [2, 0]})["still"]["probe"]
    model, unit = read_model(student.file()), student.frame["unit"]
    assert probe["prediction"] == model.predict([[0.3, -0.4]])[0]
    assert probe["outputs"] == pytest.approx(model.outputs([[0.3, -0.4]])[0], rel=1e-12)
    z = probe["unit"]["inputs"] @ unit["parameters"][:-1] + unit["parameters"][-1]
    assert 1 / (1 + np.exp(-z)) == pytest.approx(probe["outputs"][0])
