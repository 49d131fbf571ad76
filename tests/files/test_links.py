"""What is written in a link reads back equal, and a bad link names what is wrong with it."""

import json
import random
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

from playground.engine.activations import ACTIVATIONS
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.schedules import SCHEDULES
from playground.errors import InputError
from playground.experiment.amending import amended, tuned
from playground.experiment.data.features import FEATURES
from playground.experiment.data.generators import GENERATORS
from playground.experiment.exercise import CONTROLS, Exercise
from playground.experiment.presets import PRESETS, preset
from playground.experiment.spec import Experiment
from playground.files.links import Link, read_link, write_link
from playground.runs.changes import Draw, Edit, Tune
from playground.runs.run import Run

RELEASED = json.loads((Path(__file__).parents[1] / "fixtures/links.json").read_text("utf-8"))
TABLE = {
    "kind": "table",
    "input_names": ["Länge (cm)", "a&b=c"],
    "target_name": "Art",
    "inputs": [[0.1, 1e-7, 3, -4e20], [1, 2, 3, 4]],
    "targets": [0, 1, 1, 0],
    "classes": ["é", "<b>"],
}


def some_of(rng, fields):
    return {name: value for name, value in fields.items() if rng.random() < 0.5}


def any_tuning(rng):
    fields = {
        "optimizer": rng.choice(list(OPTIMIZERS)),
        "learning_rate": 10 ** rng.uniform(-9, 3),
        "batch_size": rng.choice([None, 1, 32]),
        "schedule": rng.choice(list(SCHEDULES)),
        "schedule_steps": rng.randint(1, 999),
        "l1": rng.random(),
        "l2": rng.choice([0, 10]),
        "beta": rng.choice([None, 0, 0.5]),
        "gamma": rng.choice([None, 0.99]),
        "damped": rng.random() < 0.5,
    }
    return some_of(rng, fields)


def any_drawing(rng):
    added = [(rng.gauss(0, 1), rng.gauss(0, 1e18), 1) for _ in range(rng.randrange(3))]
    return {"added": added, "erased": rng.sample(range(4), rng.randrange(3))}


def any_link(seed):
    rng = random.Random(seed)
    knobs = {"size": 77, "noise": rng.random() / 2, "classes": 2, "turns": 3, "seed": seed}
    data = {"name": rng.choice(list(GENERATORS))} | some_of(rng, knobs)
    layers = [{"kind": "radial", "units": 3}, {"kind": "dropout", "rate": rng.random() / 2}]
    layers += [{"units": rng.randint(1, 128), "activation": name} for name in ACTIVATIONS]
    fields = {
        "drawing": any_drawing(rng),
        "holdout": rng.choice([0, 0.2, 0.35]),
        "features": rng.sample(list(FEATURES), rng.randint(1, 7)),
        "layers": rng.sample(layers, rng.randrange(5)),
        "loss": rng.choice(["squared", "absolute"]),
        "initializer": "he",
        "training": any_tuning(rng),
        "seed": rng.randrange(2**32),
    }
    fields = some_of(rng, fields) | {"data": TABLE if seed % 9 == 0 else data}
    if "loss" in fields and rng.random() < 0.5:
        fields["output"] = "linear"
    experiment = Experiment(**fields)
    changes, training = [], experiment.training
    for step in sorted(rng.choices(range(5), k=rng.randrange(6))):
        edit = Edit(step=step, layer=1, row=2, unit=0, value=rng.gauss(0, 9))
        tune = Tune(step=step, training=tuned(training, any_tuning(rng)))
        changes.append(rng.choice([edit, tune, Draw(step=step, drawing=any_drawing(rng))]))
        training = tune.training if changes[-1] is tune else training
    goal = {"percent": 97.5} | some_of(rng, {"on": "training", "units": 0, "steps": 9})
    text = "".join(rng.choices("ab &=?#%+,:\n<é😀", k=20))
    exercise = {"title": text, "task": text, "locked": rng.sample(list(CONTROLS), 3), "goal": goal}
    exercise = Exercise(**some_of(rng, exercise | {"hidden": ["rate"]})) if seed % 2 else None
    return Link(experiment, tuple(changes), rng.randrange(3), rng.choice([None, 0.123]), exercise)


@pytest.mark.parametrize("seeds", [range(start, start + 100) for start in (0, 100, 200)])
def test_any_link_reads_back_equal(seeds):
    for seed in seeds:
        link = any_link(seed)
        assert read_link(write_link(link)) == link, seed


def test_damage_gives_only_our_own_errors():
    outcomes = set()
    for seed in range(600):
        rng, text = random.Random(seed), list(write_link(any_link(seed % 40)))
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(["", "-", "9" * 30, "nan", *"&=:,%.0x²"])
        try:
            link = read_link("".join(text))
            Run.planned(link.experiment, link.changes)
            outcomes.add("opened")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"opened", "refused"}


def test_a_link_cut_off_anywhere_is_refused():
    query = write_link(any_link(7))
    for length in range(len("v="), len(query) - len("=1")):
        with pytest.raises(InputError, match="cut off"):
            read_link(query[:length])


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("rat=0.1", "'rat', which is not known. Is it rate?"),
        ("data=spirls", "no data set 'spirls'"),
        ("rate=fast", "Rate must be a number"),
        ("layers=500tanh", "128"),
        ("layers=" + ",".join(["4"] * 9), "up to 8 hidden layers"),
        ("layers=tanh", "written as 8tanh"),
        ("rate=1&rate=2", "rate twice"),
        ("v=3&end=1", "newer"),
        ("changes=5:rate", "cannot be read"),
        ("changes=5:rate:1,4:rate:2", "order"),
        ("table=abc", "damaged"),
        ("goal-units=3", "no goal"),
        ("lock=everything", "no control"),
        ("task=" + "a" * 20_000, "limit of 7,000"),
        ("too-large=1", "model file"),
    ],
)
def test_a_bad_link_names_the_cause(query, cause):
    with pytest.raises(InputError) as refusal:
        read_link(query)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "carried",
    [
        lambda query: f" https://school.example/nn/?{query}#top\n",
        lambda query: f"?{query}&utm_source=mail&fbclid=1",
        lambda query: query.replace("&", "&amp;"),
        lambda query: quote(query, safe="&="),
        lambda query: query.upper(),
        lambda query: f"{query}).",
    ],
)
def test_a_link_survives_the_way_it_travels(carried):
    link = Link(amended(preset("radial"), {"training": {"learning_rate": 0.05}}), step=4)
    assert read_link(carried(write_link(link))) == link


@pytest.mark.parametrize("name", PRESETS)
def test_a_typed_link_may_name_a_preset(name):
    assert read_link(f"preset={name}&seed=3").experiment == amended(preset(name), {"seed": 3})
    assert len(write_link(Link(preset(name)))) < 170


def test_a_run_too_large_for_a_link_says_so():
    drawing = {"added": [(i / 997, i / 991, 0) for i in range(500)]}
    with pytest.raises(InputError, match="7,000 characters"):
        write_link(Link(amended(preset(), {"drawing": drawing})))


@pytest.mark.parametrize("query", RELEASED)
def test_a_released_link_reaches_the_same_weights(query):
    link = read_link(query)
    run = Run.planned(link.experiment, link.changes)
    run.train(link.step)
    assert len(run.changes) == len(link.changes)
    assert np.allclose(run.problem.network.w[:8], RELEASED[query]["weights"], atol=1e-3)
    assert (link.exercise and link.exercise.model_dump(mode="json")) == RELEASED[query]["exercise"]
