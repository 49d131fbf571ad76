"""The tab's document rebuilds the seat, whole, and whatever discards something can be undone."""

import gc
import json
import random
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from playground.experiment.presets import PRESETS, dense
from playground.files.links import read_link
from playground.live.server import hub as hub_module
from playground.live.server.hub import Hub
from tests.live.tabs import Comparer, Student

EXERCISE = "data=moons&layers=2tanh&title=Arcs&lock=rate&goal=95"
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/saved-work.json").read_text())


def table(rows):
    numbers = np.random.default_rng(0).normal(size=(rows, 2)).round(4)
    return "a,b,kind\n" + "".join(f"{a},{b},{'xy'[int(a * b > 0)]}\n" for a, b in numbers)


def use_table(student, rows):
    reply = student.open("table", table(rows))
    return reply if "error" in reply else student.ask("columns", use=True)


def everything(student):
    """The model at the step shown and at the end, and all else that the page is told."""
    at = student.place["at"]
    last, shown = student.file(step=student.place["end"]), student.file(step=at)
    student.ask("show")
    state = student.state | {"curve": student.state["curve"].tobytes()}
    return shown, last, state, student.offers | {"gesture": None}


def point_count(student):
    return len(student.scene["points"]["marks"])


def act_at_random(student, rng, files):
    rng.choice(
        [
            lambda: student.train(rng.randint(1, 9)),
            lambda: student.train(rng.randint(1, 9)),
            lambda: student.ask("show", at=rng.randint(0, student.place["end"])),
            lambda: student.tune(optimizer=rng.choice(["adam", "sgd"]), batch_size=32),
            lambda: student.ask("edit", layer=0, row=0, unit=0, value=rng.choice([0.5, 1.5])),
            lambda: student.draw([rng.choice([0.25, 0.5]), 0.5, 1]),
            lambda: student.configure(layers=dense("tanh", rng.randint(2, 4))),
            lambda: student.ask(rng.choice(["reset", "step", "start-again", "save", "save"])),
            lambda: student.ask(rng.choice(["undo", "undo", "redo"])),
            lambda: student.open("link", rng.choice([EXERCISE, "changes=3:rate:0.1,6:l2:0.01"])),
            lambda: files.append(student.file()),
            lambda: student.open("model", rng.choice(files)),
        ]
    )()


@pytest.mark.parametrize("seed", range(15))
def test_restarts_make_no_difference(new_student, seed):
    steady, interrupted = new_student(), new_student()
    for student in (steady, interrupted):
        rng, restarts, files = random.Random(seed), random.Random(seed), [student.file()]
        for _ in range(30):
            act_at_random(student, rng, files)
            if student is interrupted and restarts.random() < 0.4:
                student.restart_server()
    while True:
        assert everything(interrupted) == everything(steady)
        if not steady.offers["undo"]:
            break
        for student in (steady, interrupted):
            student.ask("undo")


@pytest.mark.parametrize(
    "action",
    [
        lambda s: s.train(1),
        lambda s: s.ask("step"),
        lambda s: s.ask("reset"),
        lambda s: s.ask("new-weights"),
        lambda s: s.ask("preset", name="xor"),
        lambda s: s.ask("edit", layer=0, row=0, unit=0, value=9),
        lambda s: s.ask("exercise", exercise={"title": "New"}),
        lambda s: s.tune(l2=0.1),
        lambda s: s.draw((0, 0, 0)),
        lambda s: s.configure(data={"name": "moons"}),
        lambda s: s.open("link", EXERCISE),
        lambda s: use_table(s, 30),
    ],
)
def test_one_undo_takes_back_any_action_on_a_rewound_run(student, action):
    student.train(10)
    student.draw((0.1, 0.2, 1))
    student.train(10)
    student.ask("show", at=5)
    before = everything(student)[:3]
    action(student)
    after = everything(student)[:3]
    student.restart_server()
    student.ask("undo")
    assert everything(student)[:3] == before
    assert before != after
    student.ask("redo")
    assert everything(student)[:3] == after


def test_a_run_that_only_redo_held_outlasts_a_new_action(student):
    student.configure(layers=dense("tanh", 3))
    student.train(20)
    trained = student.file()
    student.ask("undo")
    student.configure(layers=dense("tanh", 4))
    student.ask("undo")
    student.ask("undo")
    assert student.file() == trained


def test_a_command_whose_reply_was_lost_is_obeyed_once(student, hub):
    student.ask_once("draw", drawing={"added": [(0, 0, 1)]})
    student.connect(hub, student.session)
    assert point_count(student) == 500
    student.draw((0, 0, 1))
    assert point_count(student) == 501


def test_steps_that_were_never_shown_do_not_come_back(student, hub):
    student.train(4)
    student.ask_once("play", frames=9, steps_per_frame=1)
    assert student.connect(hub, student.session)["state"]["end"] == 4


def test_saved_weights_spare_the_replay(student, monkeypatch):
    student.train(300)
    student.ask("show", at=200)
    student.ask("save")
    before = everything(student)
    monkeypatch.delattr("playground.engine.training.Trainer.train")
    student.restart_server()
    assert everything(student) == before


def test_a_diverged_run_is_still_called_so(student):
    student.ask("preset", name="divergence")
    student.train(1000)
    student.ask("save")
    assert student.restart_server()["still"]["remarks"]["diverged"]


def test_weights_from_a_file_are_kept_though_no_replay_reaches_them(student):
    student.train(5)
    file = json.loads(student.file())
    file["layers"][0]["biases"][0] = 3.0
    student.open("model", json.dumps(file))
    student.train(5)
    student.ask("save")
    student.restart_server()
    assert student.layers(step=5) == file["layers"]


def test_a_table_is_stored_once_and_large_weights_wait_for_a_save(student):
    def stored():
        return sum(map(len, student.parts.values()))

    use_table(student, 5_000)
    with_the_table = stored()
    student.configure(layers=dense("tanh", *[128] * 6))
    student.train(2)
    student.tune(l2=0.01)
    assert stored() < with_the_table + 10_000
    before = everything(student)
    student.restart_server()
    assert everything(student) == before
    student.ask("save")
    assert stored() > with_the_table + 3 * 4 * 5 * 128**2


def test_drawn_points_come_back_with_their_class(student):
    student.configure(data={"name": "canvas", "classes": 3})
    student.draw((0, 0, 2), (0.1, 0, 1))
    with_three = point_count(student)
    student.configure(data={"classes": 2})
    student.configure(layers=[])
    student.restart_server()
    student.configure(data={"classes": 3})
    assert point_count(student) == with_three


def solve(student):
    student.configure(layers=dense("tanh", 8))
    student.ask("edit", layer=0, row=0, unit=0, value=2)
    student.train(20)


def shared_exercise(student):
    return read_link(student.ask("share", page="/", what="exercise")["share"]["url"])


def test_an_attempt_never_becomes_the_exercise(student, new_student):
    student.open("link", EXERCISE)
    assert student.offers["undo"] is None
    start = student.layers()
    solve(student)
    by_address, by_file = new_student(), new_student()
    by_address.open("link", student.state["address"])
    by_file.open("model", student.file())
    student.restart_server()
    for each in (student, by_address, by_file):
        assert shared_exercise(each) == read_link(EXERCISE)
        each.ask("start-again")
        assert each.layers() == start


def test_editing_an_exercise_after_trying_it_keeps_its_start(student):
    student.open("link", f"{EXERCISE}&changes=5:l2:0.1")
    solve(student)
    student.ask("exercise", exercise={"title": "Arcs"}, keeps_start=True)
    student.ask("exercise", exercise={"title": "Moons"})
    assert shared_exercise(student) == read_link(
        "data=moons&layers=2tanh&changes=5:l2:0.1&title=Moons"
    )


@pytest.mark.parametrize("rows", [30, 3_000])
def test_an_exercise_on_an_own_table_travels_with_it(student, new_student, rows):
    use_table(student, rows)
    student.ask("exercise", exercise={"title": "Ours", "locked": ["rate"], "goal": {"percent": 90}})
    task, start = student.state["exercise"], student.layers()
    solve(student)
    student.restart_server()
    assert (student.state["exercise"], student.state["address"]) == (task, "own-table=1")
    other = new_student()
    other.open("model", student.file("exercise"))
    assert (other.state["exercise"], other.layers()) == (task, start)


def test_going_back_to_an_address_shows_the_work_that_it_stood_for(student):
    student.train(9)
    student.ask("show", at=4)
    first, address, origin = everything(student)[:3], student.state["address"], student.origin
    student.open("link", "data=moons")
    student.open("link", address, origin=origin)
    assert everything(student)[:3] == first


def test_a_comparison_outlasts_a_restart_and_its_changes_can_be_undone(hub):
    page = Comparer(hub)
    page.open("link", "data=moons&vary=rate&values=0.01,0.1")
    page.ask("show", at=12)
    before = page.state["address"], [lane["scores"] for lane in page.frame["lanes"]]
    page.ask("preset", name="xor")
    page.restart_server()
    assert page.scene["preset"] == "xor"
    page.ask("undo")
    assert (page.state["address"], [lane["scores"] for lane in page.frame["lanes"]]) == before


def test_damaged_work_is_refused_and_left_as_it_is(student):
    student.tune(l2=0.1)
    student.parts[student.root] += b" "
    reply = student.restart_server()
    assert ("damaged" in reply["error"], reply["is_temporary"]) == (True, False)
    assert "document" not in reply


@pytest.mark.parametrize("saved", RELEASED, ids=lambda saved: saved["title"])
def test_released_work_opens_whole(hub, saved):
    tab = (Comparer if saved["page"] == "compare" else Student)(hub)
    tab.root, tab.place = saved["root"], saved["place"]
    tab.parts = {digest: part.encode() for digest, part in saved["parts"].items()}
    tab.restart_server()
    for address in saved["addresses"]:
        assert tab.state["address"].partition("&reached")[0] == address
        tab.ask("undo")
    assert tab.offers["undo"] is None


def test_who_asks_for_too_much_memory_is_refused_and_nobody_else_notices(new_student, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_BYTES", 48_000_000)
    large = {"layers": dense("tanh", 128, 128)}
    first, second, small = new_student(), new_student(), new_student()
    assert "error" not in first.configure(**large)
    second.train(3)
    assert "too little memory" in second.configure(**large)["error"]
    assert second.frame["step"] == 3
    assert "error" not in small.ask("preset", name="two-spirals")
    assert "lost" not in first.ask("show")


def test_every_preset_fits_in_what_a_student_may_always_use(monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_BYTES", 0)
    student = Student(Hub())
    assert not [name for name in PRESETS if "error" in student.ask("preset", name=name)]


def test_fifty_students_with_the_largest_table_fit():
    student = Student(hub := Hub())
    student.open("table", table(50_000))
    while_choosing = hub.seats[student.session].footprint
    student.ask("columns", use=True)
    student.train(2)
    assert 50 * max(while_choosing, hub.seats[student.session].footprint) < hub_module.MOST_BYTES


@pytest.mark.parametrize(
    ("rows", "widths"), [(20_000, [16, 16]), (3_000, [128] * 4), (400, [128, 128])]
)
def test_a_seat_is_charged_at_least_the_memory_that_it_holds(hub, rows, widths):
    use_table(Student(hub), 30)  # loads what every table needs
    student, content = Student(hub), table(rows)
    tracemalloc.start()
    student.open("table", content)
    student.ask("columns", use=True)
    student.configure(layers=dense("tanh", *widths))
    student.train(5)
    student.parts = student.scene = None  # the tab's copies
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < hub.seats[student.session].footprint < 4 * held


def test_a_released_link_to_an_attempt_holds_its_exercise(student):
    start = "start=data%3Dmoons%26layers%3D2tanh"
    student.open("link", f"v=1&data=moons&layers=8tanh&title=Arcs&lock=rate&goal=95&{start}&end=1")
    assert student.scene["experiment"]["layers"][0]["units"] == 8
    assert shared_exercise(student) == read_link(EXERCISE)
