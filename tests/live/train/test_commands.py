import base64
import json

import numpy as np
import pytest

from playground.experiment.presets import PRESETS, dense
from playground.live.common import history


def opening(content):
    return {"content": base64.b64encode(content).decode()}


def test_a_pause_keeps_the_step_on_screen_and_drops_those_computed_ahead(student, new_student):
    frames = student.ask("play", frames=12, steps_per_frame=1)["frames"]
    shown = frames[0]
    student.ask("show", at=shown["step"], end=shown["step"])
    assert student.state["end"] == shown["step"] == 1
    assert (student.frame["weights"] == shown["weights"]).all()
    stepper = new_student()
    stepper.ask("step")
    assert student.file() == stepper.file()


def test_rewinding_keeps_the_future_until_training_goes_on(student):
    student.train(100)
    at_the_end = student.layers()
    student.ask("show", at=30)
    assert (student.frame["step"], student.state["end"]) == (30, 100)
    assert student.layers(step=100) == at_the_end
    student.ask("step", at=30)
    assert student.state["end"] == 31
    student.train(69)
    assert student.layers() == at_the_end


def test_reset_repeats_the_run_and_new_weights_do_not(student):
    start = student.layers()
    student.train(40)
    first_time = student.file()
    student.ask("reset")
    assert student.layers() == start
    student.train(40)
    assert student.file() == first_time
    points = student.scene["points"]["inputs"]
    student.ask("new-weights")
    assert student.scene["experiment"]["seed"] != json.loads(first_time)["experiment"]["seed"]
    assert student.layers() != start
    assert (student.scene["points"]["inputs"] == points).all()


def test_an_optimizer_chosen_mid_run_survives_a_reset_with_fresh_state(student):
    student.tune(optimizer="sgd")
    student.train(10)
    student.tune(optimizer="adam")
    student.train(10)
    student.ask("reset")
    assert student.state["training"]["optimizer"] == "adam"
    assert student.state["marks"] == []
    state = json.loads(student.file())["training"]["optimizer"]
    assert state["t"] == 0
    assert not np.any([state["vectors"]["s"], state["vectors"]["r"]])


def test_weights_set_before_training_are_the_starting_weights_until_a_second_reset(student):
    drawn = student.layers()
    student.ask("edit", layer=0, row=1, unit=2, value=0.5)
    student.train(5)
    student.ask("reset")
    assert student.layers()[0]["weights"][1][2] == 0.5
    student.ask("reset")
    assert student.layers() == drawn


@pytest.mark.parametrize(
    ("patch", "caption"),
    [
        ({"learning_rate": 0.05}, "rate 0.05"),
        ({"batch_size": 16}, "batch 16"),
        ({"optimizer": "rmsprop"}, "RMSProp"),
        ({"l2": 0.01}, "L2 0.01"),
    ],
)
def test_settings_change_mid_run_without_a_reset_and_are_marked(student, patch, caption):
    student.train(20)
    before, settings = student.layers(), student.state["training"]
    student.tune(**patch)
    assert student.layers() == before
    assert student.state["marks"] == [[20, caption]]
    assert student.state["training"] == settings | patch
    student.ask("show", at=19)
    assert student.state["training"] == settings


def test_a_trained_run_can_be_brought_back_after_many_changes(student):
    student.train(50)
    trained = student.file()
    for units in range(10, 10 + 2 * history.MOST_ENTRIES):
        student.configure(layers=dense("tanh", units))
    undone = 0
    while student.offers["undo"]:
        student.ask("undo")
        undone += 1
    assert undone == history.MOST_ENTRIES
    assert student.file() == trained
    student.ask("redo")
    assert student.frame["step"] == 0


def test_one_drag_of_a_slider_is_one_undo(student):
    for noise in (0.05, 0.1, 0.15):
        student.configure(data={"noise": noise}, gesture="drag")
    student.ask("undo")
    assert student.scene["experiment"]["data"]["noise"] == 0.02


@pytest.mark.parametrize(
    ("kind", "command", "cause"),
    [
        ("configure", {"patch": {"layers": dense("tanh", 129)}, "label": ""}, "128"),
        ("configure", {"patch": {"layers": dense("tanh", *[2] * 9)}, "label": ""}, "8 hidden"),
        ("configure", {"patch": {"features": []}, "label": ""}, "at least one"),
        ("configure", {"patch": {"data": 3}, "label": ""}, "data"),
        ("tune", {"patch": {"learning_rate": -1}}, "Rate must be above 0"),
        ("tune", {"patch": {"optimizer": "magic"}}, "no optimizer"),
        ("edit", {"layer": 9, "row": 0, "unit": 0, "value": 1}, "no such weight"),
        ("edit", {"layer": 0, "row": 0, "unit": 0, "value": 1e300}, "1,000,000"),
        ("preset", {"name": "nope"}, "no preset"),
        ("model", opening(b'{"format": "neural-playground-model", "version": 3}'), "newer"),
        ("model", opening(b'{"format": "neural-playground-model", "version": 1}'), "damaged"),
        ("model", opening(b"x,y\n1,2\n"), "not valid JSON"),
        ("redo", {}, "nothing"),
    ],
)
def test_a_refusal_names_its_cause_and_loses_nothing(student, kind, command, cause):
    student.train(20)
    trained = student.file()
    assert cause in student.ask(kind, at=10, **command)["error"]
    assert student.file(step=20) == trained
    assert student.offers["undo"] is None


def test_an_opened_model_trains_on_as_the_original_does(student, new_student):
    student.tune(batch_size=32)
    student.train(25)
    other = new_student()
    other.ask("model", **opening(student.file()))
    for each in (student, other):
        each.train(25)
    assert other.file() == student.file()


def test_looking_changes_neither_the_run_nor_its_curves(student, new_student):
    blind = new_student()
    for each in (student, blind):
        each.configure(layers=[{"units": 6}, {"kind": "dropout"}])
        each.train(10)
    student.ask("show", view={"unit": [0, 3], "probe": [0.1, 0.2], "sharp": True})
    for each in (student, blind):
        each.train(10)
    assert student.file() == blind.file()
    assert student.file("curves") == blind.file("curves")


def test_playing_stops_once_at_convergence_and_can_go_on(student):
    last = {"is_last": False}
    while not last["is_last"]:
        last = student.ask("play", frames=24, steps_per_frame=7)["frames"][-1]
    assert student.ask("show")["still"]["remarks"]["converged"].startswith("Converged")
    more = student.ask("play", frames=3, steps_per_frame=1)["frames"]
    assert more[0]["step"] == last["step"] + 1
    assert not more[-1]["is_last"]


def test_a_diverged_run_can_still_be_drawn_rewound_and_exported(student):
    student.ask("preset", name="divergence")
    student.train(1000)
    still = student.ask("show", view={"unit": [1, 0], "probe": [1, 1], "sharp": True})["still"]
    assert still["remarks"]["failing"].startswith("Diverged")
    assert np.isfinite([*still["losses"], *still["weights"], *student.state["curve"]]).all()
    assert np.isfinite(student.layers()[0]["weights"]).all()
    assert not student.ask("show", at=2)["still"]["remarks"]["diverged"]


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "digits"])
def test_each_preset_is_recognised_until_it_is_changed(student, name):
    student.ask("preset", name=name)
    student.train(3)
    assert student.state["preset"] == name
    student.tune(l2=0.123)
    assert student.state["preset"] is None
