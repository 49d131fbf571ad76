"""Which columns are guessed as the inputs and the target, and what is trained on them."""

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment.amending import amended
from playground.experiment.presets import preset
from playground.files.tables.settings import suited_experiment
from playground.runs.run import Run
from tests.files.tables.test_reading import read

N = np.arange(30)
CELLS = {
    "count": N + 1,
    "years": N + 1990,
    "real": N * 7 % 30 + 0.5,
    "codes": N * 7 % 30 * 13,
    "bit": N % 2,
    "grade": N % 3 + 1,
    "word": np.array(["cat", "dog"])[N % 2],
    "name": [f"bird {chr(97 + n % 26) * (1 + n // 26)}" for n in N],
}


def table(columns):
    names, kinds = zip(*(column.split(":") for column in columns.split()), strict=True)
    rows = [names, *zip(*(CELLS[kind] for kind in kinds), strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    ("columns", "inputs", "target", "classes"),
    [
        ("a:real b:real c:word", "a b", "c", 2),
        ("c:word a:real b:real d:real", "a b", "c", 2),
        ("a:real b:real c:grade", "a b", "c", 3),
        ("a:real b:real c:real", "a b", "c", 0),
        ("label:bit a:real b:real c:real", "a b", "label", 2),
        ("y:real a:real b:real", "a b", "y", 0),
        ("n:count user_id:codes a:real b:real c:bit", "a b", "c", 2),
        ("who:name a:real b:real c:word", "a b", "c", 2),
        ("a:real b:real", "a", "b", 0),
        ("y:real x:real", "x", "y", 0),
        ("dose:grade cured:bit", "dose", "cured", 0),
        ("year:years price:real", "year", "price", 0),
        ("price:real year:years", "year", "price", 0),
        (":years a:real", "column 1", "a", 0),
        (":count a:real b:real", "a", "b", 0),
        ("id:codes a:real b:real", "a", "b", 0),
        ("who:name a:real b:real", "a", "b", 0),
    ],
)
def test_the_guess(columns, inputs, target, classes):
    data = read(table(columns)).data
    guess = " ".join(data.input_names), data.target_name, data.class_count
    assert guess == (inputs, target, classes)


@pytest.mark.parametrize("first", [":count", "id:count", "row:count"])
def test_row_numbers_are_not_an_input_even_for_want_of_another(first):
    with pytest.raises(InputError, match="Classes need two columns"):
        read(table(f"{first} a:real c:word"))


def test_classes_that_numpy_saved_have_plain_names():
    rows = [f"{i % 7:.18e} {i * i / 3:.18e} {i % 3:.18e}" for i in range(30)]
    assert read("\n".join(rows)).data.classes == ("0", "1", "2")


def test_each_guess_can_be_overruled():
    text = table("a:real b:codes c:grade")
    assert read(text, task="regression").data.targets[:3].tolist() == [1, 2, 3]
    assert read(text, target_name="A").data.input_names == ("b", "c")
    curve = read(text, input_names=["2"], target_name="c").data
    assert (curve.input_names, curve.classes) == (("b",), ())
    with pytest.raises(InputError, match="different columns"):
        read(text, input_names=["a", "c"], target_name="c")
    with pytest.raises(InputError, match="Classes need two"):
        read(text, input_names=["a"], task="classification")


def test_a_curve_is_learned_with_the_suited_settings():
    x = np.linspace(1000, 1600, 120)
    y = 50 + 20 * np.sin(x / 60)
    noisy = y + np.random.default_rng(0).normal(0, 2, 120)
    run = Run(suited_experiment(read("\n".join(map("{} {}".format, x, noisy))).data))
    run.train(1500, stop_when_converged=True)
    assert run.problem.inputs.shape == (120, 1)
    assert np.std(run.problem.model().predict(x) - y) < 1.5  # closer to the truth than the data is


def test_the_features_follow_the_number_of_inputs():
    curve = amended(preset("features"), {"data": read(table("a:real b:real")).data})
    assert curve.features == ("x1",)
    assert amended(curve, {"data": {"name": "moons"}}).features == ("x1", "x2")
    with pytest.raises(InputError, match=r"x1\*x2 needs a second input"):
        amended(curve, {"features": ["x1", "x1*x2"]})
