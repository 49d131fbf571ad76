import io
import json
from base64 import b64decode
from time import time

from PIL import Image

from playground.files.links import Link, read_link, write_link
from playground.teaching.exercise_bank import exercise_bank
from tests.live.tabs import Student, encoded
from tests.teaching.helpers import EASY, HARD, WORKSHEET, Visitor, hand_in

LINEAR = Link(exercise_bank()["nonlinearity"].start, exercise=HARD.exercise)


def at_work(teacher, name, link, steps, minutes=0):
    student, tab = teacher.admit(name), Student(teacher.school.hub)
    tab.open("link", write_link(link))
    tab.train(steps)
    student.report = lambda: student.ask(
        "report", {"session": tab.session}, part=0, done=[False], minutes=minutes
    )
    student.report()
    return student, tab


def test_those_who_are_stuck_come_first_with_the_diagnosis(teacher, set_clock):
    teacher.admit("Absent")
    at_work(teacher, "Done", EASY, 100)[0].ask("hand-in", content=hand_in())
    at_work(teacher, "Met", EASY, 100)
    at_work(teacher, "Starting", HARD, 0)
    at_work(teacher, "Linear", LINEAR, 300)
    at_work(teacher, "Slow", HARD, 0, minutes=5)
    cards = teacher.cards()
    assert [(name, card["status"]) for name, card in cards.items()] == [
        ("Linear", "stuck"),
        ("Slow", "stuck"),
        ("Starting", "working"),
        ("Met", "goal met"),
        ("Done", "handed in"),
        ("Absent", "away"),
    ]
    assert "linear layers" in cards["Linear"]["remark"]
    assert cards["Slow"]["remark"] == "After 5 minutes here, the accuracy is too low."
    set_clock(time() + 11)
    assert {card["status"] for card in teacher.cards().values()} == {"away", "handed in"}


def test_a_card_shows_the_run_and_sends_its_picture_only_when_it_changes(teacher):
    student, tab = at_work(teacher, "Ada", EASY, 30)
    board = teacher.ask("board")
    (card,) = board["cards"]
    assert card["score"] == f"{int(1000 * tab.frame['fits'][0] + 1e-6) / 10}% training"
    assert Image.open(io.BytesIO(b64decode(card["picture"]))).size == (96, 96)
    copy = read_link(f"{card['link']}&step={card['step']}")
    assert (copy.experiment, copy.step) == (EASY.experiment, 30)
    student.report()
    assert "picture" not in teacher.ask("board", since=board["revision"])["cards"][0]
    tab.train(30)
    student.report()
    (later,) = teacher.ask("board", since=board["revision"])["cards"]
    assert (later["step"], later["picture"] != card["picture"]) == (60, True)


def test_the_model_to_hand_in_is_the_one_shown_and_is_judged_by_the_teachers_part(school):
    tab = Student(school.hub)
    tab.open("link", write_link(EASY))
    tab.train(100)
    tab.ask("save")
    for index, at, fault in ((0, 100, ""), (2, 100, "Goal missed"), (2, 10, "Goal missed")):
        part = WORKSHEET.parts[index].model_dump_json().encode()
        fields = {"root": tab.root, "stored": list(tab.parts), "content": part}
        request = {"at": at, "end": 100, "parts": {}}
        while "need" in (reply := Visitor(school).ask("model", request, **fields)):
            request["parts"] |= {digest: encoded(tab.parts[digest]) for digest in reply["need"]}
        assert reply["fault"].partition(":")[0] == fault
        assert json.loads(reply["file"])["layers"] == tab.layers(step=at)
