"""The homework notebook, the manual's page and the README's example all run."""

import json
import re
from pathlib import Path

import pytest

from playground import check_gradients, custom_activation, load

ROOT = Path(__file__).parents[2]


@pytest.fixture
def execute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("plotly.graph_objects.Figure.show", lambda figure: None)

    def run(cells):
        names = {}
        for cell in cells:
            exec(cell, names)
        return names

    return run


@pytest.mark.filterwarnings("ignore:Stochastic Optimizer")
def test_the_homework_notebook(execute):
    cells = json.loads((ROOT / "docs/homework.ipynb").read_bytes())["cells"]
    names = execute("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    test = names["X_test"], names["y_test"]
    assert min(model.score(*test) for model in (load("moons.json"), names["own"])) > 0.9
    assert not check_gradients(custom_activation(names["softplus"], names["first_try"]))
    assert check_gradients(names["activation"])
    assert min(names["accuracies"].values()) > 0.94


@pytest.mark.parametrize("page", ["docs/python.md", "README.md"])
def test_the_examples_of_a_page(execute, page):
    names = execute(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S))
    assert names["model"].score(names["X"], names["y"]) > 0.9
