from pathlib import Path
from runpy import run_path

import pytest

from playground import load
from playground.files.model_file import read_model, write_model


def test_each_form_is_written_and_the_numpy_script_predicts(command):
    command("train --preset xor --epochs 100 --out model.json")
    for form, start in (("numpy", '"""'), ("torch", '"""'), ("html", "<!doctype html>")):
        assert command(f"export model.json --to {form} --out {form}.txt").status == 0
        assert Path(f"{form}.txt").read_text("utf-8").startswith(start)
    X = [[x1, x2] for x1 in (-1, 0, 1) for x2 in (-1, 0, 1)]
    assert run_path("numpy.txt")["predict"](X).tolist() == load("model.json").predict(X).tolist()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("weights.json --to html --out old.txt", "no experiment"),
        ("points.csv --to numpy --out old.txt", "not valid JSON"),
        ("weights.json --to numpy --out weights.json", "is an input too"),
    ],
)
def test_a_refusal_names_its_cause_and_touches_no_file(command, line, cause):
    command("train --preset xor --epochs 1 --out model.json")
    Path("weights.json").write_bytes(write_model(read_model(Path("model.json").read_bytes())))
    Path("old.txt").write_text("kept")
    outcome = command(f"export {line}")
    assert (outcome.status, Path("old.txt").read_text()) == (2, "kept")
    assert cause in outcome.err
