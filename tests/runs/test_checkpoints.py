from dataclasses import replace

from playground.runs.checkpoints import RECENT, Checkpoints
from tests.runs.helpers import run_of

START = run_of().snapshot


def filled(until):
    kept, step = Checkpoints(START), 0
    while (step := kept.next_due(step)) <= until:
        kept.add(replace(START, step=step))
    return kept


def test_a_billion_steps_keep_a_bounded_and_even_set():
    kept = filled(10**9)
    asked = range(0, 10**9, 10**6)
    found = [kept.latest(step).step for step in asked]
    assert len(set(found)) <= kept.capacity + RECENT + 1
    assert all(0 <= step - at < 10**9 / 250 for step, at in zip(asked, found, strict=True))


def test_the_steps_just_shown_need_no_replay():
    kept = filled(1000)
    for step in range(1001, 1001 + RECENT):
        kept.add(replace(START, step=step))
    assert kept.latest(1001).step == 1001


def test_an_anchor_outlives_thinning_but_not_a_cut():
    kept = Checkpoints(START)
    kept.anchor(replace(START, step=77))
    for step in range(128, 100_000, 64):
        kept.add(replace(START, step=step))
    assert kept.latest(100).step == 77
    kept.forget_after(76)
    assert kept.latest(10**6) is START
