"""Worksheets with no class: their files and links, and their marks."""

import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from playground.cli import main
from playground.errors import InputError
from playground.files.links import Link, write_link
from playground.files.model_file import write_run
from playground.teaching.hand_ins.checking import check, read_assignment, read_assignment_file
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.marks import MarkJob
from playground.teaching.hand_ins.marks_table import marks_csv
from playground.teaching.server.worksheets import opened, part
from playground.teaching.worksheets.worksheet import (
    Worksheet,
    read_worksheet,
    worksheet_query,
    write_worksheet,
)
from tests.browser.harness import ROOT
from tests.browser.stage import own_table
from tests.files.runs import small_run
from tests.teaching.hand_ins.test_checking import trained, zipped
from tests.teaching.helpers import EASY, HARD, WORKSHEET, hand_in, models

PAGES, FIXTURES = ROOT / "pages", ROOT / "tests/fixtures/worksheets"


def results(marks):
    return [mark.checked and mark.checked.hand_in.result for mark in marks.parts]


@given(
    st.text(max_size=80), st.lists(st.text(min_size=1).filter(str.strip), min_size=1, max_size=4)
)
def test_any_words_survive_the_file_and_the_link(title, questions):
    worksheet = Worksheet.of(title, [{"question": question} for question in questions])
    assert read_assignment_file(write_worksheet(worksheet)) == worksheet
    assert read_assignment(f"http://host/join?{worksheet_query(worksheet)}") == worksheet


def test_the_files_and_link_of_version_1_open_whole():
    worksheet = read_assignment_file((FIXTURES / "worksheet-1.json").read_bytes())
    assert read_assignment_file((FIXTURES / "link-1.txt").read_bytes()) == worksheet
    marks = MarkJob("", (FIXTURES / "hand-in-1.json").read_bytes(), worksheet).run()
    assert (marks.name, results(marks)) == ("Ada", ["passed", None, "failed", None])
    assert [mark.answer for mark in marks.parts] == ["Because.", "", "", "Much."]


def test_the_manuals_example_opens():
    manual = (ROOT / "docs/worksheets.md").read_text("utf-8")
    worksheet = read_worksheet(re.search("```json(.*?)```", manual, re.DOTALL)[1].encode())
    assert [part.kind for part in worksheet.parts] == ["exercise", "lesson", "question"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 2}, "newer"),
        ({"parts": []}, "parts"),
        ({"parts": [{"question": "?"}] * 21}, "20"),
        ({"parts": [{"question": " "}]}, "question is empty"),
        ({"parts": [{"exercise": "v=1&data=moons&end=1"}]}, "no exercise"),
        ({"parts": [{"lesson": "//other.example/x"}]}, "lesson"),
        ({"parts": [{"lesson": "javascript:alert(1)"}]}, "lesson"),
    ],
)
def test_a_bad_worksheet_is_refused_with_its_cause(change, words):
    with pytest.raises(InputError, match=words):
        read_worksheet(json.dumps(json.loads(write_worksheet(WORKSHEET)) | change).encode())


def test_a_cut_link_is_refused():
    with pytest.raises(InputError, match="cut off"):
        read_assignment(worksheet_query(WORKSHEET)[:-20])


def test_the_builder_takes_links_and_files():
    lesson = part(b"http://host/app/neuron?w1=2#top", PAGES)["part"]["lesson"]
    assert re.fullmatch(r"neuron\?view=[a-z-]+&w1=2", lesson)
    assert part(f"http://host/?{write_link(EASY)}".encode(), PAGES)["part"]["title"] == "Easy"
    assert part(f"?{worksheet_query(WORKSHEET)}".encode(), PAGES)["worksheet"]["title"] == "Lab"
    large = small_run(data=own_table(3000))
    given = Link(large.experiment, exercise=EASY.exercise)
    worksheet = Worksheet.of("", [part(write_run(large, given), PAGES)["part"]])
    assert (worksheet.parts[0].given(), worksheet_query(worksheet)) == (given, None)
    for bad, words in ((b"neuron?view=x", "no view"), (b"?v=1&data=xor&end=1", "no exercise")):
        with pytest.raises(InputError, match=words):
            part(bad, PAGES)


def test_a_student_reopens_their_own_hand_in():
    reply = opened(hand_in(), PAGES)
    assert reply["digest"] == opened(write_worksheet(WORKSHEET), PAGES)["digest"]
    assert (reply["name"], reply["work"][0].model) == ("Ada", models()[0])


def test_marks_rest_on_the_teachers_worksheet_whatever_its_order():
    softened = WORKSHEET.parts[2].model_copy(update={"exercise": write_link(EASY)})
    forged = Worksheet.of("Lab", [softened])
    marks = MarkJob("", hand_in(worksheet=forged, parts=[{"model": models()[0]}]), WORKSHEET).run()
    assert marks.passed == 0
    reworded = WORKSHEET.parts[3].model_copy(update={"question": "What have you learnt?"})
    marks = MarkJob("", hand_in(), Worksheet.of("", [reworded, *WORKSHEET.parts[2::-1]])).run()
    assert (results(marks), marks.parts[0].answer) == ([None, "failed", None, "passed"], "Much.")
    other = Worksheet.of("", [{"question": "Something else entirely?"}])
    assert "another worksheet" in MarkJob("", hand_in(), other).run().problem


def test_a_passing_file_of_one_exercise_is_not_failed_against_another():
    file = write_run(trained(), EASY)
    assert check(Submission("", lambda: file), HARD)[0].result == "other exercise"
    assert results(MarkJob("", file, WORKSHEET).run()) == ["passed", None, None, None]


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30))
def test_any_answer_comes_back_from_the_csv_as_text(answer):
    worksheet = Worksheet.of("", [{"question": "?"}])
    marks = MarkJob("", hand_in(worksheet=worksheet, parts=[{"answer": answer}]), worksheet).run()
    (row,) = csv.DictReader(io.StringIO(marks_csv(worksheet, [marks]), newline=""))
    assert row["part_1_answer"] in (answer, f"'{answer}")
    assert not row["part_1_answer"].lstrip().startswith(("=", "@"))


def platform_download():
    own = zipped({"__MACOSX/._lab.json": b"x", "lab.json": hand_in("Bo", "Otherwise.")})
    return zipped(
        {
            "Ada_1/lab.json": hand_in(),
            "Ada_1/receipt.txt": b"Name: Ada",
            "Ada_2/lab.json": hand_in(answer="A second try."),
            "Bo_1/work.zip": own,
            "Bo_1/onlinetext.html": b"<p>Here it is</p>",
            "Cy_1/lab.json.txt": hand_in("Cy"),
            "Di_1/lab.json": b"{",
        }
    )


def test_check_marks_a_platforms_download(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr("gc.set_threshold", lambda count: None)
    (tmp_path / "all.zip").write_bytes(platform_download())
    assert not main(["check", str(tmp_path / "all.zip"), "--worksheet", worksheet_query(WORKSHEET)])
    rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert [(row["name"], row["file"], row["passed"], row["duplicate"]) for row in rows] == [
        ("Ada", "Ada_1/lab.json", "1", ""),
        ("Ada", "Ada_2/lab.json", "1", "The same name as in Ada_1/lab.json."),
        ("Bo", "Bo_1/work.zip/lab.json", "1", ""),
        ("Cy", "Cy_1/lab.json.txt", "1", "The same work as Ada_1/lab.json."),
        ("", "Di_1/lab.json", "", ""),
    ]
