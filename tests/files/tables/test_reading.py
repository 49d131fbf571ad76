"""The same table, saved in many ways, reads the same."""

import io
import re
from datetime import date
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from playground.errors import InputError
from playground.files.tables.data import read_data
from playground.files.tables.reading import read_table

openpyxl, xlwt, opendocument, ods, ods_text = map(
    pytest.importorskip, ("openpyxl", "xlwt", "odf.opendocument", "odf.table", "odf.text")
)

FIXTURES = Path(__file__).parents[2] / "fixtures" / "tables"
HEADER = ["Größe (mm)", "mass", "espèce"]
ROWS = [
    [39.1, 3750.5, "Adélie"],
    [-0.25, 3800, "Adélie"],
    [46.5, 1200.25, "King penguin"],
    [50, 950, "King penguin"],
]
CLEAN = "".join(",".join(map(str, row)) + "\n" for row in (HEADER, *ROWS))
BODY = CLEAN.partition("\n")[2]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def xls(rows):
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet")
    for line, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(line, column, value)
    book.save(content)
    return content.getvalue()


def as_ods(rows, times_down=1, times_across=1):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), ods.Table(name="Sheet")
    for values in rows:
        sheet.addElement(row := ods.TableRow(numberrowsrepeated=times_down))
        for value in values:
            number = {"valuetype": "float", "value": value}
            kind = {"valuetype": "string"} if isinstance(value, str) else number
            row.addElement(cell := ods.TableCell(numbercolumnsrepeated=times_across, **kind))
            cell.addElement(ods_text.P(text=value))
    # LibreOffice ends a formatted sheet with empty cells up to its far corner.
    sheet.addElement(rest := ods.TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(ods.TableCell(numbercolumnsrepeated=16_384))
    book.spreadsheet.addElement(sheet)
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_sheet_xml(change):
    """The clean workbook, as another program might have written its sheet."""
    archive, content = ZipFile(io.BytesIO(workbook([HEADER, *ROWS]))), io.BytesIO()
    with ZipFile(content, "w") as copy:
        for name in archive.namelist():
            xml = archive.read(name).decode()
            copy.writestr(name, change(xml) if "worksheets/" in name else xml)
    return content.getvalue()


def read(content, decimal_mark=None, **choices):
    content = content.encode() if isinstance(content, str) else content
    return read_data(read_table(content, decimal_mark=decimal_mark), **choices)


def rows_of(data):
    labels = [data.classes[int(t)] for t in data.targets] if data.classes else data.targets
    return list(map(list, zip(*data.inputs, labels, strict=True)))


SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": '"Größe (mm)"   mass espèce\n'
    + BODY.replace(",", "   ").replace("King penguin", '"King penguin"'),
    "decimal commas": GERMAN,
    "thousands": GERMAN.replace("3750", "3.750").replace("1200", "1.200"),
    "separator line": "sep=;\n" + GERMAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": GERMAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Birds of 2024\n\n" + CLEAN,
    "padded title": "Birds,,\n,,\n" + CLEAN + ",,\n",
    "comments": "# 2, 3\n" + CLEAN,
    "blank lines": CLEAN.replace("\n", "\n\n"),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "totals and a footnote": CLEAN + "135.35,9700.75,Total\nSource: a survey\n",
    "minus sign": CLEAN.replace("-", "−"),
    "row numbers": "".join(f"{n or ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
    "doubled tabs": CLEAN.replace(",", "\t").replace("3800", "3800\t"),
    "units below the header": CLEAN.replace("\n", "\nmm,g,name\n", 1),
    "ARFF": "% birds, 4 of them\n@RELATION birds\n"
    + "@attribute 'Größe (mm)' real\n@attribute mass real\n"
    + "@attribute espèce {Adélie,'King penguin'}\n\n@DATA\n% a remark\n"
    + BODY.replace("King penguin", "'King penguin'"),
    "xlsx": workbook([HEADER, *ROWS]),
    "xls": xls([HEADER, *ROWS]),
    "ods": as_ods([HEADER, *ROWS]),
    "xlsx off the corner": workbook([["Birds"], [], *([None, *row] for row in (HEADER, *ROWS))]),
    "xlsx behind a cover": workbook([["Survey", 2024]], [HEADER, *ROWS]),
    "xlsx of text": workbook([line.split(";") for line in GERMAN.splitlines()]),
    "xlsx with formulas": with_sheet_xml(lambda xml: xml.replace("<v>", "<f>1+1</f><v>")),
    "xlsx with no places": with_sheet_xml(lambda xml: re.sub(r' r="\w+"', "", xml)),
    "xlsx indented": with_sheet_xml(lambda xml: xml.replace("><", ">\n <")),
    "xlsx with prefixes": with_sheet_xml(lambda xml: re.sub("(</?)", r"\1x:", xml)),
    # With shared and rich text, as Excel writes it, a formula, and a hidden first sheet.
    "xlsx like Excel's": (FIXTURES / "shared-strings.xlsx").read_bytes(),
    "xlsx with dates": workbook([["day", *HEADER], *([date(2024, 1, 2), *row] for row in ROWS)]),
}


@pytest.mark.parametrize("name", SAME)
def test_every_way_of_saving_gives_the_same_data(name):
    data, dropped, _ = read(SAME[name])
    assert ([*data.input_names, data.target_name], rows_of(data), dropped) == (HEADER, ROWS, 0)


def test_without_a_header_no_row_is_lost():
    data = read(BODY).data
    assert (data.input_names, rows_of(data)) == (("column 1", "column 2"), ROWS)


@pytest.mark.parametrize("row", ["NA,?,Adélie", "1,1,", "1,1,n/a"])
def test_a_row_that_lacks_its_target_or_every_input_is_dropped_and_counted(row):
    data, dropped, notes = read(CLEAN.replace("\n", f"\n{row}\n", 1))
    assert (rows_of(data), dropped) == (ROWS, 1)
    assert "line 2" in notes[-1]


def notes_on(content):
    return read(content, target_name="espèce").notes


def test_what_is_left_out_or_respelt_is_noted():
    assert notes_on(SAME["title"]) == ("Line 1 is not read as data: 'Birds of 2024'.",)
    assert notes_on(SAME["xlsx behind a cover"]) == ("Only the sheet 'Sheet1' is read.",)
    assert notes_on(CLEAN + "1,2,ADÉLIE\n") == ("The label 'ADÉLIE' is read as 'Adélie'.",)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["2%", "0", "12.5 %"], [0.02, 0, 0.125]),
        (['"$359,152.00"', "-$5", "7"], [359152, -5, 7]),
        (['"$1,200"', '"$2,500"', "$900"], [1200, 2500, 900]),
        (['"1,50 €"', "2 €", '"1.000,25 €"'], [1.5, 2, 1000.25]),
        (["5 cm", "6.5cm", "7 cm"], [5, 6.5, 7]),
    ],
)
def test_a_sign_or_unit_that_a_column_shares_is_understood(cells, values):
    text = "a,b,label\n" + "".join(f"{cell},{n}.5,{n % 2}\n" for n, cell in enumerate(cells))
    assert read(text).data.inputs[0].tolist() == values


@pytest.mark.parametrize(
    "cells", [["2%", "3%", "0.5"], ["$2", "$3", "€4"], ["5 cm", "6 cm", "7 m"]]
)
def test_mixed_units_are_refused(cells):
    text = "a,b,label\n" + "".join(f"{cell},{n}.5,{n % 2}\n" for n, cell in enumerate(cells))
    with pytest.raises(InputError, match=f"Line 4, 'a': '{re.escape(cells[2])}'"):
        read(text)


@pytest.mark.parametrize("title", ["", "Sales by year\n", "Sales,by year,,\n"])
@pytest.mark.parametrize(
    "header",
    ["Name,2023,2024,2025", ",1990,2000,2010", "Name,height,weight,2024", "Name,a,2023,2024"],
)
def test_a_header_may_hold_numbers(title, header):
    table = read_table(f"{title}{header}\nAda,5,15,25\nBo,8,3,30\nCy,1,2,4\n".encode())
    assert [column.name for column in table.columns[1:]] == header.split(",")[1:]
    assert len(table.lines) == 3


def test_years_in_every_row_are_data():
    assert not read_table(b"Ada,2001,2002\nBo,1990,1991\nCy,1985,1999\n").has_header


@pytest.mark.parametrize("save", [str, lambda text: workbook(r.split(",") for r in text.split())])
@pytest.mark.parametrize("header", ["sky,wind,play\n", ""])
def test_a_table_may_hold_only_words(header, save):
    rows = "sun,low,yes\nrain,high,no\nsun,high,yes\nrain,low,no\nsun,low,no\n"
    data = read(save(header + rows)).data
    assert (data.categories, data.classes) == ((("rain", "sun"), ("high", "low")), ("no", "yes"))
    assert data.inputs.tolist() == [[1, 0, 1, 0, 1], [1, 0, 0, 1, 1]]


def test_a_number_that_can_be_read_in_two_ways_is_not_guessed():
    text = "a;b;c\n1.234;1;x\n2.500;2;y\n"
    with pytest.raises(InputError, match=r"Line 2, 'a': '1.234' can be 1.234 or 1234"):
        read(text)
    assert read(text, ".").data.inputs[0].tolist() == [1.234, 2.5]
    assert read(text, ",").data.inputs[0].tolist() == [1234, 2500]
    assert read(workbook([[1.234, 1], [2.5, 2.5]]), ",").data.inputs[0].tolist() == [1.234, 2.5]


def test_a_workbooks_cells_read_as_they_are_shown():
    table = read_table(workbook([[1, 0.1 + 0.2, date(2024, 2, 29), True, "#DIV/0!", " a & b "]]))
    cells = [column.cells[0] for column in table.columns]
    assert cells == ["1", "0.3", "2024-02-29", "TRUE", "#DIV/0!", "a & b"]


@pytest.mark.parametrize("save", [workbook, xls, as_ods])
def test_a_fault_in_a_workbook_is_given_with_its_row_in_the_sheet(save):
    with pytest.raises(InputError, match="Line 7, 'mass': '38OO'"):
        read(save([[], HEADER, *ROWS, [1, "38OO", "Adélie"]]))


def test_blank_cells_beside_a_sheets_only_column_do_not_cost_it_its_name():
    assert [c.name for c in read_table(workbook([["mass", " "], [1], [2]])).columns] == ["mass"]


def test_a_chart_is_not_counted_as_another_sheet():
    book = openpyxl.load_workbook(io.BytesIO(SAME["xlsx"]))
    book.create_chartsheet(index=0).add_chart(openpyxl.chart.BarChart())
    book.save(content := io.BytesIO())
    assert notes_on(content.getvalue()) == ()


def zip_of(size):
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(size))
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: " \n", "empty"),
        (lambda: "a,b,c\n", "does not begin with rows of data"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "not a sound workbook"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(600), "save it as xlsx or CSV"),
        (lambda: CLEAN + "1,2\n3,4,x\n", "Line 6 has 2 cells, but the header on line 1 has 3"),
        (lambda: CLEAN + '1,2,"x\n3,4,y\n', "Line 6 .* Check its quotes"),
        (lambda: CLEAN.replace("3800", "38OO"), "Line 3, 'mass': '38OO' is not a number"),
        (lambda: CLEAN.replace("3800", "1e31"), "Line 3.*past the limit"),
        (lambda: CLEAN.replace("King penguin", "Adélie"), "nothing to learn"),
        (lambda: "a,b\n1,\n2,\n", r"'b' \(empty\)"),
        (lambda: "id,kind\n1,x\n2,y\n", "No column is left .* as an id: 'id'"),
        (lambda: "-1 1:0.5 2:3\n+1 1:2.5 3:1\n", "LIBSVM"),
        (lambda: b"\x93NUMPY\x01\x00v\x00{'descr'" + bytes(99), r"NumPy \.npy"),
        (lambda: b"MATLAB 5.0 MAT-file, Platform" + bytes(99), r"MATLAB \.mat"),
        (lambda: "@attribute a real\n@attribute b real\n@data\n{0 1, 1 2}\n", "sparse ARFF"),
        (lambda: ("1.5," * 257 + "a\n") + ("2.5," * 257 + "b\n"), "257 inputs.*limit is 256"),
        (
            lambda: "c,a,b\n" + "".join(f"c{n},1,{n}\n" * 2 for n in range(11)),
            "limit is 10 classes",
        ),
        (lambda: "1,2,3\n" * 50_001, "limit of 50,000"),
        (lambda: "1,2,3\n" * 1_700_000, "limit of 10 MB"),
        (lambda: "1," * 1001 + "1\n", "limit of 1,000"),
        (lambda: SAME["xlsx"][:-100], "not a sound workbook"),
        (lambda: zip_of(10), "not a sound workbook"),
        (
            lambda: with_sheet_xml(lambda xml: xml.partition('<row r="5"')[0]),
            "not a sound workbook",
        ),
        (lambda: workbook([HEADER]), "No sheet"),
        (lambda: CLEAN + "1,2," + "a" * 201, "longer than the limit of 200 characters"),
    ],
)
def test_a_table_that_cannot_be_used_says_why(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content())


def test_a_table_at_the_limit_is_read():
    assert len(read("1,2,a\n3,4,b\n" * 25_000).data.targets) == 50_000
