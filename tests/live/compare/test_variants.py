from contextlib import suppress

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment.amending import amended
from playground.experiment.presets import PRESETS, preset
from playground.live.compare.captions import fairness, summary
from playground.live.compare.links import read_base, read_options, write_comparison
from playground.live.compare.race import Race
from playground.live.compare.spec import Comparison, Options
from playground.live.compare.variations import VARIATIONS


def read(query):
    return Comparison(read_base(query), read_options(query))


@pytest.mark.parametrize("vary", VARIATIONS)
def test_every_preset_gets_distinct_variants_that_its_address_brings_back(compared, vary):
    refused = {}
    for name in PRESETS:
        try:
            comparison = compared(name, vary=vary)
        except InputError as refusal:
            refused[name] = str(refusal)
            continue
        assert len(set(comparison.variants)) == len(set(comparison.names)) == len(comparison.names)
        assert read(write_comparison(comparison)).variants == comparison.variants
    trainings = {name: preset(name).training for name in PRESETS}
    without_memory = {"second-order", "divergence", "xor", "vanishing", "skip-connections"}
    expected = {
        "rate": {"second-order"},
        "schedule": {"second-order"},
        "activation": {"features", "radial"},
        "beta": without_memory,
        "gamma": without_memory,
        "tau": {name for name, each in trainings.items() if each.schedule == "constant"},
        "damped": {name for name, each in trainings.items() if each.optimizer != "newton"},
    }
    assert set(refused) == expected.get(vary, set())
    assert all("to vary" in reason for reason in refused.values())


@pytest.mark.parametrize(
    ("vary", "value", "patch"),
    [
        ("optimizer", "sgd:0.5", {"training": {"optimizer": "sgd", "learning_rate": 0.5}}),
        ("optimizer", "RMSProp", {"training": {"optimizer": "rmsprop"}}),
        ("rate", "1e-3", {"training": {"learning_rate": 0.001}}),
        ("batch", "32", {"training": {"batch_size": 32}}),
        ("batch", "full", {}),
        ("activation", "elu", {"layers": [{"units": 8, "activation": "elu"}] * 2}),
        ("loss", "hinge", {"loss": "hinge", "output": "linear"}),
        ("penalty", "l1:0.01", {"training": {"l1": 0.01}}),
        ("penalty", "none", {}),
        ("layers", "3:dropout0.5", {"layers": [{"units": 3}, {"kind": "dropout", "rate": 0.5}]}),
        ("layers", "none", {"layers": []}),
        ("seed", "7", {"seed": 7}),
        ("init", "zeros", {"initializer": "zeros"}),
        ("beta", "0.5", {"training": {"beta": 0.5}}),
    ],
)
def test_a_value_changes_its_setting_and_nothing_else(compared, vary, value, patch):
    comparison = compared(vary=vary, values=[value])
    assert comparison.variants == [amended(preset(), patch)]
    assert read(write_comparison(comparison)).variants == comparison.variants


@pytest.mark.parametrize("vary", VARIATIONS)
def test_the_starting_weights_are_the_same_unless_the_page_says_otherwise(vary):
    training = {"tau": {"schedule": "cosine"}, "damped": {"optimizer": "newton"}}.get(vary, {})
    lanes = Race(Comparison(amended(preset(), {"training": training}), Options(vary=vary))).lanes
    first, *others = (lane.problem.network.w for lane in lanes)
    are_same = all(np.array_equal(first, other) for other in others)
    assert are_same == (vary not in ("layers", "seed", "init"))
    assert are_same == ("All start from the same weights." in fairness(lanes))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("batch=16", "All see the same batches of 16."),
        ("batch=16&vary=seed", "Each seed shuffles"),
        ("vary=batch", "more or fewer"),
        ("vary=batch&values=400,9999,full", "Every step uses all 400"),
        ("vary=layers&values=4,8,4relu:dropout0.1", "do too. A and C start alike."),
        ("layers=4,3radial&vary=activation", "The starting weights differ."),
    ],
)
def test_the_page_says_what_is_shared(query, words):
    assert words in fairness(Race(read(query)).lanes)


def test_variants_that_share_their_batches_do_so_to_the_last_bit():
    race = Race(read("batch=7&layers=4,dropout0.3&vary=rate&values=0.03,0.1,0.03"))
    race.reach(80)
    a, b, c = (lane.problem.network.w for lane in race.lanes)
    assert np.array_equal(a, c)
    assert not np.array_equal(a, b)


def test_the_summary_leaves_out_what_varies():
    said = summary(read("data=moons&l2=0.01&vary=batch"))
    assert said.endswith("8-8 tanh · Adam · rate 0.03 · cross-entropy · L2 0.01")


@pytest.mark.parametrize(
    ("query", "measure"),
    [
        ("vary=loss&measure=loss", "holdout-fit"),
        ("vary=loss&holdout=0", "fit"),
        ("vary=penalty&holdout=0", "loss"),
    ],
)
def test_a_measure_that_cannot_rank_the_variants_is_replaced(query, measure):
    assert Race(read(query)).measure == measure


def test_a_link_of_the_first_version_keeps_its_meaning():
    comparison = read(
        "v=1&data=moons&vary=optimizer&values=sgd:1,newton&steps=50&axis=time"
        "&measure=holdout-fit&seeds=20&end=1"
    )
    assert comparison.base.data.name == "moons"
    assert comparison.options == Options(
        values=("sgd:1", "newton"), steps=50, axis="time", measure="holdout-fit", seeds=20
    )
    usual = read("").options
    assert (usual.vary, usual.steps, usual.axis, usual.seeds) == ("optimizer", 600, "step", 10)


def test_the_playgrounds_step_changes_and_exercise_are_ignored():
    query = "v=1&data=moons&changes=9:rate:1&step=40&reached=0.1&title=Hi&lock=data&end=1"
    assert read(query).base == read("data=moons").base


def test_any_values_give_variants_or_a_refusal():
    hypothesis = pytest.importorskip("hypothesis")
    st = hypothesis.strategies
    words = st.sampled_from(
        ["sgd", "l1", "none", "full", "8", "relu", "-1", "nan", "1e-7", "é", ""]
    )

    @hypothesis.settings(max_examples=300)
    @hypothesis.given(st.sampled_from(list(VARIATIONS)), st.lists(words, max_size=3))
    def check(vary, parts):
        comparison = None
        with suppress(InputError):
            comparison = read(f"vary={vary}&values={':'.join(parts)}")
        if comparison:
            assert read(write_comparison(comparison)).variants == comparison.variants

    check()
