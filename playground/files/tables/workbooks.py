"""From the bytes of an xlsx, xls or ods workbook to rows of cells, at a limited cost.

calamine allocates every cell between a sheet's corners, and a copy of a shared text for each cell
that uses it. So a file of 5 KB can ask for gigabytes, and a failed allocation aborts the process.
It therefore runs in a child process with limits, which is all that such a file can end.
"""

import json
import subprocess
import sys
from pathlib import Path

from playground.errors import InputError
from playground.files.tables.rows import Row

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods are zip files; the other is xls
# The child gets one allowance, and one more for each 250 KB of the file.
SECONDS, MEGABYTES = 1, 120
BYTES_PER_ALLOWANCE, MOST_ALLOWANCES = 250_000, 5
WAIT_FACTOR = 5  # from processor time to time on the clock, on a busy server


def read_sheet(
    content: bytes, decimal_mark: str, most_rows: int, most_cells: int
) -> tuple[list[Row], list[str]]:
    """The rows of the first visible sheet that holds data, and a note if there was a choice."""
    allowances = min(1 + len(content) // BYTES_PER_ALLOWANCE, MOST_ALLOWANCES)
    seconds, megabytes = allowances * SECONDS, allowances * MEGABYTES
    arguments = json.dumps([decimal_mark, most_rows, most_cells, seconds, megabytes * 10**6])
    try:
        child = subprocess.run(
            [sys.executable, "-m", "playground.files.tables.sheets", arguments],
            cwd=Path(__file__).parents[3],  # where this package is found, installed or not
            input=content,
            capture_output=True,
            timeout=WAIT_FACTOR * seconds,
            check=True,
        )
    except subprocess.SubprocessError:
        raise InputError(
            f"The workbook cannot be read within the limit of {seconds} s and {megabytes} MB for "
            "a file of its size. Delete any cells far from the table, or save the sheet as CSV."
        ) from None
    answer = json.loads(child.stdout)
    if "refusal" in answer:
        raise InputError(answer["refusal"])
    return [Row(*row) for row in answer["rows"]], answer["notes"]
