"""The Compare page's requests, through the hub."""

import json

import numpy as np
import pytest

from playground.experiment.amending import amended
from playground.experiment.presets import preset
from playground.experiment.spec import Experiment
from playground.files.links import Link, read_link, write_link
from playground.files.model_file import read_run, write_run
from playground.live.common.wire import unpack
from playground.live.compare import repeats
from playground.live.compare.requests import CompareRequest
from playground.live.server.connection import Connection
from playground.runs.run import Run


def own_table(rows, inputs=2, **fields):
    X = np.random.default_rng(0).normal(size=(inputs, rows)).round(3)
    names = {"input_names": ["age", "dose"][:inputs], "target_name": "effect"}
    data = {"kind": "table", "inputs": X.tolist(), "targets": (100 + 9 * X[0]).tolist(), **names}
    return Experiment.model_validate({"data": data, **fields})


def trained(experiment, steps):
    run = Run(experiment)
    run.train(steps)
    return run


@pytest.mark.parametrize("axis", ["step", "time"])
def test_playing_ends_at_the_last_step_with_whole_curves(page, axis):
    page.change(steps=40, axis=axis)
    curve = [0]
    while not page.frame["is_last"]:
        before = page.frame["at"]
        curve += page.ask("play", frames=8, steps_per_frame=3)["curves"][0][::6].tolist()
        assert page.frame["at"] > before or page.frame["is_last"]
    assert page.steps == [40] * 5
    assert curve == list(range(41))


def test_a_variants_link_gives_the_loss_that_the_page_shows(page):
    page.ask("show", at=25)
    for variant, lane in zip(page.scene["variants"], page.frame["lanes"], strict=True):
        assert trained(read_link(variant["link"]).experiment, 25).score[2:] == (*lane["scores"],)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("v=1&data=moons&vary=ra", "cut off"),
        ("data=mons", "no data set 'mons'"),
        ("colour=red", "'colour'"),
        ("vary=colour", "Choose from: init, optimizer, rate"),
        ("vary=rate&values=1,2,3,4,5,6,7", "up to 6 variants"),
        ("vary=rate&values=0.1,fast", "'fast'"),
        ("vary=rate&vary=seed", "twice"),
        ("steps=1000000", "Steps must be from 1 to 100,000"),
        ("layers=32,32&values=adam,newton", "Variant B: Newton"),
        ("layers=32,32&optimizer=newton&vary=seed", "limited to 300"),
        ("values=" + "x" * 20_000, "7,000 characters"),
    ],
    ids=range(11),
)
def test_a_bad_link_names_its_cause_and_leaves_a_working_page(page, query, cause):
    assert cause in page.open("link", query)["error"]
    page.ask("step")
    assert set(page.steps) == {1}


def test_a_link_with_bad_variants_keeps_its_experiment(page):
    page.open("link", "data=moons&vary=rate&values=-1")
    assert "data=moons" in page.state["address"]


def test_a_refused_change_loses_nothing(page):
    page.ask("show", at=30)
    address = page.state["address"]
    assert "Rate must be above 0" in page.change(values=["sgd:0"])["error"]
    assert (page.steps, page.state["address"]) == ([30] * 5, address)


def test_other_variants_start_again_and_another_view_does_not(page):
    page.ask("show", at=30)
    page.change(measure="fit", steps=900, seeds=3)
    assert page.steps == [30] * 5
    page.change(vary="loss")
    assert page.steps == [0] * 4


def test_a_links_experiment_outlasts_a_preset(page):
    page.open("link", "data=moons&noise=0.1&vary=activation")
    page.ask("preset", name="features")
    assert page.scene["options"]["vary"] == "optimizer"
    page.ask("own-base")
    assert "data=moons&noise=0.1" in page.state["address"]


def test_one_input_gives_a_curve_in_the_targets_units(page):
    page.open("link", write_link(Link(own_table(40, inputs=1, layers=[]))))
    page.ask("show", at=600)
    heights, (left, right, *_) = page.frame["lanes"][0]["plane"]["heights"], page.scene["extent"]
    assert heights[[0, -1]] == pytest.approx([100 + 9 * left, 100 + 9 * right], abs=0.01)
    assert "table=" in page.state["address"]


def test_a_table_from_a_file_stays_out_of_the_address_and_its_variants_download(page):
    page.open("model", write_run(Run(own_table(2_500))))
    assert (page.state["address"], page.scene["variants"][1]["link"]) == ("own-table=1", None)
    run = read_run(page.ask("export", at=4, variant=1)["file"].tobytes())
    assert (run.step, run.training.optimizer, len(run.problem.targets)) == (4, "momentum", 2_500)


def test_large_variants_are_fewer_and_too_many_are_refused(page, monkeypatch):
    monkeypatch.setattr("playground.live.compare.spec.MOST_ROWS_TIMES_UNITS", 500 * 17 * 2)
    page.change(vary="seed")
    assert len(page.steps) == 2
    assert "rows × units" in page.change(values=["1", "2", "3"])["error"]


def test_repeats_are_the_variants_runs_from_the_next_seeds(page, scheduler):
    page.open("link", "seed=4&vary=rate&values=0.01,0.1&steps=20&seeds=3&measure=holdout-loss")
    assert "to the end first" in page.ask("seeds")["error"]
    values = page.repeat()["values"]
    for seed, row in zip((5, 6, 7), values, strict=True):
        patches = [{"seed": seed, "training": {"learning_rate": rate}} for rate in (0.01, 0.1)]
        assert row == [trained(amended(preset(), p), 20).score.holdout_loss for p in patches]
    assert not scheduler.orders
    assert "training accuracy" in page.change(measure="fit")["seeds"]["verdict"]
    assert page.change(steps=21)["seeds"] is None


def test_stopped_repeats_give_no_verdict_and_forgotten_ones_are_not_run_again(page, scheduler):
    page.open("link", "preset=divergence&vary=rate&values=0.01,1&steps=300&seeds=2")
    page.ask("show", at=300)
    for _ in range(3):
        page.ask("seeds")
    page.ask("seeds", stop=True)
    assert not scheduler.orders
    assert page.ask("show")["seeds"]["verdict"] is None
    scheduler.cache.clear()
    assert [row[1] for row in page.repeat()["values"]] == [None, None]
    assert len(scheduler.cache) == 2


def test_slow_runs_are_not_repeated(page, monkeypatch):
    monkeypatch.setattr(repeats, "LONGEST_RUN", 0)
    page.change(steps=2)
    page.ask("show", at=2)
    assert "Use fewer steps" in page.ask("seeds")["error"]


def test_varying_the_seed_is_called_luck(page):
    page.change(vary="seed", steps=10)
    page.ask("show", at=10)
    losses = [lane["scores"][0] for lane in page.frame["lanes"]]
    assert page.frame["remark"].endswith(f"from {min(losses):.3g} to {max(losses):.3g}.")


def test_one_heavy_variant_sends_the_page_to_the_queue_for_heavy_work(page):
    request = CompareRequest(session=page.session, command={"kind": "show"})
    assert not page.hub.is_heavy(request)
    page.change(values=["adam", "newton"])
    assert page.hub.is_heavy(request)


def test_a_seat_serves_only_its_own_page(page):
    request = json.dumps({"session": page.session, "command": {"kind": "show"}})
    assert unpack(Connection(page.hub).reply(request)) == {"lost": True}
