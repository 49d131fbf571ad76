"""The exported scripts predict as the model does. Those for PyTorch skip where it is absent."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from playground.engine.activations import ACTIVATIONS
from playground.engine.optimizers import OPTIMIZERS
from playground.engine.schedules import SCHEDULES
from playground.experiment.data.features import FEATURES
from playground.experiment.presets import dense
from playground.files.scripts.numpy_script import numpy_script
from playground.files.scripts.torch_script import torch_script
from tests.files.runs import BIRDS, NEW_IN_VERSION_2, SETTINGS, SHIFTS, example, small_run

HOSTILE = ['"""\nraise SystemExit #', "{0}\\ nan ' \u2028é"]
PATCHES = {name: {"layers": dense(name, 3)} for name in ACTIVATIONS} | {
    "every-feature": {"features": list(FEATURES)},
    "no-hidden-layer": {"layers": []},
    "hinge": {"loss": "hinge"},
    "softmax-of-two": {"output": "softmax"},
    "hostile-text": {"data": BIRDS | {"input_names": HOSTILE, "classes": HOSTILE}},
}


@pytest.fixture(params=["numpy", "torch"])
def export(request):
    if request.param == "numpy":
        return lambda run: imported(numpy_script(run.problem.model()))
    pytest.importorskip("torch")
    return lambda run: imported(torch_script(run))


def imported(script):
    names = {"__name__": "model"}
    exec(compile(script, "model.py", "exec"), names)
    return names


def as_written(points):
    X = points.inputs[:60].astype(object)
    for i, texts in enumerate(points.categories):
        if texts:
            X[:, i] = [None if np.isnan(x) else texts[int(x)] for x in X[:, i]]
    return X


@pytest.mark.parametrize("name", [*SETTINGS, *NEW_IN_VERSION_2, *PATCHES])
def test_a_script_predicts_as_the_model_does(export, name, capsys):
    run = small_run(**PATCHES[name]) if name in PATCHES else example(name)
    model, script, X = run.problem.model(), export(run), as_written(run.problem.points)
    assert not capsys.readouterr().out  # importing it trains nothing
    Z = model.sums(model.inputs_of(X)).T
    if "outputs" in script:
        assert_allclose(script["outputs"](X), model.outputs(X), rtol=1e-9, atol=1e-12)
    elif model.classes:
        sums = script["model"](script["torch"].tensor(script["features"](script["numbers"](X))))
        assert_allclose(sums.detach().numpy(), Z, rtol=1e-9, atol=1e-12)
    if model.classes:
        assert list(map(str, script["predict"](X))) == model.predict(X).tolist()
    else:
        assert_allclose(script["predict"](X), Z[:, 0], rtol=1e-12)


def test_a_script_takes_columns_by_name_and_gives_numbers_for_numeric_labels(export):
    run = small_run(data=SHIFTS | {"classes": ["3", "7"]})
    run.train(200)
    frame = pd.DataFrame(as_written(run.problem.points), columns=SHIFTS["input_names"])
    script = export(run)
    assert script["predict"](frame.iloc[[0, -1], ::-1]).tolist() == [3, 7]
    with pytest.raises(ValueError, match="a column for each"):
        script["predict"]([[1, 2]])


def test_the_numpy_script_holds_only_what_its_model_needs():
    script = imported(numpy_script(small_run().problem.model()))
    functions = {name for name, value in script.items() if callable(value)}
    assert functions == {"predict", "outputs", "sums", "numbers", "features", "tanh", "sigmoid"}


SAME_STEPS = [
    *({"training": {"optimizer": name}} for name in ("momentum", "momentum-average", "adagrad")),
    *({"training": {"schedule": name, "schedule_steps": 6}} for name in SCHEDULES),
    *({"loss": name} for name in ("squared", "absolute", "hinge")),
    *(SETTINGS[name] for name in ("one-input", "radial", "softmax")),
    *(NEW_IN_VERSION_2[name] for name in ("text-and-gaps", "skip-unscaled")),
    {"training": {"l2": 0.1}},
    {"data": {"name": "digits"}, "layers": [{"kind": "convolution", "units": 2, "pool": 2}]},
]


@pytest.mark.parametrize("patch", SAME_STEPS, ids=lambda patch: str(patch)[:50])
def test_pytorch_takes_the_engines_steps_where_its_comments_say_so(patch):
    pytest.importorskip("torch")
    training = {"optimizer": "sgd", "learning_rate": 0.05, "batch_size": None}
    run = small_run(**patch | {"training": training | patch.get("training", {})})
    if not run.trainer.optimizer.remembers:
        run.train(4)  # a schedule must go on from here
    script = imported(torch_script(run))
    run.train(10)
    script["train"](10)
    ours = imported(torch_script(run))["model"].state_dict()
    for name, theirs in script["model"].state_dict().items():
        assert_allclose(theirs, ours[name], atol=2e-5)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_pytorch_loop_lowers_the_cost_under_every_optimizer(optimizer):
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    script = imported(torch_script(small_run(training={"optimizer": optimizer, "l1": 1e-4})))
    X = torch.tensor(script["features"](script["X_TRAIN"]))
    T = torch.tensor(script["targets"](script["Y_TRAIN"]))
    before = script["cost"](X, T)
    script["train"](100)
    assert script["cost"](X, T) < 0.8 * before
