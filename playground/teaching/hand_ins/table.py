"""The hand-ins as an HTML table. Streamlit's own would offer a CSV with live formulas in it."""

import math
from base64 import b64encode
from collections.abc import Callable, Iterable
from html import escape
from typing import Any, NamedTuple

from playground.experiment.data.features import FEATURES
from playground.teaching.hand_ins.checking import RESULTS, HandIn
from playground.teaching.hand_ins.describing import Description
from playground.teaching.hand_ins.job import Checked
from playground.wording import counted

HEADINGS = ("Prediction", "File", "Result", "Training", "Held out", "Network", "Settings", "Data")


class Row(NamedTuple):
    hand_in: HandIn
    html: str


class Sorting(NamedTuple):
    label: str
    key: Callable[[HandIn], Any]


def _best_first(hand_in: HandIn) -> tuple[int, float]:
    """By result, and then by score."""
    rank = RESULTS.index(hand_in.result)
    if not (score := hand_in.score):
        return rank, 0
    return rank, -(score.train_fit if score.holdout_fit is None else score.holdout_fit)


SORTINGS = {
    "name": Sorting("By name", lambda hand_in: hand_in.name.casefold()),
    "score": Sorting("Best first", _best_first),
    "result": Sorting("Problems first", lambda hand_in: -RESULTS.index(hand_in.result)),
}


def as_table(rows: Iterable[Row]) -> str:
    head = "".join(f'<th scope="col">{heading}</th>' for heading in HEADINGS)
    body = "".join(row.html for row in rows)
    return f'<table class="hand-ins"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def as_row(checked: Checked) -> Row:
    hand_in = checked.hand_in
    name = escape(hand_in.name)
    result = f'<b data-result="{hand_in.result}">{hand_in.result}</b>{small(*_reasons(hand_in))}'
    if (score := hand_in.score) is None or (description := hand_in.description) is None:
        cells = f'<td></td><th scope="row">{name}</th><td colspan="6">{result}</td>'
        return Row(hand_in, f"<tr>{cells}</tr>")
    is_regression = description.task == "regression"
    holdout = f"{100 * description.holdout:g}% held out"
    features = f"features: {', '.join(FEATURES[name].label for name in checked.features)}"
    layers = description.layers if description.hidden_units else "no hidden layer"
    cells = (
        f"<td>{picture(checked.png)}</td>"
        f'<th scope="row">{name}{replay_link(checked.replay_query)}</th><td>{result}</td>'
        f'<td data-label="Training">{fit_text(score.train_fit, is_regression)}</td>'
        f'<td data-label="Held out">{fit_text(score.holdout_fit, is_regression)}</td>'
        f"<td>{escape(layers)}{small(features, f'loss: {description.loss}')}</td>"
        f"<td>{counted(score.step, 'step')}"
        f"{small(_settings(description), description.changes)}</td>"
        f"<td>{small(description.data, holdout)}</td>"
    )
    return Row(hand_in, f"<tr>{cells}</tr>")


def picture(png: bytes) -> str:
    source = f"data:image/png;base64,{b64encode(png).decode()}"
    return f'<img alt="What the model predicts" src="{source}">' if png else ""


def small(*lines: str) -> str:
    return "".join(f"<small>{escape(line)}</small>" for line in lines if line)


def _reasons(hand_in: HandIn) -> list[str]:
    reasons = [hand_in.problem]
    if hand_in.met_goal is not None:
        met = "Goal met, on other points." if hand_in.other_points else "Goal met."
        met = "Its weights meet the goal." if hand_in.problem else met
        reasons.append(met if hand_in.met_goal else f"Goal missed: {hand_in.shortfall}.")
    if hand_in.kept_locks is not None and not hand_in.problem:
        broken = ", ".join(hand_in.broken_locks)
        reasons.append(f"Locks broken: {broken}." if broken else "Locks kept.")
    if other := [label for label in hand_in.other_points if label not in hand_in.broken_locks]:
        reasons.append(f"Changed: {', '.join(other)}.")
    twin = hand_in.duplicate_of and f"The same file as {hand_in.duplicate_of}."
    return [*reasons, hand_in.replay, twin]


def fit_text(fit: float | None, is_regression: bool) -> str:
    """Rounded down, so that a miss never looks like the goal."""
    if fit is None:
        return "–"
    shown = math.floor(1000 * fit + 1e-9) / 1000
    if not is_regression:
        return f"{shown:.1%}"
    return f"R² {shown:.3f}".replace("-", "−") if shown > -10 else "R² below −10"


def _settings(description: Description) -> str:
    numbers = {"rate": description.learning_rate, "L1": description.l1, "L2": description.l2}
    in_use = [f"{name} {value:g}" for name, value in numbers.items() if value]
    batch = "full batch" if description.batch_size == "full" else f"batch {description.batch_size}"
    return ", ".join([description.optimizer, *in_use, batch, f"seed {description.seed}"])


def replay_link(query: str | None) -> str:
    """In a new tab, as leaving this page would lose the files."""
    if query is None:
        return ""
    return f'<small><a href="./?{escape(query)}" target="_blank">Replay</a></small>'
