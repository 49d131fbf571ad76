"""Which columns are guessed as the inputs and the target, and what is trained on them."""

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment.amending import amended
from playground.experiment.presets import preset
from playground.files.tables.settings import suited_experiment
from playground.runs.run import Run
from tests.files.tables.test_reading import read

N = np.arange(40)
A, B, C = np.random.default_rng(0).normal(size=(3, 40)).round(2)
CELLS = {
    "count": N + 1,
    "years": N + 1990,
    "A": A,
    "B": B,
    "C": C,
    "sum": (A + B).round(2),
    "codes": N * 7 % 40 * 13,
    "serial": 700_000 + N * 7 % 40 * 1_013,
    "bit": 1 * (A > 0),
    "kind": np.where(A > 0, "flint", "slate"),
    "grade": N % 3 + 1,
    "word": np.array(["cat", "dog"])[N % 2],
    "flag": np.array(["T", "F"])[N // 3 % 2],
    "part": np.array(["train", "test"])[N // 3 % 2],
    "doors": np.array(["2", "4", "5+"])[N % 3],
    "rising": (3 * N + A).round(2),
    "same": np.ones(40),
    "name": [f"bird {chr(97 + n % 26) * (1 + n // 26)}" for n in N],
}


def table(columns):
    names, kinds = zip(*(column.split(":") for column in columns.split()), strict=True)
    rows = [names, *zip(*(CELLS[kind] for kind in kinds), strict=True)]
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    ("columns", "inputs", "target", "classes"),
    [
        ("a:A b:B c:word", "a b", "c", 2),
        ("c:word a:A b:B d:C", "a b d", "c", 2),
        ("c:kind a:A b:B d:sum", "a b d", "c", 2),
        ("a:A b:B c:grade", "a b", "c", 3),
        ("a:A b:B c:C", "a b", "c", 0),
        ("label:bit a:A b:B c:C", "a b c", "label", 2),
        ("y:C a:A b:B", "a b", "y", 0),
        ("n:count user_id:codes a:A b:B c:bit", "a b", "c", 2),
        ("who:name a:A b:B c:word", "a b", "c", 2),
        ("a:A b:B", "a", "b", 0),
        ("y:B x:A", "x", "y", 0),
        ("dose:grade cured:bit", "dose", "cured", 2),
        ("hours:count passed:word", "hours", "passed", 2),
        ("year:years price:A", "year", "price", 0),
        ("price:A year:years", "year", "price", 0),
        (":years a:A", "column 1", "a", 0),
        (":count a:A b:B", "a", "b", 0),
        ("id:codes a:A b:B", "a", "b", 0),
        ("who:name a:A b:B", "a", "b", 0),
        ("PlantId:count grew:bit a:A b:B bed:word", "a b bed", "grew", 2),
        ("a:A b:B colour:word rent:sum", "a b colour", "rent", 0),
        ("colour:word a:A b:B rent:sum", "colour a b", "rent", 0),
        ("a:A b:B price:sum colour:word", "a b colour", "price", 0),
        ("a:A b:B stone:kind c:C", "a b c", "stone", 2),
        ("a:A b:B c:sum train:flag", "a b", "c", 0),
        ("a:A b:B c:sum use:part", "a b", "c", 0),
        ("code:bit stone:kind a:A b:B", "a b", "stone", 2),
        ("patient:serial a:A b:B c:bit", "a b", "c", 2),
        ("hours:count a:A score:rising", "hours a", "score", 0),
        ("a:A doors:doors gain:count", "a doors", "gain", 0),
        ("a:A b:same doors:doors c:bit", "a doors", "c", 2),
    ],
)
def test_the_guess(columns, inputs, target, classes):
    data, _, notes = read(table(columns))
    guess = " ".join(data.input_names), data.target_name, data.class_count
    assert guess == (inputs, target, classes)
    left_out = " ".join(note for note in notes if note.startswith("Left out"))
    assert left_out.count("'") == 2 * (columns.count(":") - data.input_count - 1)


def test_a_guess_names_its_rivals_and_each_omission_its_reason():
    assert read(table("id:count grew:bit a:A who:name b:same bed:word")).notes == (
        "The target 'grew' is a guess. It could also be: 'bed', 'a'.",
        "Left out, as an id: 'id'.",
        "Left out, as text with too many different values: 'who'.",
        "Left out, as never varying: 'b'.",
    )


def test_a_target_that_is_chosen_by_its_name_is_a_guess_too():
    notes = read(table("a:A b:B diagnosis:kind status:bit")).notes
    assert notes[0].startswith("The target 'diagnosis' is a guess. It could also be: 'status'")


def test_a_few_names_are_no_classes():
    assert read("\n".join(table("who:name a:A b:B").split("\n")[:8])).data.target_name == "b"


def test_an_id_needs_no_header():
    data = read(table("i:serial a:A b:B c:bit").partition("\n")[2]).data
    assert data.input_names == ("column 2", "column 3")


def test_long_numbers_that_bear_on_the_target_are_no_id():
    rows = [f"{round(50_000 + 9_001 * a)},{b},{int(a > 0)}" for a, b in zip(A, B, strict=True)]
    assert read("\n".join(["income,b,label", *rows])).data.input_names == ("income", "b")


def test_a_sparse_column_costs_no_rows():
    rows = [f"{a},{b if n < 5 else ''},{n % 2}" for n, (a, b) in enumerate(zip(A, B, strict=True))]
    data, dropped, notes = read("\n".join(["a,b,label", *rows]))
    assert (len(data.targets), dropped, notes[1][-11:]) == (40, 0, " 35 in 'b'.")


@pytest.mark.parametrize(("cell", "is_code"), [(99999, 1), (-99, 1), (4321, 1), (30, 0)])
def test_a_value_far_from_all_others_is_read_as_missing(cell, is_code):
    data, _, notes = read(table("a:A b:B label:bit") + f"\n{cell},0.5,1")
    assert np.isnan(data.inputs).sum() == is_code
    assert any(note.startswith(f"Line 42, 'a': '{cell}'") for note in notes) == is_code


def test_repeated_rows_cannot_be_recalled_as_held_out_ones():
    header, *rows = table("a:A b:B label:word").split("\n")
    problem = Run(suited_experiment(read("\n".join([header, *rows * 4])).data)).problem
    trained_on, held_out = np.split(problem.inputs, [problem.train_count])
    assert len(held_out) == 32
    assert not {*map(tuple, trained_on)} & {*map(tuple, held_out)}


def test_columns_named_as_pixels_are_an_image_with_its_blank_ones():
    names = " ".join(f"pixel{n}:{['A', 'B', 'same'][n % 3]}" for n in range(9))
    assert read(table(f"label:bit {names}")).data.image_side == 3


def test_classes_that_numpy_saved_have_plain_names():
    rows = [f"{i % 7:.18e} {i * i / 3:.18e} {i % 3:.18e}" for i in range(30)]
    assert read("\n".join(rows)).data.classes == ("0", "1", "2")


def test_each_guess_can_be_overruled():
    text = table("a:A b:codes c:grade")
    assert read(text, task="regression").data.targets[:3].tolist() == [1, 2, 3]
    assert read(text, target_name="A").data.input_names == ("b", "c")
    curve = read(text, input_names=["2"], target_name="c").data
    assert (curve.input_names, curve.classes) == (("b",), ())
    with pytest.raises(InputError, match="different columns"):
        read(text, input_names=["a", "c"], target_name="c")
    assert read(text, input_names=["a"], task="classification").data.class_count == 3


def test_a_curve_is_learned_with_the_suited_settings():
    x = np.linspace(1000, 1600, 120)
    y = 50 + 20 * np.sin(x / 60)
    noisy = y + np.random.default_rng(0).normal(0, 2, 120)
    run = Run(suited_experiment(read("\n".join(map("{} {}".format, x, noisy, strict=True))).data))
    run.train(1500, stop_when_converged=True)
    assert run.problem.inputs.shape == (120, 1)
    assert np.std(run.problem.model().predict(x) - y) < 1.5  # closer to the truth than the data is


def test_the_features_follow_the_number_of_inputs():
    curve = amended(preset("features"), {"data": read(table("a:A b:B")).data})
    assert curve.features == ("x1",)
    assert amended(curve, {"data": {"name": "moons"}}).features == ("x1", "x2")
    with pytest.raises(InputError, match=r"x1\*x2 needs a second input"):
        amended(curve, {"features": ["x1", "x1*x2"]})
