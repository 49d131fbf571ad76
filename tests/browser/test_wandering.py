"""Seeded random actions. For a long run: WALKS=0-40 pytest tests/browser/test_wandering.py"""

import os

import pytest

from tests.browser.agreement import assert_all_agree
from tests.browser.interruptions import Interruptions
from tests.browser.stage import Stage
from tests.browser.wandering import Wanderer

FIRST, _, END = os.environ.get("WALKS", "").partition("-")
SEEDS, ROUNDS = (range(int(FIRST), int(END)), 10) if END else ([2], 2)
ACTIONS_IN_A_ROUND = 7


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_happens_the_page_shows_one_run_and_loses_no_work(page, own_server, seed):
    if seed % 2:
        Stage.block_route(page.context)
    Stage.delay_messages(page.context, (0, 20, 60)[seed % 3])
    stage = Stage(page, own_server.url)
    student = Wanderer(stage, seed)
    mishaps, earlier = Interruptions(student, own_server), None
    try:
        for _ in range(ROUNDS):
            for _ in range(ACTIONS_IN_A_ROUND):
                student.act()
                notice = student.notice()
                assert "could not do that" not in notice
                assert "connection" not in notice
            stage.come_to_rest()
            stage.close_dialogs()
            student.files.append(assert_all_agree(stage))
            assert not stage.page.get_by_test_id("stException").count()
            mishaps.assert_one_changes_nothing()
            this_round = " ".join(student.trail[-2 - ACTIONS_IN_A_ROUND :]).lower()
            if earlier and "undo" not in this_round and "bring it back" not in this_round:
                assert_undo_reaches(stage, earlier)
            earlier = stage.model()
            student.trail.append("(all agreed)")
    finally:
        print(*student.trail, stage.page.url, sep="\n")


def assert_undo_reaches(stage, model):
    """On the timeline of this run, or of one that Undo holds. Redo then comes back."""
    step, undone = model["training"]["step"], 0
    while True:
        if step <= stage.end:
            if step != stage.step:
                stage.slide("Timeline", step)
            if stage.model() == model:
                break
        stage.press("Undo")
        undone += 1
    for _ in range(undone):
        stage.press("Redo")
