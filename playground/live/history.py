"""Undo and redo for the changes that start a new run."""

from typing import NamedTuple

from playground.errors import InputError
from playground.files.links import Link
from playground.runs.run import Run

MOST_RUNS, MOST_BYTES = 30, 64_000_000
STROKE = "the stroke"


class Work(NamedTuple):
    run: Run
    given: Link | None = None  # the exercise that the run is an attempt at, with its start


class Entry(NamedTuple):
    label: str
    work: Work


def footprint(run: Run) -> int:
    """Roughly the most bytes that a run holds: layer buffers, optimizer state and checkpoints."""
    problem = run.problem
    values = 6 * (problem.units + 10) * len(problem.targets) + 20 * problem.network.w.size
    return 4 * values + (run.checkpoints.most_bytes if run.end else 0)


def holds_work(run: Run) -> bool:
    return bool(run.end or run.changes)


class History:
    def __init__(self) -> None:
        self.past: list[Entry] = []
        self.future: list[Entry] = []

    def leave(self, work: Work, label: str, sliding: bool = False) -> None:
        self.future.clear()
        if sliding and self.past and self.past[-1].label == label and not holds_work(work.run):
            return
        self.past.append(Entry(label, work))
        while len(self.past) > MOST_RUNS or (len(self.past) > 2 and self.footprint() > MOST_BYTES):
            # A trained run outlasts any number of untrained ones, and of strokes.
            older = self.past[:-1]
            cheap = [old for old in older if old.label == STROKE or not holds_work(old.work.run)]
            self.past.remove((cheap or older)[0])

    def undo(self, work: Work) -> Work:
        return self._swap(work, self.past, self.future)

    def redo(self, work: Work) -> Work:
        return self._swap(work, self.future, self.past)

    @staticmethod
    def _swap(work: Work, source: list[Entry], destination: list[Entry]) -> Work:
        if not source:
            raise InputError("There is nothing more to go back or forward to.")
        label, other = source.pop()
        destination.append(Entry(label, work))
        return other

    def offers(self) -> dict[str, str | bool | None]:
        return {
            "undo": self.past[-1].label if self.past else None,
            "redo": self.future[-1].label if self.future else None,
            "undo_restores_work": any(
                last.label != STROKE and last.work.run.end for last in self.past[-1:]
            ),
        }

    def footprint(self) -> int:
        return sum(footprint(entry.work.run) for entry in (*self.past, *self.future))
