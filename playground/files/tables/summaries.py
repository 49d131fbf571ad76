"""Rows of totals, means and the like. Their numbers give them away, in any language."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from playground.engine.arrays import Array
from playground.files.tables.cells import last_place
from playground.files.tables.table import Table

Statistic = Callable[[Array], Any]
# A row of data can equal these too, so a row that does must also have a label of its own.
WITH_A_LABEL: tuple[Statistic, ...] = (
    *(np.max, np.min, np.median, np.std, np.var, len),
    *(partial(np.std, ddof=1), partial(np.var, ddof=1)),
)
MOST_AT_THE_END, MOST_SUBTOTALS = 8, 200
FEWEST_ROWS = 4  # in 0, 1, 2, 3 the last number is the sum of the others
CHANCE = 0.003  # at most, that a row of data matches as well
# With such a label, less is enough. The label alone is not: Max may be a pupil.
TELLING_LABEL = re.compile(r"(max|min)(imum)?|median|std?\.? ?(dev)?|sd|avg|count", re.IGNORECASE)


def without_summaries(table: Table) -> Table:
    sums = Summaries(table)
    if not sums.columns or len(table.lines) <= FEWEST_ROWS - 2:
        return table
    found = list(sums.subtotals())
    rows = np.delete(np.arange(len(table.lines)), found)
    for end in range(max(len(rows) - MOST_AT_THE_END, 2), len(rows)):
        body, footer = np.split(rows, [end])
        if sums.summarises(int(footer[0]), body):
            summaries = [row for row in footer.tolist() if sums.summarises(row, body)]
            if 2 * len(summaries) > len(footer):
                found += summaries
                break
    rows = np.setdiff1d(rows, found)
    if len(rows) > 2 and sums.summarises(int(rows[0]), rows[1:]):
        found.append(int(rows[0]))
    return table.without(sorted(found)) if found else table


class Summaries:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.columns = [column for column in table.columns if column.is_numeric]
        self.values = [column.values(table.likeliest_mark(column)) for column in self.columns]

    def summarises(self, row: int, others: Array) -> bool:
        labels = list(self._labels(row, others))
        has_words_like_the_rest = not labels and len(self.columns) < len(self.table.columns)
        if has_words_like_the_rest or (len(others) < FEWEST_ROWS and not any(labels)):
            return False
        most = 0.5 if any(map(TELLING_LABEL.fullmatch, labels)) else CHANCE
        if self._chance(row, others, np.sum, share=0.51) < most:  # a total may hold a mean too
            return True
        statistics: list[Statistic] = [np.mean, *(WITH_A_LABEL if any(labels) else ())]
        return any(self._chance(row, others, statistic) < most for statistic in statistics)

    def subtotals(self) -> Iterator[int]:
        """Labelled rows that hold the sums of the rows since the last such row."""
        *_, key = sorted(self.values, key=lambda values: len(np.unique(values[:200])))
        start, total, tries = 0, 0.0, 0
        for row, value in enumerate(np.nan_to_num(key).tolist()):
            if value and abs(value - total) <= 0.01 * abs(value) and row - start >= 2:
                if (tries := tries + 1) > MOST_SUBTOTALS:
                    return
                others = np.arange(start, row)
                if any(self._labels(row, others)) and self._chance(row, others, np.sum) < CHANCE:
                    yield row
                    start, total = row + 1, 0.0
                    continue
            total += value

    def _labels(self, row: int, others: Array) -> Iterator[str]:
        """The row's cells that are no numbers, and that none of the other rows has."""
        numeric = dict(zip(self.columns, self.values, strict=True))
        for column in self.table.columns:
            cell, cells = column.cells[row], column.cells
            is_text = column not in numeric or np.isnan(numeric[column][row])
            if is_text and all(cells[other] != cell for other in others):
                yield cell

    def _chance(self, row: int, others: Array, statistic: Statistic, share: float = 1) -> float:
        """That a row of data would equal the statistic so well; 1 if too little of it does."""
        filled = [i for i, values in enumerate(self.values) if np.isfinite(values[row])]
        misses, chance = 0, 1.0
        for i in filled:
            value, rest = self.values[i][row], self.values[i][others]
            rest = rest[abs(rest) < 1e100]
            rounding = last_place(self.columns[i].bare[row]) * self.columns[i].factor
            margin = 0.501 * rounding + 1e-12 * abs(value)
            # What was summed may have had more digits than the file shows.
            slack = len(rest) ** 0.5 if statistic is np.sum and rounding < 1 else 1
            if len(rest) > 1 and abs(statistic(rest) - value) <= margin * slack:
                alike = max(float(np.sum(abs(rest - value) <= margin * slack)), 0.5)
                is_beyond = abs(value) > abs(rest).max()
                chance *= alike / len(rest) * (0.05 if is_beyond else 1) if value else 1
            elif (misses := misses + 1) > (1 - share) * len(filled):
                return 1
        return chance * (10 if misses else 1)
