"""The options that `train` and `predict` share for reading a table."""

from argparse import _ActionsContainer

from playground.files.tables.cells import DECIMAL_MARKS


def add_table_options(options: _ActionsContainer) -> None:
    options.add_argument(
        "--inputs",
        nargs="+",
        metavar="COLUMN",
        help="the input columns, by name or from 1 by number",
    )
    options.add_argument(
        "--decimal-mark",
        choices=DECIMAL_MARKS,
        metavar="MARK",
        help="'.' or ',', for a table whose numbers do not show it",
    )
