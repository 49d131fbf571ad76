"""`predict`: a model's prediction for each row of a table."""

import csv
import io
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from playground.cli.files import reading
from playground.cli.table_options import add_table_options
from playground.engine.arrays import Array
from playground.errors import InputError
from playground.experiment.model import Model
from playground.files.model_file import read_model
from playground.files.tables.columns import columns_to_predict_from
from playground.files.tables.csv_cells import inert
from playground.files.tables.data import bounded_numbers
from playground.files.tables.reading import read_table
from playground.files.tables.table import Column, Table, listed

MOST_ROWS, MOST_CELLS = 1_000_000, 5_000_000


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("model", type=Path, metavar="MODEL.json")
    parser.add_argument("table", type=Path, metavar="TABLE")
    add_table_options(parser)


def run(arguments: Namespace) -> int:
    with reading(arguments.model) as content:
        model = read_model(content)
    with reading(arguments.table) as content:
        table = read_table(
            content, decimal_mark=arguments.decimal_mark, most_rows=MOST_ROWS, most_cells=MOST_CELLS
        )
        columns = _input_columns(table, model, arguments.inputs)
        X = np.column_stack([bounded_numbers(table, column) for column in columns])
        predictions = _predictions(model, X)
    for note in table.notes:
        print(note, file=sys.stderr)

    # The inputs show how each row was read, and keep a row with no prediction from being blank.
    names = [f"input {name}" if name == "prediction" else inert(name) for name in model.input_names]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*names, "prediction"])
    inputs = np.where(np.isnan(X), "", X.astype(object))
    writer.writerows(zip(*inputs.T, predictions, strict=True))
    sys.stdout.buffer.write(text.getvalue().encode())  # UTF-8, whatever the locale
    return 0


def _input_columns(table: Table, model: Model, chosen: list[str] | None) -> list[Column]:
    if chosen:
        if len(chosen) != len(model.input_names):
            names = " and ".join(map(repr, model.input_names))
            raise InputError(f"--inputs must name one column for each of the model's: {names}.")
        return [table.column(name) for name in chosen]
    columns = columns_to_predict_from(table, model.input_names)
    had_a_choice = table.has_header and len(table.columns) > len(columns)
    if had_a_choice and not table.find(model.input_names[0]):
        print(
            f"No column has an input's name, so the inputs are {listed(columns)}.", file=sys.stderr
        )
    return columns


def _predictions(model: Model, X: Array) -> Array:
    """One prediction for each row of X, or None for a row that lacks an input."""
    whole = ~np.isnan(X).any(axis=1)
    predicted = model.predict(X[whole]).tolist()
    safe = {label: inert(label) for label in model.classes}
    predictions = np.full(len(X), None)
    predictions[whole] = [safe[label] for label in predicted] if safe else predicted
    return predictions
