import pytest

from playground.experiment.spec import Training
from playground.runs.changes import captions
from tests.runs.helpers import edit, run_of, tune

CAPTIONS = {
    "optimizer": ("rmsprop", "RMSProp"),
    "learning_rate": (0.05, "rate 0.05"),
    "batch_size": (10, "batch 10"),
    "schedule": ("cosine", "cosine rate"),
    "schedule_steps": (100, "τ 100"),
    "l1": (0.001, "L1 0.001"),
    "l2": (1, "L2 1"),
    "beta": (0.5, "β 0.5"),
    "gamma": (0.99, "γ 0.99"),
    "damped": (False, "undamped"),
}


def marks(run):
    return captions(run.experiment.training, run.changes)


@pytest.mark.parametrize("field", Training.model_fields)
def test_each_setting_has_a_caption(field):
    run, (value, caption) = run_of(), CAPTIONS[field]
    run.train(3)
    tune(run, **{field: value})
    assert marks(run) == {3: caption}


def test_a_step_names_all_that_changed_there_and_nothing_else():
    run = run_of(training={"batch_size": 10, "beta": 0.5})
    run.train(1)
    tune(run, optimizer="sgd", batch_size=None)
    edit(run, 1)
    run.train(1)
    tune(run, l2=1)
    tune(run, l2=0)
    assert marks(run) == {1: "gradient descent, full batch, edit"}
