"""All the hand-ins together: as CSV, and in a sentence."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from playground.files.tables.csv_cells import inert
from playground.teaching.hand_ins.checking import RESULTS, HandIn
from playground.teaching.hand_ins.describing import Description
from playground.wording import counted, listing

SCORES = ("train_accuracy", "holdout_accuracy", "train_r2", "holdout_r2")
COLUMNS = (
    *("file", "result", *SCORES, "train_loss", "holdout_loss", "steps"),
    *("kept_locks", "broken_locks", "met_goal", "shortfall", "other_points", "problem"),
    *Description._fields,
    *("replay", "duplicate_of"),
)
YES_OR_NO = {True: "yes", False: "no", None: ""}


def as_csv(hand_ins: Sequence[HandIn]) -> str:
    return csv_text(COLUMNS, map(_row, hand_ins))


def csv_text(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    text = io.StringIO()
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula inside a name.
    table = csv.DictWriter(
        text, columns, extrasaction="ignore", lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC
    )
    text.write(",".join(columns) + "\n")
    for row in rows:
        table.writerow({name: inert(v) if isinstance(v, str) else v for name, v in row.items()})
    return text.getvalue()


def for_excel(table: str) -> bytes:
    """With no mark in front, Excel garbles accents."""
    return table.encode("utf-8-sig", "replace")


def _row(hand_in: HandIn) -> dict[str, object]:
    row: dict[str, object] = {
        "file": hand_in.name,
        "result": hand_in.result,
        "kept_locks": YES_OR_NO[hand_in.kept_locks],
        "broken_locks": ", ".join(hand_in.broken_locks),
        "met_goal": YES_OR_NO[hand_in.met_goal],
        "shortfall": hand_in.shortfall,
        "other_points": ", ".join(hand_in.other_points),
        "problem": hand_in.problem,
        "replay": hand_in.replay,
        "duplicate_of": hand_in.duplicate_of,
    }
    if (score := hand_in.score) and (description := hand_in.description):
        fit = "r2" if description.task == "regression" else "accuracy"
        row |= description._asdict() | {
            f"train_{fit}": score.train_fit,
            f"holdout_{fit}": score.holdout_fit,
            "train_loss": score.train_loss,
            "holdout_loss": score.holdout_loss,
            "steps": score.step,
        }
    return row


def summary(hand_ins: Sequence[HandIn]) -> str:
    counts = Counter(hand_in.result for hand_in in hand_ins)
    results = listing(f"{counts[result]} {result}" for result in RESULTS if counts[result])
    sentence = f"{counted(len(hand_ins), 'file')}: {results}."
    if duplicates := sum(bool(hand_in.duplicate_of) for hand_in in hand_ins):
        sentence += f" {counted(duplicates, 'duplicate')}."
    point_sets = {hand_in.description.points_id for hand_in in hand_ins if hand_in.description}
    if len(point_sets) > 1:
        sentence += f" They use {len(point_sets)} different sets of points, so compare with care."
    return sentence
