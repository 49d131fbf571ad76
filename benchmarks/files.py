"""Seconds to load large tables, to check 300 hand-ins, and to run each command."""

import io
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from playground.experiment import limits
from playground.experiment.amending import amended
from playground.experiment.exercise import Exercise, Goal
from playground.experiment.presets import preset
from playground.files.links import Link, write_link
from playground.files.model_file import write_run
from playground.files.tables.data import read_data
from playground.files.tables.reading import read_table
from playground.files.tables.settings import suited_experiment
from playground.runs.run import Run
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.table import as_row
from playground.teaching.hand_ins.work import budget_for_each
from playground.teaching.hand_ins.worker import checked

ROUNDS = 3
EXERCISE = Link(preset("spirals"), exercise=Exercise(locked=("data",), goal=Goal(percent=95)))


def table(rows: int, columns: int) -> pd.DataFrame:
    X = np.random.default_rng(0).normal(size=(rows, columns - 1)).round(6)
    labels = np.where(np.hypot(X[:, 0], X[:, 1]) < 1.2, "inner", "outer")
    return pd.DataFrame(X).add_prefix("x").assign(label=labels)


def as_csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def as_xlsx(frame: pd.DataFrame) -> bytes:
    content = io.BytesIO()
    frame.to_excel(content, index=False)
    return content.getvalue()


def load(content: bytes) -> None:
    """All the way to a run that is ready to train."""
    Run(suited_experiment(read_data(read_table(content)).data))


def hand_in(seed: int) -> bytes:
    run = Run(amended(preset("spirals"), {"seed": seed}))
    run.train(500)
    return write_run(run)


def check_as_the_page_does(files: list[bytes]) -> None:
    budget = budget_for_each(len(files))
    for content in files:
        as_row(checked(Submission("model.json", partial(bytes, content)), EXERCISE, budget))


def command(folder: Path, line: str) -> None:
    words = [word.replace("@", f"{folder}/") for word in line.split()]
    subprocess.run([sys.executable, "-m", "playground", *words], check=True, capture_output=True)


def report(what: str, work: Callable[[], None]) -> None:
    seconds = []
    for _ in range(ROUNDS):
        started = perf_counter()
        work()
        seconds.append(perf_counter() - started)
    print(f"{min(seconds):6.2f} s  {what}", flush=True)


def main() -> None:
    threadpool_limits(1)
    for columns in (3, 8):
        for kind, write in {"CSV": as_csv, "xlsx": as_xlsx}.items():
            content = write(table(limits.TABLE_ROWS, columns))
            report(f"load {limits.TABLE_ROWS:,} × {columns} as {kind}", partial(load, content))
    files = [hand_in(seed) for seed in range(limits.HAND_INS)]
    report(f"check {len(files)} hand-ins, with pictures", partial(check_as_the_page_does, files))

    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        for number, content in enumerate(files):
            (folder / "class" / f"{number}.json").write_bytes(content)
        (folder / "exercise.link").write_text(write_link(EXERCISE))
        for rows in (100, 50_000, 350_000):
            (folder / f"{rows}.csv").write_bytes(as_csv(table(rows, 3)))
        for line in (
            "--help",
            "train --preset xor",
            "train --preset spirals",
            "train --preset iris",
            "train --data @100.csv --out @small.json",
            "train --data @50000.csv --out @large.json",
            "predict @small.json @100.csv",
            "predict @small.json @350000.csv",
            "check @small.json",
            "check @large.json",
            "check @class --exercise @exercise.link",
        ):
            report(line.replace("@", ""), partial(command, folder, line))


if __name__ == "__main__":
    main()
