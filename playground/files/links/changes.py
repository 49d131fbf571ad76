"""The changes of a run in a link: 0:weight:1:2:0:-3.5,120:rate:0.1:batch:32,200:draw:0.4:0.7:1."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from playground.errors import InputError
from playground.experiment.amending import tuned
from playground.experiment.spec import Training
from playground.experiment.validation import validated
from playground.files.links.settings import TRAINING, training_differences, training_patch
from playground.files.links.spelling import in_groups, joined, parts
from playground.runs.changes import Change, Draw, Edit, Tune

WEIGHT = ("layer", "row", "unit", "value")


def written(changes: Iterable[Change], training: Training) -> str:
    entries = []
    for change in changes:
        entries.append(joined([change.step, *_words(change, training)]))
        training = change.training if isinstance(change, Tune) else training
    return ",".join(entries)


def _words(change: Change, before: Training) -> Iterator[object]:
    if isinstance(change, Tune):
        differences = training_differences(change.training, before)
        yield from chain(*(differences or {"optimizer": before.optimizer}).items())
    elif isinstance(change, Edit):
        yield from ("weight", *(getattr(change, field) for field in WEIGHT))
    else:
        yield from ("draw", *chain(*change.drawing.added))
        if change.drawing.erased:
            yield from ("erase", *change.drawing.erased)


def read(text: str, training: Training) -> tuple[Change, ...]:
    changes = []
    for entry in parts(text):
        step, *words = entry.split(":")
        if not (change := _change(step, words, training)):
            raise InputError(f"The link has a change that cannot be read: {entry!r:.40}.")
        changes.append(change)
        training = change.training if isinstance(change, Tune) else training
    return tuple(changes)


def _change(step: str, words: Sequence[str], before: Training) -> Change | None:
    match words:
        case ["weight", *values] if len(values) == len(WEIGHT):
            return validated(Edit, dict(zip(WEIGHT, values, strict=True), step=step))
        case ["draw", *values]:
            end = values.index("erase") if "erase" in values else len(values)
            drawing = {"added": in_groups(values[:end], 3), "erased": values[end + 1 :]}
            return validated(Draw, {"step": step, "drawing": drawing})
    if not words or len(words) % 2 or not set(words[::2]) <= set(TRAINING):
        return None
    patch = training_patch(dict(zip(words[::2], words[1::2], strict=True)))
    return validated(Tune, {"step": step, "training": tuned(before, patch)})
