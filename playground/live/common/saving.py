"""Experiments and runs as parts of a tab's document, version 1, and back."""

import json
from base64 import b64encode
from typing import Any

import numpy as np
from pydantic import Base64Bytes, Field
from pydantic_core import to_json

from playground.engine.optimizers import Memory
from playground.engine.training import Snapshot
from playground.experiment import limits
from playground.experiment.sources import TableData
from playground.experiment.spec import Experiment, Training
from playground.experiment.validation import Record, validated
from playground.files.documents import parse_json
from playground.files.model_schema import CurveRow
from playground.live.common.document import Digest, Document
from playground.runs.changes import Step
from playground.runs.run import Run
from playground.runs.scores import Score

ROWS = {"inputs", "targets"}


class SavedExperiment(Record):
    settings: dict[str, Any]  # all of it but a table's rows
    rows: Digest | None = None


class SavedCheckpoint(Record):
    step: Step
    seen: int = Field(ge=0)
    # The weights, then each vector of the optimizer's memory, in little-endian float32.
    vectors: list[Base64Bytes] = Field(min_length=1, max_length=8)
    t: Step
    damping: float
    curve: list[CurveRow] = Field(min_length=1, max_length=2 * limits.CHANGES, fail_fast=True)
    has_diverged: bool

    def snapshot(self, training: Training) -> Snapshot:
        w, *remembered = (np.frombuffer(vector, "<f4") for vector in self.vectors)
        memory = Memory(tuple(remembered), self.t, self.damping)
        return Snapshot(self.step, self.seen, w, training.settings(), memory)

    def scores(self) -> tuple[Score, ...]:
        return tuple(Score(*row) for row in self.curve)


def checkpoint_part(run: Run, snapshot: Snapshot) -> bytes:
    memory = snapshot.memory
    vectors = [b64encode(v.astype("<f4").tobytes()) for v in (snapshot.w, *memory.vectors)]
    return to_json(
        {
            "step": snapshot.step,
            "seen": snapshot.seen,
            "vectors": vectors,
            "t": memory.t,
            "damping": memory.damping,
            "curve": [score for score in run.curve if score.step <= snapshot.step],
            "has_diverged": run.diverged_at == snapshot.step,
        }
    )


class Experiments:
    """Writes and reads experiments. A table in use is converted once, as that takes long."""

    MOST_TABLES = 2  # a piece of work has two experiments at most

    def __init__(self, document: Document) -> None:
        self._document = document
        self._tables: dict[str, tuple[TableData, int]] = {}  # with the size of its part

    @property
    def tables_in_memory(self) -> set[str]:
        return set(self._tables)

    def write(self, experiment: Experiment, sizes: dict[str, int]) -> SavedExperiment:
        """Notes the size of the table's part in `sizes`."""
        data, settings = experiment.data, experiment.model_dump(exclude={"data": ROWS})
        if not isinstance(data, TableData):
            return SavedExperiment(settings=settings)
        known = (digest for digest, (table, _) in self._tables.items() if table is data)
        if not (digest := next(known, None)) or digest not in self._document:
            content = data.model_dump_json(include=ROWS).encode()
            self._remember(digest := self._document.add(content), data, len(content))
        sizes[digest] = self._tables[digest][1]
        return SavedExperiment(settings=settings, rows=digest)

    def read(self, saved: SavedExperiment) -> Experiment:
        if not saved.rows:
            return validated(Experiment, saved.settings)
        data, size = self._tables.get(saved.rows, (None, 0))
        others = saved.settings["data"]
        if not data or json.loads(data.model_dump_json(exclude=ROWS)) != others:
            if data:
                rows = {name: getattr(data, name) for name in ROWS}
            else:
                size, rows = len(content := self._document.read(saved.rows)), parse_json(content)
            self._remember(saved.rows, data := validated(TableData, others | rows), size)
        return validated(Experiment, saved.settings | {"data": data})

    def _remember(self, digest: str, table: TableData, size: int) -> None:
        self._tables.pop(digest, None)
        latest = [*self._tables.items(), (digest, (table, size))][-self.MOST_TABLES :]
        self._tables = dict(latest)
