from itertools import product

import pytest

from playground.errors import InputError
from playground.experiment.amending import amended, tuned
from playground.experiment.data.generators import GENERATORS
from playground.experiment.presets import PRESETS, preset
from playground.experiment.spec import Training


def after(*patches):
    experiment = preset("spirals")
    for patch in patches:
        experiment = amended(experiment, patch)
    return experiment


def test_every_preset_can_move_to_every_data_set_with_its_network():
    for start, name in product(map(preset, PRESETS), GENERATORS):
        moved = amended(start, {"data": {"name": name}})
        assert (moved.data.name, moved.layers) == (
            name,
            () if start.data.image_side else start.layers,
        )
        assert moved.data.class_count == GENERATORS[name].usual_classes


def test_a_part_of_the_data_or_the_training_changes_alone():
    made = after(
        {"data": {"noise": 0.2}, "holdout": 0.4, "training": {"l2": 0.1}},
        {"data": {"name": "moons"}, "training": {"batch_size": 5}},
    )
    assert (made.data.noise, made.holdout) == (0.2, 0.4)
    assert made.training == Training(l2=0.1, batch_size=5)


@pytest.mark.parametrize(
    ("patches", "loss", "output"),
    [
        ([{"data": {"name": "waves"}}], "squared", "linear"),
        ([{"data": {"name": "waves"}}, {"data": {"name": "xor"}}], "cross-entropy", "sigmoid"),
        ([{"loss": "squared"}], "squared", "sigmoid"),
        ([{"loss": "squared"}, {"data": {"classes": 3}}], "squared", "softmax"),
        ([{"loss": "hinge"}], "hinge", "linear"),
        ([{"loss": "hinge"}, {"data": {"classes": 3}}], "hinge", "linear"),
        ([{"loss": "hinge"}, {"loss": "squared"}], "squared", "sigmoid"),
        ([{"loss": "squared", "output": "linear"}, {"loss": "absolute"}], "absolute", "linear"),
        ([{"output": "softmax"}, {"data": {"name": "moons"}}], "cross-entropy", "softmax"),
    ],
)
def test_the_loss_and_the_output_follow_only_where_they_must(patches, loss, output):
    made = after(*patches)
    assert (made.loss, made.output) == (loss, output)


def test_the_benchmarks_hold_nothing_out_and_the_next_data_set_does_again():
    assert after({"data": {"name": "xor"}}).holdout == 0
    assert after({"data": {"name": "xor"}}, {"data": {"name": "moons"}}).holdout == 0.2


def test_beta_stays_with_its_optimizer():
    training = Training(optimizer="momentum", beta=0.5)
    assert tuned(training, {"learning_rate": 1}).beta == 0.5
    assert tuned(training, {"optimizer": "momentum-average"}).beta is None
    assert tuned(training, {"optimizer": "adam", "beta": 0.7}).beta == 0.7


@pytest.mark.parametrize(
    "patch",
    [
        {"data": None},
        {"data": {"name": ["moons"]}},
        {"data": {"kind": "table"}},
        {"training": 3},
        {"training": {"optimizer": {}}},
        {"loss": None},
        {"output": "linear"},
        {"colour": "red"},
    ],
)
def test_a_bad_patch_is_an_input_error(patch):
    with pytest.raises(InputError):
        after(patch)
