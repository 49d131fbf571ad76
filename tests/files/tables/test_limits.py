"""A small file cannot cost much: it is read cheaply, or refused with the limit that it passes."""

import gc
import io
import json
import sys
import tracemalloc
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest

from playground.errors import InputError
from playground.experiment.matching import folded
from playground.files.tables import workbooks
from playground.files.tables.reading import read_table
from playground.live.train.requests import Columns
from playground.live.train.upload import Upload
from tests.files.tables.test_reading import CLEAN, ROWS, SAME, as_ods, read, rows_of, workbook

WIDE_HEADER = ",".join(f"c{n}" for n in range(1000)) + "\n"
GUESSED = Columns(kind="columns")


@contextmanager
def tracing():
    tracemalloc.start()
    try:
        yield tracemalloc.get_traced_memory
    finally:
        tracemalloc.stop()


def with_parts(parts):
    archive, content = ZipFile(io.BytesIO(SAME["xlsx"])), io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as copy:
        for name, xml in (
            {name: archive.read(name) for name in archive.namelist()} | parts
        ).items():
            copy.writestr(name, xml)
    return content.getvalue()


def sharing_one_text(length, rows):
    row = '<row><c><v>1</v></c><c><v>2</v></c><c t="s"><v>0</v></c></row>'
    sheet = f"<worksheet><sheetData>{row * rows}</sheetData></worksheet>"
    strings = f"<sst><si><t>{'a' * length}</t></si></sst>"
    return with_parts({"xl/worksheets/sheet1.xml": sheet, "xl/sharedStrings.xml": strings})


def of_styles(count):
    xml = f"<styleSheet><cellXfs>{'<xf/>' * count}</cellXfs></styleSheet>"
    return with_parts({"xl/styles.xml": xml})


def with_far_cell(place):
    sheet = ZipFile(io.BytesIO(SAME["xlsx"])).read("xl/worksheets/sheet1.xml").decode()
    return with_parts({"xl/worksheets/sheet1.xml": sheet.replace('"C5"', f'"{place}"')})


def numbers_as_csv(rows, columns):
    X = np.random.default_rng(0).normal(size=(rows, columns)).round(4)
    return "\n".join(",".join(map(str, row)) for row in X.tolist()).encode()


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (lambda: WIDE_HEADER + "1,2,0\n" * 3000, r"3,000 rows × 1,000 columns.*2,500,000"),
        (lambda: WIDE_HEADER + "1,2,0\n" * 3000 + "1," * 999 + "1", "cells.*2,500,000"),
        (lambda: CLEAN + "a note\n" * 201, "lines of text below its data than the limit of 200"),
        (lambda: workbook([{"A": 1, "B": 2, "XFD": 3}]), "more columns than the limit of 1,000"),
        (lambda: sharing_one_text(10_000, 2_600), "characters than the limit of 25,000,000"),
    ],
)
def test_a_table_past_a_limit_is_refused_before_it_takes_memory(content, limit):
    content = content()
    read(CLEAN)  # so that what is imported on first use is not counted
    with tracing() as memory:
        with pytest.raises(InputError, match=limit):
            read(content)
        assert memory()[1] < 10e6


def test_cells_are_counted_as_the_rows_come_in():
    content = b"1,2,3\n" * 4
    assert len(read_table(content, most_cells=12).lines) == 4
    with pytest.raises(InputError, match="more cells than the limit of 11"):
        read_table(content + b'an,open,"quote', most_cells=11)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limits")
@pytest.mark.parametrize(
    "content",
    [
        lambda: with_far_cell("ALL10000"),
        lambda: with_far_cell("XFD1048576"),
        lambda: sharing_one_text(100_000, 3_000),
        lambda: of_styles(2_000_000),
        lambda: as_ods([[1]], times_down=500, times_across=16_000),
    ],
)
def test_a_workbook_that_asks_for_too_much_memory_ends_only_its_own_process(content):
    with pytest.raises(InputError, match="limit of 1 s and 120 MB"):
        read(content())


def test_a_workbook_is_given_up_when_its_time_has_passed(monkeypatch):
    monkeypatch.setattr(workbooks, "WAIT_FACTOR", 0)
    with pytest.raises(InputError, match="limit of 1 s"):
        read(SAME["xlsx"])


def test_as_many_styles_as_excel_allows_are_read():
    assert rows_of(read(of_styles(65_490)).data) == ROWS


def test_the_most_footnotes_and_several_totals_are_left_out():
    data, _, notes = read(CLEAN + "1,2,Total\n3,4,Mean\n" + "a note\n" * 198)
    assert (rows_of(data), len(notes)) == (ROWS, 201)  # one is on the target


def test_a_long_text_is_not_normalised():
    assert folded("e\u0301") == "é"
    assert folded("e\u0301" * 101) == "e\u0301" * 101


@pytest.mark.parametrize(("rows", "columns"), [(50_000, 20), (2_000, 257)])
def test_a_long_or_a_wide_table_is_read_and_held_in_less_than_its_file(rows, columns):
    upload = Upload(content := numbers_as_csv(rows, columns))
    preview = upload.preview(GUESSED)
    assert (preview["rows"], len(preview["names"])) == (rows, columns)
    assert upload.footprint() < len(content)


@pytest.mark.parametrize(("rows", "columns"), [(5_000, 3), (100, 1_000)])
def test_an_uploads_footprint_is_the_memory_that_it_holds(rows, columns):
    content = numbers_as_csv(rows, columns)
    Upload(content).preview(GUESSED)
    with tracing() as memory:
        upload = Upload(content)
        upload.preview(GUESSED)
        gc.collect()
        assert upload.footprint() == pytest.approx(memory()[0], rel=0.1)


def test_a_preview_cuts_long_names_cells_and_notes():
    long = "0" * 10_000
    content = f"a{long},b,class\n" + f"1,2,1\n3,4,2\n1,2,1\n5,6,1.{long}\n"
    preview = Upload(content.encode()).preview(GUESSED)
    assert preview["rows"] == 4
    assert len(json.dumps(preview)) < 1_000
