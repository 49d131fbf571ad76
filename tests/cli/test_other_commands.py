import subprocess
import sys
from pathlib import Path

import pytest

from playground.cli import COMMANDS
from playground.files.links import read_link
from playground.files.model_file import write_run
from playground.files.model_schema import json_schema
from playground.runs.run import Run

ROOT = Path(__file__).parents[2]


def test_check_gives_a_row_for_each_file_whatever_is_wrong_with_it(command):
    trained = command("train --preset spirals --epochs 40 --out a.json").json
    outcome = command("check points.csv a.json absent.json")
    assert outcome.status == 0
    assert [row["file"] for row in outcome.rows] == ["points.csv", "a.json", "absent.json"]
    accuracies = [row["train_accuracy"] for row in outcome.rows]
    assert accuracies == ["", str(trained["train_accuracy"]), ""]
    assert "absent.json: No such file" in outcome.err


def test_check_marks_a_folder_against_a_link(command):
    Path("class/bo").mkdir(parents=True)
    Path("class/.DS_Store").touch()
    command("train --preset xor --out class/ada.json")
    command("train --preset xor --hidden 3 --out class/bo/model.json")
    link = "http://localhost:8501/?preset=xor&lock=units&goal=100&goal-on=training"
    rows = command("check class --exercise", link).rows
    assert [(Path(row["file"]).name, row["kept_locks"], row["met_goal"]) for row in rows] == [
        ("ada.json", "yes", "yes"),
        ("model.json", "no", "yes"),
    ]


def test_check_takes_the_exercise_from_its_file(command):
    given = read_link("?preset=xor&lock=units&goal=100&goal-on=training")
    Path("a=b.json").write_bytes(write_run(Run(given.experiment), given))
    command("train --preset xor --out ada.json")
    command("train --preset xor --hidden 3 --out bo.json")
    rows = command("check ada.json bo.json --exercise a=b.json").rows
    assert [row["result"] for row in rows] == ["passed", "failed"]
    for name, cause in {"bo.json": "holds no exercise", "absent.json": "No such file"}.items():
        outcome = command("check ada.json --exercise", name)
        assert (outcome.status, outcome.out) == (2, "")
        assert cause in outcome.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("check absent.json", "No file could be scored"),
        ("check a.json --exercise ?v=1&goal=9", "cut off"),
        ("trian", "invalid choice"),
    ],
)
def test_bad_input_exits_with_2(command, line, cause):
    outcome = command(line)
    assert outcome.status == 2
    assert cause in outcome.err


def test_schema_prints_the_schema(command):
    assert command("schema").json == json_schema()


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_every_command(command, name):
    assert command(f"{name} --help").out.startswith(f"usage: neural-playground {name}")
    assert f"| `{name}" in (ROOT / "docs" / "command-line.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "flags"),
    [("", []), ("--server.port 9", ["--server.port", "9"]), ("serve --a=b", ["--a=b"])],
)
def test_serve_is_the_default_and_passes_its_flags_on(command, monkeypatch, line, flags):
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda words, prog_name: calls.append(words))
    assert command(line).status == 0
    assert calls == [["run", str(ROOT / "app.py"), *flags]]


def test_only_serve_imports_streamlit():
    imports = "; ".join(f"import playground.cli.{name}" for name in COMMANDS)
    script = (
        f"import sys; {imports}; print({{'streamlit', 'pandas', 'chardet'}} & {{*sys.modules}})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"set()"
