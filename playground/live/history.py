"""Undo and redo for the changes that start a new run."""

from typing import NamedTuple

from playground.errors import InputError
from playground.runs.run import Run

MOST_RUNS, MOST_BYTES = 30, 64_000_000


class Entry(NamedTuple):
    label: str
    run: Run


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

    def leave(self, run: Run, label: str, sliding: bool = False) -> None:
        self.future.clear()
        if sliding and self.past and self.past[-1].label == label and not holds_work(run):
            return
        self.past.append(Entry(label, run))
        while len(self.past) > MOST_RUNS or (len(self.past) > 2 and self.footprint() > MOST_BYTES):
            # A trained run outlasts any number of untrained ones.
            older = self.past[:-1]
            trained = [entry for entry in older if holds_work(entry.run)]
            untrained = [entry for entry in older if not holds_work(entry.run)]
            self.past.remove((untrained or trained)[0])

    def undo(self, run: Run) -> Run:
        return self._swap(run, self.past, self.future)

    def redo(self, run: Run) -> Run:
        return self._swap(run, self.future, self.past)

    @staticmethod
    def _swap(run: Run, source: list[Entry], destination: list[Entry]) -> Run:
        if not source:
            raise InputError("There is nothing more to go back or forward to.")
        label, other = source.pop()
        destination.append(Entry(label, run))
        return other

    def offers(self) -> dict[str, str | bool | None]:
        return {
            "undo": self.past[-1].label if self.past else None,
            "redo": self.future[-1].label if self.future else None,
            "undo_restores_work": bool(self.past) and holds_work(self.past[-1].run),
        }

    def footprint(self) -> int:
        return sum(footprint(entry.run) for entry in (*self.past, *self.future))
