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
from playground.experiment.model import Model
from playground.files.model_file import read_model
from playground.files.tables.csv_cells import inert
from playground.files.tables.predicting import input_columns, model_inputs
from playground.files.tables.reading import read_table
from playground.files.tables.summaries import without_summaries
from playground.files.tables.table import listed
from playground.wording import counted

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
        table = without_summaries(table)
        columns, notes = input_columns(table, model, arguments.inputs), list(table.notes)
        X = model_inputs(table, model, columns, notes)
        predictions = _predictions(model, X, notes)
    if len(table.columns) > len(columns) and not table.has_header:
        notes.append(f"The inputs are taken from {listed(columns)}.")
    for note in notes:
        print(note, file=sys.stderr)

    # The inputs show how each row was read, and keep a row with no prediction from being blank.
    names = [f"input {name}" if name == "prediction" else inert(name) for name in model.input_names]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*names, "prediction"])
    inputs = np.where(np.isnan(X), "", X.astype(object))
    for i, categories in enumerate(model.encoder.categories):
        if categories:
            texts = np.array([*map(inert, categories), ""], object)
            inputs[:, i] = texts[np.nan_to_num(X[:, i], nan=-1).astype(int)]
    writer.writerows(zip(*inputs.T, predictions, strict=True))
    sys.stdout.buffer.write(text.getvalue().encode())  # UTF-8, whatever the locale
    return 0


def _predictions(model: Model, X: Array, notes: list[str]) -> Array:
    """One for each row of X, or None for a row with gaps that the model cannot fill."""
    gaps = np.isnan(X)
    whole = ~(gaps.all(axis=1) if model.encoder.fill else gaps.any(axis=1))
    if filled := int(gaps[whole].any(axis=1).sum()):
        notes.append(f"Missing inputs are filled in as in training, in {counted(filled, 'row')}.")
    if not whole.all():
        notes.append(
            f"For lack of inputs there is no prediction in {counted(int((~whole).sum()), 'row')}."
        )
    predicted = model.decided(model.sums(X[whole])).tolist()
    safe = {label: inert(label) for label in model.classes}
    predictions = np.full(len(X), None)
    predictions[whole] = [safe[label] for label in predicted] if safe else predicted
    return predictions
