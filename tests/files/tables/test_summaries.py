"""Totals and means are known by their numbers, and rows of data are not mistaken for them."""

from itertools import product

import numpy as np
import pytest

from playground.files.tables.reading import read_table
from playground.files.tables.summaries import without_summaries

X = np.random.default_rng(0).uniform(10, 50, (12, 3)).round(1)


def line(name, numbers):
    return ",".join([name, *(f"{number:.1f}" for number in numbers)])


def lines_left_out(lines):
    table = read_table("\n".join(lines).encode())
    return sorted({*table.lines} - {*without_summaries(table).lines})


BODY = ["who,a,b,c", *(line(f"pupil {chr(65 + n)}", row) for n, row in enumerate(X))]


@pytest.mark.parametrize(
    "footer",
    [
        [line("Summe", X.sum(0))],
        [line("", X.sum(0))],
        [line("合計", [*X.sum(0)[:2], X[:, 2].mean()])],
        [f"Gesamt,,,{X[:, 2].sum():.1f}"],
        [line("Moyenne", X.mean(0)), line("Max", X.max(0)), line("Écart", X.std(0, ddof=1))],
        [line("Min", X.min(0)), line("Mediana", np.median(X, axis=0))],
    ],
)
def test_summaries_below_the_data(footer):
    assert lines_left_out(BODY + footer) == list(range(14, 14 + len(footer)))


@pytest.mark.parametrize("statistic", [np.sum, np.mean])
def test_a_summary_needs_no_column_of_names(statistic):
    assert lines_left_out([line("", row)[1:] for row in (*X, statistic(X, axis=0))]) == [13]


def test_a_total_on_top_and_subtotals():
    assert lines_left_out([BODY[0], line("World", X.sum(0)), *BODY[1:]]) == [2]
    first, second = line("Teil", X[:5].sum(0)), line("Teil", X[5:].sum(0))
    lines = [*BODY[:6], first, *BODY[6:], second, line("Alle", X.sum(0))]
    assert lines_left_out(lines) == [7, 15, 16]


@pytest.mark.parametrize(
    "rows",
    [
        [(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 1)],
        [(x, 2 * x) for x in range(4)],
        [(x, y, "ab"[x > y]) for x, y in product(range(50), repeat=2)],
        [(-1, -1, "a"), (1, 1, "a"), (-1, 1, "b"), (1, -1, "b")] * 5 + [(0, 0, "a")],
    ],
)
def test_regular_data_is_no_summary(rows):
    assert lines_left_out([",".join(map(str, row)) for row in rows]) == []


def test_random_tables_lose_no_row():
    rng = np.random.default_rng(0)
    for _ in range(150):
        X = rng.normal(20, rng.choice([0.2, 5]), (rng.integers(5, 40), rng.integers(2, 6)))
        named = [line(f"pupil {n}", row) for n, row in enumerate(X)]
        assert lines_left_out(named) == []
