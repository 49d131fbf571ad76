import json
from pathlib import Path

import pytest

from playground.files.model_file import write_run
from tests.runs.helpers import run_of


def test_a_preset_trains_as_on_the_page_and_prints_one_object(command):
    outcome, run = command("train --preset xor --seed 3 --out xor.json"), run_of("xor", seed=3)
    run.train(5000, stop_when_converged=True)
    assert (outcome.status, outcome.err) == (0, "")
    assert Path("xor.json").read_bytes() == write_run(run)
    expected = {"rows": 4, "dropped_rows": 0, "classes": ["0", "1"], "status": "finished"}
    expected |= {"steps": run.step, "train_loss": run.score.train_loss, "train_accuracy": 1}
    assert outcome.json.items() >= expected.items()
    assert outcome.json["seconds"] > 0


def test_a_table_alone_is_enough(command):
    report = command("train --data points.csv").json
    assert (report["inputs"], report["target"]) == (["a", "b"], "kind")
    assert (report["rows"], report["dropped_rows"]) == (41, 0)
    assert (report["classes"], report["train_accuracy"]) == (["high", "Low é"], 1)


def test_a_class_that_is_never_predicted_is_named_beside_the_baseline(command):
    rows = [f"{n % 7}.5,{n % 11}.5,{'fine' if n % 20 else 'faulty'}" for n in range(200)]
    Path("rare.csv").write_text("\n".join(["a,b,label", *rows]))
    report = command("train --data rare.csv --hidden none").json
    assert (report["train_baseline"], report["holdout_baseline"]) == (0.95, 0.95)
    assert "never predicts 'faulty'" in report["notes"][-1]


def test_every_option_takes_effect(command):
    report = command(
        "train --data points.csv --inputs b a --target kind --hidden 5,3 --activation relu "
        "--loss hinge --optimizer sgd --learning-rate 0.05 --batch-size 16 --epochs 7 "
        "--holdout 0 --seed 9 --out m.json"
    ).json
    assert (report["steps"], report["epochs"], report["holdout_accuracy"]) == (21, 7, None)
    file = json.loads(Path("m.json").read_bytes())
    layers = [(len(layer["biases"]), layer["activation"]) for layer in file["layers"]]
    assert layers == [(5, "relu"), (3, "relu"), (1, "linear")]
    experiment = file["experiment"]
    assert (file["inputs"]["names"], experiment["loss"], experiment["seed"]) == (
        ["b", "a"],
        "hinge",
        9,
    )
    assert experiment["training"].items() >= {"optimizer": "sgd", "learning_rate": 0.05}.items()


@pytest.mark.parametrize(("batch", "steps"), [("full", 900), ("1000", 900), ("3", 1800)])
def test_epochs_are_exact_even_past_convergence(command, batch, steps):
    line = f"train --preset xor --learning-rate 0.3 --epochs 900 --batch-size {batch}"
    assert command(line).json["steps"] == steps


def test_an_experiment_file_is_trained(command):
    Path("e.json").write_text('{"data": {"name": "iris"}, "layers": [{"units": 2}]}')
    report = command("train e.json --epochs 2").json
    assert (report["rows"], len(report["classes"]), report["steps"]) == (150, 3, 2)


def test_a_model_trains_on_as_if_it_had_never_stopped(command):
    command("train --data points.csv --batch-size 5 --epochs 3 --out first.json")
    command("train first.json --epochs 4 --out then.json")
    command("train --data points.csv --batch-size 5 --epochs 7 --out whole.json")
    assert Path("then.json").read_bytes() == Path("whole.json").read_bytes()


def test_a_diverged_run_exits_with_1_and_still_reports(command):
    outcome = command("train --preset divergence --out m.json")
    assert (outcome.status, outcome.json["status"]) == (1, "diverged")
    assert command("check m.json").status == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--preset spiral", "no preset 'spiral'"),
        ("--hidden 500", "128"),
        ("--hidden a,b", "not a whole number"),
        ("--activation swish", "no activation 'swish'"),
        ("--learning-rate nan", "Rate must be a number"),
        ("--batch-size 0", "Batch must be from 1"),
        ("--holdout 1", "Held out must be from 0% to 90%, not 100%."),
        ("--epochs 99999999999", "limit"),
        ("--optimizer newton --hidden 64,64", "limited to 300 parameters"),
        ("--target kind", "Without --data"),
        ("--data absent.csv", "absent.csv: No such file"),
        ("--data points.csv --target colour", "no column 'colour'"),
        ("--data points.csv --inputs a kind --target kind", "different columns"),
        ("points.csv", "put --data before it"),
        ("book.xlsx", "put --data before it"),
        ("--data points.csv --out points.csv", "is an input too"),
        ("--out absent/m.json", "cannot be written"),
    ],
)
def test_bad_input_is_named_and_touches_no_file(command, words, cause):
    Path("kept.json").write_text("mine")
    Path("book.xlsx").write_text("PK")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    outcome = command(f"train --out kept.json {words}")
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
