import csv
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median

import pytest

from playground.lessons.barron.maths.tables import command, medians_csv
from tests.lessons.barron.helpers import measured

SMALL = "--dimensions 2,10 --max-h 4 --points 512"


def barron(words, *python_flags):
    return subprocess.run(
        [sys.executable, *python_flags, "-m", "playground", "barron", *shlex.split(words)],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        encoding="utf-8",
    )


def rows(words):
    done = barron(words)
    assert (done.returncode, done.stderr) == (0, "")
    return list(csv.DictReader(done.stdout.splitlines()))


def test_the_documented_call_prints_the_documented_columns():
    table = rows("--target rough-ridge --dimensions 2,10 --seed 1")
    assert list(table[0]) == ["method", "p", "h", "parameters", "error"]
    last = {row["method"]: row for row in table if (row["p"], row["h"]) == ("10", "32")}
    assert list(last) == ["network", "polynomial", "trigonometric", "frozen"]
    assert (last["network"]["parameters"], last["polynomial"]["parameters"]) == ("385", "33")
    assert 30 * float(last["network"]["error"]) < float(last["polynomial"]["error"])


def test_the_command_that_the_page_shows_prints_the_pages_csv_without_streamlit():
    results = measured(
        target="gaussian-bump",
        dimensions=(1, 3),
        methods=("network", "frozen"),
        h=3,
        equal_parameters=True,
        points=512,
        seed=5,
        seeds=2,
    )
    words = command(results.study).removeprefix("neural-playground barron")
    done = barron(words, "-X", "importtime")
    assert done.stdout == medians_csv(results)
    assert "frozen-equal-parameters,3,3,16," in done.stdout
    assert "numpy" in done.stderr
    assert "streamlit" not in done.stderr


def test_an_error_is_the_median_of_each_seeds():
    words = f"{SMALL} --methods polynomial --seeds 3"
    each = [row for row in rows(f"{words} --each-seed") if (row["p"], row["h"]) == ("10", "4")]
    assert [row["seed"] for row in each] == ["1", "2", "3"]
    assert float(rows(words)[-1]["error"]) == median(float(row["error"]) for row in each)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--dimensions 2,x", "not a list such as 2,10"),
        ("--dimensions 1000", "from 1 to 20"),
        ("--max-h 64 --seeds 10", "the limit is 120"),
    ],
)
def test_bad_input_is_refused_with_its_cause(words, cause):
    done = barron(words)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
