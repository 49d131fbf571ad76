import csv
import io
from contextlib import suppress

import pytest

from playground.errors import InputError
from playground.files.tables.settings import suited_experiment
from playground.runs.run import Run
from tests.files.tables.test_reading import SAME, read, rows_of, workbook

hypothesis = pytest.importorskip("hypothesis")
st, given = hypothesis.strategies, hypothesis.given

NUMBERS = st.floats(-1e30, 1e30) | st.integers(-9999, 9999)
BOTH = ["1", "2"]  # even a column that never varies
LABELS = ["cat", 'say "hi"', "a, b; c", "Größe", "two\nlines", "猫", "<b>"]


@st.composite
def rows(draw):
    labels = draw(st.lists(st.sampled_from(LABELS), min_size=2, max_size=4, unique=True))
    labels += draw(st.lists(st.sampled_from(labels), max_size=8))
    return [[draw(NUMBERS), draw(NUMBERS), label] for label in labels]


@hypothesis.settings(max_examples=100)
@given(
    rows=rows(),
    separator=st.sampled_from(",;\t|"),
    mark=st.sampled_from(".,"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    line_end=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    header=st.booleans(),
)
def test_text_reads_back_equal(rows, separator, mark, encoding, line_end, quoting, header):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([["p", "q", "class"]] * header)
    writer.writerows([*(str(x).replace(".", mark) for x in row[:2]), row[2]] for row in rows)
    assert rows_of(read(text.getvalue().encode(encoding), mark, input_names=BOTH).data) == rows


@hypothesis.settings(max_examples=15)
@given(rows())
def test_a_workbook_reads_back_equal(rows):
    rows = [[float(f"{a:.15g}"), float(f"{b:.15g}"), label] for a, b, label in rows]  # as Excel
    assert rows_of(read(workbook([["p", "q", "class"], *rows]), input_names=BOTH).data) == rows


def use(content):
    with suppress(InputError):
        Run(suited_experiment(read(content).data)).train(1)


PIECES = ["1", "2.5", "3,5", "1e999", "²", "٣", "x", "id", "y", "NA", "# ", *',;\t "\n\n\r\0-']


@hypothesis.settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), min_size=5, max_size=60).map("".join) | st.binary())
def test_any_content_gives_only_an_input_error(content):
    use(content)


@hypothesis.settings(max_examples=150)
@given(st.sampled_from(list(SAME)), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=3))
def test_a_damaged_file_gives_only_an_input_error(name, place, length, filler):
    content = SAME[name].encode() if isinstance(SAME[name], str) else SAME[name]
    start = int(place * len(content))
    use(content[:start] + filler + content[start + length :])
