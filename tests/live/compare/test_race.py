import numpy as np
import pytest

from playground.engine.training import Trainer
from playground.live.compare import lane as lane_module
from playground.live.compare.lane import Stopwatch
from playground.live.compare.race import Race
from playground.runs.run import Run
from playground.runs.scores import Scorer


@pytest.fixture
def priced(monkeypatch):
    """A clock on which a step costs 1 ms for each point of its batch, and a score costs an hour."""
    now, train, score = [0.0], Trainer.train, Scorer.score

    def priced_train(self, steps):
        now[0] += 0.001 * self.batch_size * steps
        train(self, steps)

    def priced_score(self):
        now[0] += 3600
        return score(self)

    monkeypatch.setattr(lane_module, "clock", lambda: now[0])
    monkeypatch.setattr(Trainer, "train", priced_train)
    monkeypatch.setattr(Scorer, "score", priced_score)


def steps(race):
    return [lane.step for lane in race.lanes]


def test_each_lane_is_the_playgrounds_run_wherever_the_timeline_has_been(compared):
    race = Race(compared(vary="batch"))
    for at in (150, 3, 200, 0, 77):
        race.reach(at)
    for lane, variant in zip(race.lanes, race.comparison.variants, strict=True):
        alone = Run(variant)
        alone.train(77)
        assert np.array_equal(lane.problem.network.w, alone.problem.network.w)
        assert lane.curve[-1].step > 190


def test_compute_time_counts_each_step_once_and_nothing_else(compared, priced):
    race = Race(compared(vary="batch", values=["1", "10"]))
    for at in (300, 20, 310, 250):
        race.reach(at)
    assert [lane.seconds for lane in race.lanes] == pytest.approx([0.25, 2.5])


def test_by_compute_time_each_lane_gets_the_steps_that_it_can_finish(compared, priced):
    race = Race(compared(vary="batch", values=["1", "10", "400"], axis="time", steps=200))
    race.reach(0.1555)
    assert steps(race) == [155, 15, 0]
    race.reach(0.9005)
    assert steps(race) == [200, 90, 2]
    race.reach(0.0305)
    assert steps(race) == [30, 3, 0]
    assert race.finish == pytest.approx(80)


def test_a_frame_takes_no_more_steps_than_there_is_time_for(compared, priced):
    race = Race(compared(vary="batch", values=["1", "9"]))
    race.reach(5)
    assert [race.after(5, 100, seconds) for seconds in (0, 0.075, 99)] == [6, 12, 105]


def test_out_of_time_one_lane_still_moves_and_only_one(compared):
    race = Race(compared())
    for moved in range(1, 6):
        assert race.reach(1, deadline=0) == (moved == 5)
        assert sum(steps(race)) == moved


@pytest.mark.parametrize("axis", ["step", "time"])
def test_a_lane_that_diverges_holds_up_no_other(compared, axis):
    race = Race(compared("divergence", vary="rate", values=["0.01", "1"], steps=300, axis=axis))
    race.reach(1e9)
    calm, wild = race.lanes
    assert (calm.step, calm.has_diverged, wild.has_diverged) == (300, False, True)
    assert not race.running


def test_a_stopwatch_keeps_few_readings():
    watch = Stopwatch()
    for step in range(50_000):
        watch.add(step, step + 1, 1 if step < 1_000 else 2)
    assert len(watch.steps) < 1_000
    assert watch.seconds_at(30_000) == pytest.approx(59_000)
    assert watch.step_at(59_001) == 30_000
