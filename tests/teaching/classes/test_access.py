"""Who may do what in a class, and the limits."""

import csv
import io
import json
import secrets
from time import time
from typing import get_args
from zipfile import ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from playground.teaching import limits
from playground.teaching.classes import codes
from playground.teaching.server import requests
from playground.teaching.worksheets.worksheet import write_worksheet
from tests.teaching.helpers import MARKUP, WORKSHEET, Teacher, Visitor, hand_in, models

TEACHERS_COMMANDS = {
    kind: command.model_fields.keys() - {"kind", "key"}
    for command in requests.AsTeacher.__subclasses__()
    for kind in get_args(command.model_fields["kind"].annotation)
    if kind != "restore"
}
REPORT = {"part": 0, "done": [], "minutes": 0}


def marks(teacher):
    text = teacher.ask("csv")["content"].tobytes().decode("utf-8-sig")
    return {row["name"]: row for row in csv.DictReader(io.StringIO(text))}


@pytest.mark.parametrize("kind", TEACHERS_COMMANDS)
def test_nothing_but_its_key_reaches_a_class(school, teacher, kind):
    ada = teacher.admit("Ada")
    ada.ask("hand-in", content=hand_in())
    before, other = teacher.ask("board"), Teacher(school)
    student = before["cards"][0]["id"]
    values = {"student": student, "is_open": False, "content": hand_in("Eve"), "handed_at": 1}
    fields = {name: values[name] for name in TEACHERS_COMMANDS[kind] & values.keys()}
    for key in (teacher.class_id, ada.secrets["token"], student, before["code"], "", None):
        assert Visitor(school, key=key).ask(kind, **fields).keys() <= {"error", "gone"}
        assert Visitor(school, key=key).ask(kind, **fields)["error"]
    reply = other.ask(kind, **fields)
    assert "Ada" not in str(reply)
    assert "student" not in fields or reply["error"]
    assert teacher.ask("board") == before
    assert teacher.hand_in_of("Ada") == hand_in()


def test_a_student_cannot_read_or_replace_anothers_work_even_under_their_name(school, teacher):
    ada = teacher.admit("Ada")
    ada.ask("hand-in", content=hand_in(answer="Mine."))
    twin = teacher.admit(" ada\u202e")
    assert twin.name == "ada (2)"
    assert twin.ask("report", **REPORT) == {"handed_at": None, "lacks_seat": False}
    twin.ask("hand-in", content=hand_in(answer="Theirs."))
    thief = Visitor(school, class_id=teacher.class_id, token=teacher.cards()["Ada"]["id"])
    assert thief.ask("hand-in", content=hand_in())["gone"] == "unknown"
    assert "Ada" not in str(Visitor(school).ask("find", code=teacher.class_id))
    answers = {name: row["part_1_answer"] for name, row in marks(teacher).items()}
    assert answers == {"Ada": "Mine.", "ada (2)": "Theirs."}


def test_no_secret_is_stored_or_sent_to_the_board(school, teacher):
    hidden = teacher.secrets["key"], teacher.admit("Ada").secrets["token"]
    seen = str([teacher.ask(kind) for kind in ("class", "board", "marks")]).encode()
    stored = b"".join(path.read_bytes() for path in school.store.database.path.parent.iterdir())
    assert b"Ada" in stored
    assert not [secret for secret in hidden if secret.encode() in seen + stored]


def test_marks_come_with_the_models_and_text_stays_text(teacher):
    teacher.admit(f"../{MARKUP}").ask("hand-in", content=hand_in(answer=MARKUP))
    teacher.admit(MARKUP)
    table = marks(teacher)
    assert table[f"'{MARKUP}"]["problem"] == "Not handed in."
    row = table[f"../{MARKUP}"]
    assert (row["passed"], row["part_1_result"], row["part_3_result"]) == ("1", "passed", "failed")
    assert row["part_1_answer"] == f"'{MARKUP}"
    assert "<img src=x" not in teacher.ask("marks")["html"]
    assert "../" not in teacher.ask("marks", hides_names=True)["html"]
    archive = ZipFile(io.BytesIO(teacher.ask("archive")["content"]))
    assert archive.namelist() == ["marks.csv", *(f"{row['file']}/part-{n}.json" for n in (1, 3))]
    assert row["file"].startswith("1-1-img-src")
    assert json.loads(archive.read(archive.namelist()[1])) == models()[0]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(st.text(max_size=60))
def test_any_name_is_refused_or_gets_a_line_of_its_own(teacher, name):
    before, reply = teacher.cards(), teacher.newcomer().ask("join", name=name)
    if "error" in reply:
        assert "Give a name" in reply["error"]
    else:
        assert teacher.cards().keys() - before.keys() == {reply["name"]}
        assert len(reply["name"].splitlines()) == 1


def test_closing_keeps_out_only_newcomers(teacher):
    ada = teacher.admit("Ada")
    teacher.ask("joining", is_open=False)
    assert "closed" in teacher.newcomer().ask("join", name="Bo")["error"]
    assert ada.ask("join", name="Another name") == {"name": "Ada"}
    assert ada.ask("hand-in", content=hand_in())["handed_at"]


@pytest.mark.parametrize("ending", ["remove", "delete", "expire"])
def test_what_is_removed_deleted_or_expired_leaves_the_disk(school, teacher, set_clock, ending):
    ada = teacher.admit("Ada Example")
    ada.ask("hand-in", content=hand_in(answer="A private thought."))
    if ending == "expire":
        set_clock(time() + limits.DAYS * 24 * 3600)
        assert "expired" in teacher.ask("board")["error"]
        school.store.delete_expired()
    else:
        fields = {"student": teacher.cards()["Ada Example"]["id"]} if ending == "remove" else {}
        teacher.ask(ending, **fields)
    stored = b"".join(path.read_bytes() for path in school.store.database.path.parent.iterdir())
    assert b"Ada Example" not in stored
    assert b"private thought" not in stored
    assert ada.ask("join", name="Ada")["gone"]
    assert ada.ask("hand-in", content=hand_in())["gone"]


def test_guessing_codes_is_slowed_without_hurting_a_hall(school, teacher, monkeypatch):
    code, clock = teacher.ask("board")["code"], [0]
    monkeypatch.setattr(codes, "monotonic", lambda: clock[0])
    guesser = Visitor(school, "hall")
    for _ in range(limits.WRONG_CODES_OF_A_PAGE):
        assert "No class" in guesser.ask("find", code="000000")["error"]
    assert "Too many" in guesser.ask("find", code=code)["error"]
    for _ in range(250):
        student = Visitor(school, "hall")
        assert all("No class" in student.ask("find", code=typo)["error"] for typo in "ab")
    assert student.ask("find", code=f" {code[:3].lower()}-{code[3:]}")["class_id"]
    for _ in range(100):
        reply = Visitor(school, "hall").ask("find", code="000000")
    assert "Too many" in reply["error"]
    assert Visitor(school, "hall").ask("find", code=teacher.class_id)["class_id"]
    assert Visitor(school, "elsewhere").ask("find", code=code)["class_id"]
    clock[0] = 61
    assert guesser.ask("find", code=code)["class_id"] == teacher.class_id


def test_past_a_limit_the_refusal_names_it_and_nothing_is_lost(school, teacher, monkeypatch):
    ada = teacher.admit("Ada")
    ada.ask("hand-in", content=hand_in())
    monkeypatch.setattr(limits, "STUDENTS", 1)
    assert "full" in teacher.newcomer().ask("join", name="Bo")["error"]
    assert "not a worksheet's hand-in" in ada.ask("hand-in", content=b"{}")["error"]
    assert ada.ask("hand-in", content=hand_in(answer="x" * 2001))["error"]
    for limit, words in (("ALL_CLASSES_BYTES", "MB of classes"), ("CLASS_BYTES", "class holds")):
        monkeypatch.setattr(limits, limit, 1)
        assert words in ada.ask("hand-in", content=hand_in(answer="Longer."))["error"]
    assert teacher.hand_in_of("Ada") == hand_in()


def test_only_a_class_that_nobody_has_joined_gives_way(school, teacher, monkeypatch):
    monkeypatch.setattr(limits, "CLASSES", 2)
    teacher.admit("Ada")
    empty, later = Teacher(school), Teacher(school)
    assert empty.ask("board")["gone"] == "missing"
    later.admit("Bo")
    assert "2 classes" in Visitor(school).ask("start", content=write_worksheet(WORKSHEET))["error"]
    assert list(teacher.cards()) == ["Ada"]
    assert Visitor(school, key=secrets.token_hex(16)).ask("board")["gone"] == "missing"
