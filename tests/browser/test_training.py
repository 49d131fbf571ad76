import csv
import json

import numpy as np
import pytest

import playground
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.parametrize("transport", ["socket", "fragment"])
def test_the_whole_job(page, server, transport):
    """Drag a layer in, train, pause, rewind, edit a weight, export, reopen and train on."""
    if transport == "fragment":
        Stage.block_route(page)
    stage = Stage(page, server.url)
    expect(stage.root).to_have_attribute("data-transport", transport)
    stage.drag(stage.button("Add ReLU layer"), stage.between_layers(1))
    assert stage.activations() == ["tanh", "relu", "tanh"]

    stage.train_past(40)
    paused_at = stage.step
    page.wait_for_timeout(300)
    assert stage.step == paused_at
    assert stage.model()["training"]["step"] == paused_at

    stage.slide("Timeline", 15)
    assert stage.step == 15
    stage.press("Unit 2 of layer 1")
    stage.enter("Weight from x₂", "-1,25")
    stage.enter("Bias", "0.5")
    exported = stage.export().read_bytes()
    first = json.loads(exported)["layers"][0]
    assert (first["weights"][1][1], first["biases"][1]) == (-1.25, 0.5)

    stage.choose("Preset", "xor")
    stage.open(exported)
    expect(stage.root).to_have_attribute("data-step", "15")
    assert stage.export().read_bytes() == exported
    stage.press("Step")
    assert stage.step == 16


def test_one_click_untangles_the_spirals_and_the_export_agrees(stage):
    stage.train_until_it_stops()
    assert stage.accuracy >= 0.99
    assert 180 <= stage.step <= 360  # 3 to 6 seconds at the default 60 steps a second
    expect(stage.status).to_contain_text("Converged")

    model = playground.load(stage.export())
    for place in ((150, 100), (250, 200), (300, 260)):
        point, label = stage.probe(*place)
        assert label == f"class {model.predict([point])[0]}"
    stage.train_past(stage.step + 10)


def test_a_prediction_can_be_recomputed_from_the_screen(stage):
    stage.choose("Preset", "xor")
    stage.train_until_it_stops()
    point, _ = stage.probe(260, 120)
    stage.press("Input x₁")
    lines = stage.inspector.locator("p").all_inner_texts()[1:]
    shifts, scales = np.array([stage.numbers_in(line.replace("− ", "−")) for line in lines]).T
    u = (np.array(point) + shifts) / scales

    def parameters(unit):
        stage.press("Close the unit")
        stage.press(unit)
        boxes = stage.inspector.get_by_role("textbox").all()
        return [stage.numbers_in(box.input_value())[0] for box in boxes]

    v = [np.tanh(np.dot(parameters(f"Unit {j} of layer 1"), [*u, 1])) for j in (1, 2)]
    y = np.dot(parameters("Output unit"), [*v, 1])
    assert stage.numbers_in(stage.root.locator(".probe").inner_text())[-1] == pytest.approx(
        y, abs=2e-3
    )


@pytest.mark.thorough
def test_settings_change_while_it_trains(stage):
    stage.press("Train")
    stage.wait_for_step(10)
    stage.enter("Rate", "0.05")
    stage.choose("Optimizer", "rmsprop")
    stage.wait_for_step(stage.step + 10)
    stage.press("Pause")
    expect(stage.control("Rate")).to_have_value("0.05")
    rows = list(csv.DictReader(stage.export("Curves").read_text().splitlines()))
    assert ", ".join(row["change"] for row in rows if row["change"]) == "rate 0.05, RMSProp"
    assert float(rows[-1]["train_accuracy"]) == stage.accuracy
    stage.press("Reset")
    assert stage.step == 0
    expect(stage.control("Optimizer")).to_have_value("rmsprop")


def test_a_change_that_needs_new_weights_can_be_undone(stage):
    stage.train_past(10)
    trained = stage.model()
    stage.press("Moons")
    assert stage.step == 0
    stage.press("Bring it back")
    assert stage.model() == trained


def test_divergence_is_explained_and_shows_no_nan(stage):
    stage.choose("Preset", "divergence")
    stage.train_until_it_stops()
    expect(stage.status).to_contain_text("Diverged")
    assert "NaN" not in stage.root.inner_text()
    expect(stage.button("Train")).to_be_disabled()
    stage.slide("Timeline", 1)
    expect(stage.button("Train")).to_be_enabled()


def test_a_refused_setting_is_explained_and_put_back(stage):
    stage.enter("Units in layer 1", 64)
    stage.choose("Optimizer", "newton")
    expect(stage.alert).to_contain_text("limited to 300 parameters")
    expect(stage.control("Optimizer")).to_have_value("adam")
    stage.enter("Units in layer 1", 500)
    expect(stage.alert).to_contain_text("128")
    expect(stage.control("Units in layer 1")).to_have_value("64")
    stage.enter("Rate", "fast")
    expect(stage.alert).to_contain_text("needs a number")
    expect(stage.control("Rate")).to_have_value("0.03")


@pytest.mark.thorough
def test_a_bad_file_is_explained_and_the_run_is_untouched(stage):
    stage.train_past(5)
    good = stage.export().read_bytes()
    for content, cause in [
        (good[:-200], "not valid JSON"),
        (good.replace(b'"version": 1', b'"version": 7'), "newer"),
        (good.replace(b'"biases"', b'"b"', 1), "biases is missing"),
        (b" " * 16_000_001, "16 MB"),
    ]:
        stage.open(content)
        expect(stage.alert).to_contain_text(cause)
    assert stage.export().read_bytes() == good
