"""docs/solutions.md, handed in as a student would."""

import json
import re

import pytest

from playground.files.links import read_link
from playground.files.model_file import write_run
from playground.runs.run import Run
from playground.teaching.hand_ins.marks import MarkJob
from playground.teaching.server.worksheets import catalog, lesson_questions
from playground.teaching.worksheets.ready import ready_worksheets
from playground.teaching.worksheets.worksheet import worksheet_query
from tests.browser.harness import ROOT
from tests.teaching.helpers import hand_in
from tests.teaching.test_exercise_bank import trained

SECTIONS = (ROOT / "docs/solutions.md").read_text("utf-8").split("\n## ")[1:]
ROW = re.compile(r"^\| \d+\. (.+?) \|(?: `(.+?)`)? \|(.*)\|$", re.MULTILINE)
SOLUTIONS = {section.partition("\n")[0]: ROW.findall(section) for section in SECTIONS}


def solved(part, settings):
    link, given = read_link(f"v=1&{settings}&end=1"), part.given()
    run = Run.planned(link.experiment, link.changes)
    if "training" not in given.exercise.fixed:
        run.train(given.exercise.goal.steps or 1500, stop_when_converged=True)
    return json.loads(write_run(run, given))


@pytest.mark.parametrize("worksheet", ready_worksheets(lesson_questions(ROOT / "pages")))
def test_each_solution_passes_and_no_page_is_sent_it(worksheet):
    parts, sent = [], json.dumps(catalog(ROOT / "pages"), ensure_ascii=False)
    for part, row in zip(worksheet.parts, SOLUTIONS[worksheet.title], strict=True):
        label, settings, answer = map(str.strip, row)
        assert (label, bool(answer)) == (part.label, bool(part.question))
        assert not answer or answer[:40] not in sent
        parts.append({"model": solved(part, settings)} if settings else {})
    marks = MarkJob("", hand_in(worksheet=worksheet, parts=parts), worksheet).run()
    assert [mark.checked.hand_in.result for mark in marks.parts if mark.checked] == ["passed"] * 4
    assert len(worksheet_query(worksheet)) < 2_000


def test_the_answers_about_the_curves_are_true():
    slow = [score.train_loss for score in trained("rate", {}).curve]
    assert slow == sorted(slow, reverse=True)
    assert trained("rate", {"training": {"learning_rate": 1}}).has_diverged
    curve = trained("overfitting", {}).curve
    best = min(curve, key=lambda score: score.holdout_loss)
    assert curve[-1].holdout_loss > 1.5 * best.holdout_loss
    assert curve[-1].train_loss < best.train_loss / 2
