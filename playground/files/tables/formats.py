"""Files that are not plain tables: ARFF is read, and other formats are named."""

import re
from collections.abc import Iterator

from playground.errors import InputError
from playground.files.tables.rows import Row, split

BEGINNINGS = {
    "a MATLAB .mat file": rb"MATLAB \d\.\d MAT-file|# Created by Octave",
    "a NumPy .npy file": rb"\x93NUMPY",
    "a NumPy .npz file": rb"PK\x03\x04.{26}[\w .-]+\.npy",
    "in the LIBSVM format": rb"(#[^\n]*\n)*[-+.\d]+( +[1-9]?\d{1,8}:[-+.\deE]+){2,}\s",
    "a Parquet file": rb"PAR1\x15",
    "an HDF5 file": rb"\x89HDF",
    "an SPSS file": rb"\$FL[23]@",
    "packed with gzip": rb"\x1f\x8b\x08",
    "JSON": rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[',
}
ARFF = re.compile(r"^[ \t]*@attribute\s", re.IGNORECASE | re.MULTILINE)
ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)


def refuse_other_formats(content: bytes) -> None:
    for name, beginning in BEGINNINGS.items():
        if re.match(beginning, content[:2_000], re.DOTALL):
            raise InputError(f"The file is {name}, which cannot be read. Save its table as CSV.")


def is_arff(text: str) -> bool:
    return bool(ARFF.search(text))


def arff_rows(text: str) -> Iterator[Row]:
    """The attributes' names as a header, and then the data."""
    lines, names = [line.strip() for line in text.split("\n")], []
    for number, line in enumerate(lines, start=1):
        if match := ATTRIBUTE.match(line):
            names.append(match[1] or match[2] or match[3] or "")
        elif line.lower().startswith("@data"):
            yield Row(number, names)
            break
    else:
        raise InputError("The ARFF file has no line @data.")
    data = "\n" * number + "\n".join("" if line[:1] == "%" else line for line in lines[number:])
    if "\n{" in data:
        raise InputError("The file is sparse ARFF, which cannot be read. Save its table as CSV.")
    quote = "'" if data.count("'") > data.count('"') else '"'
    yield from split(data, "," if "," in data else " ", quote=quote)
