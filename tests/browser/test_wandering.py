"""Seeded random actions. For a long run: WALKS=0-40 pytest tests/browser/test_wandering.py"""

import os

import pytest

from tests.browser.agreement import assert_all_agree
from tests.browser.stage import Stage
from tests.browser.wandering import Wanderer

FIRST, _, END = os.environ.get("WALKS", "").partition("-")
SEEDS, ROUNDS = (range(int(FIRST), int(END)), 10) if END else (range(2, 4), 1)
ACTIONS_IN_A_ROUND = 8


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_a_student_does_the_page_shows_one_run(page, watch, server, seed):
    watch(page)
    if seed % 2:
        Stage.block_route(page)
    stage = Stage(page, server.url)
    student = Wanderer(stage, seed)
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
            student.trail.append("(all agreed)")
            assert not page.get_by_test_id("stException").count()
    finally:
        print(*student.trail, page.url, sep="\n")
