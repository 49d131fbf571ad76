from pathlib import Path

import pytest

import playground


@pytest.fixture
def predict(command):
    command("train --data points.csv --epochs 100 --out classes.json")
    command("train --data points.csv --inputs a --target b --epochs 5 --out curve.json")

    def run(text, model="classes", options=""):
        Path("new.csv").write_text(text)
        return command(f"predict {model}.json new.csv {options}")

    return run


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("b,other,A\n3,0,6\n3,9,1\n", ""),
        ("6 3\n1 3\n", ""),
        ("6,3,high\n1,3,high\n", ""),
        ("id;name;a;b\n1;x;6,0;3\n2;y;1,0;3\n", ""),
        ("p,q\n3,6\n3,1\n", "--inputs q p"),
    ],
)
def test_inputs_go_by_name_else_by_place_and_labels_are_as_written(predict, text, options):
    outcome = predict(text, options=options)
    assert outcome.status == 0
    assert [row["prediction"] for row in outcome.rows] == ["high", "Low é"]


def test_a_row_that_lacks_an_input_keeps_its_place(predict):
    outcome = predict("a,b\n6,3\nNA,NA\n6,NA\n1,3\n")
    assert [row["prediction"] for row in outcome.rows] == ["high", "", "high", "Low é"]
    assert "filled in as in training, in 1 row" in outcome.err


@pytest.mark.parametrize("task", ["classification", "regression"])
def test_a_file_with_its_target_first_and_no_header_may_come_without_it(command, task):
    rows = [[str(1 + n % 2), f"{4 * (n % 2)}.{n}", f"0.{n % 7}", f"1.{n % 5}"] for n in range(30)]
    for name, first in ("whole", 0), ("bare", 1):
        Path(name).write_text("\n".join(",".join(row[first:]) for row in rows))
    command(f"train --data whole --target 1 --inputs 2 3 --task {task} --out m.json")
    for name in "whole", "bare":
        predicted = [float(row["prediction"]) for row in command(f"predict m.json {name}").rows]
        assert predicted == pytest.approx([1, 2] * 15, abs=0.2)


def test_text_inputs_go_by_their_words(command):
    rows = [f"{['day', 'night', '=dusk'][n % 3]},{n % 7}.5,{int(n % 3 == 1)}" for n in range(30)]
    Path("t.csv").write_text("\n".join(["shift,p,label", *rows]))
    command("train --data t.csv --out m.json")
    Path("new.csv").write_text("p,shift\n1,Night\n2,=dusk\n")
    rows = command("predict m.json new.csv").rows
    assert [(row["shift"], row["prediction"]) for row in rows] == [("night", "1"), ("'=dusk", "0")]
    Path("new.csv").write_text("p,shift\n1,noon\n")
    assert "Line 2, 'shift': 'noon' is new" in command("predict m.json new.csv").err


@pytest.mark.parametrize(
    "text", ["a\n1.5\n2\n", "1.5\n2\n", "a\n1,5\n2\n", "name,a\nx,1.5\ny,2\n", "b,a\n0,1.5\n0,2\n"]
)
def test_a_curve_needs_one_column(predict, text):
    predictions = [float(row["prediction"]) for row in predict(text, "curve").rows]
    assert predictions == playground.load("curve.json").predict([1.5, 2]).tolist()


def test_a_label_is_never_a_formula(command):
    Path("t.csv").write_text("a,b,c\n0,0,=1+1\n1,1,-1\n")
    command("train --data t.csv --out m.json")
    assert [row["prediction"] for row in command("predict m.json t.csv").rows] == ["'=1+1", "-1"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("a,c\n1,2\n", "", "needs 'b'"),
        ("b_cm,a_cm\n1,2\n", "", "needs 'a', 'b', but the columns are 'b_cm', 'a_cm'"),
        ("1.5,2,3\n4,5,6\n", "", "the data has 3"),
        ("a,b\n1,2\n3,4\n5,six\n7,8\n", "", "Line 4, 'b': 'six' is not a number"),
        ("a,b\n1,2\n", "--inputs a", "one column for each"),
        ("", "", "new.csv: The file is empty"),
    ],
)
def test_a_bad_table_is_named(predict, text, options, cause):
    outcome = predict(text, options=options)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


def test_a_bad_model_is_named(command):
    outcome = command("predict points.csv points.csv")
    assert outcome.status == 2
    assert "points.csv: The file is not valid JSON" in outcome.err
