"""The manual's examples of additions, made in a copy of the project."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.browser.harness import ROOT

MANUAL = (ROOT / "docs/architecture.md").read_text("utf-8")
SHOW_THE_LESSON = """
from pathlib import Path
from playground.lessons.common.catalog import views_by_lesson
from playground.lessons.common.scene import draw
from playground.shell.address import Visit

view = views_by_lesson(Path("pages"))["slope"]["steepness"]
print(draw(view, Visit("slope", "id", {"w": "2.5"})).finding)
"""

USE_THE_SETTING = """
from playground.files.links import read_link, write_link
from playground.live.common.catalog import catalog
from playground.live.compare.links import read_base, read_options
from playground.live.compare.spec import Comparison

print(write_link(read_link("clip=2&changes=5:clip:1")))
print(Comparison(read_base(""), read_options("vary=clip")).names)
print([row["stops"] for row in catalog()["settings"] if row["label"] == "Clip"])
try:
    read_link("clip=500")
except ValueError as error:
    print(error)
"""


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    copy = tmp_path_factory.mktemp("extended")
    for folder in ("playground", "pages"):
        shutil.copytree(ROOT / folder, copy / folder)
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", MANUAL, re.DOTALL):
        (copy / path).parent.mkdir(exist_ok=True)
        with (copy / path).open("a", encoding="utf-8") as source:
            source.write(code)
    return lambda *words: subprocess.check_output([sys.executable, *words], cwd=copy, text=True)


def test_a_new_activation_optimizer_and_data_set_train_and_export(python, tmp_path):
    experiment, model = tmp_path / "experiment.json", tmp_path / "model.json"
    experiment.write_text('{"data": {"name": "stripes"}}')
    train = ("-m", "playground", "train")
    choices = ("--activation", "softplus", "--optimizer", "nesterov")
    python(*train, experiment, *choices, "--epochs", "500", "--out", model)
    result = json.loads(python(*train, model, "--epochs", "1500"))
    assert result["settings"]["training"]["optimizer"] == "nesterov"
    assert result["train_accuracy"] > 0.9


def test_a_new_lesson_is_found_and_reads_its_link(python):
    assert "the slope is **2.5**" in python("-c", SHOW_THE_LESSON)


def test_a_new_training_setting_is_one_declaration(python):
    link, variants, stops, error = python("-c", USE_THE_SETTING).splitlines()
    assert "clip=2&changes=5:clip:1&" in link
    assert variants == str(["Clip 0.1", "Clip 1", "Clip 10"])
    assert stops == "[(0.1, 1, 10)]"
    assert error == "Clip must be above 0 and at most 100, not 500."
    trained = python("-m", "playground", "train", "--clip", "3", "--epochs", "1")
    assert json.loads(trained)["settings"]["training"]["clip"] == 3
