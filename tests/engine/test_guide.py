import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")


def test_the_example_prints_what_it_says(capsys):
    (example,) = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    exec(example, {})
    assert capsys.readouterr().out == example.rpartition("# ")[2]


def test_the_files_that_it_names_exist():
    named = set(re.findall(r"`(\w+\.py)`", GUIDE))
    assert named
    assert named <= {file.name for file in (ROOT / "playground" / "engine").iterdir()}
