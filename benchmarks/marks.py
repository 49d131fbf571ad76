"""How many honest hand-ins pass when they were trained with another processor's rounding.

OPENBLAS_CORETYPE=Haswell python -m benchmarks.marks write FOLDER
OPENBLAS_CORETYPE=SkylakeX python -m benchmarks.marks check FOLDER
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from playground.experiment import limits
from playground.experiment.amending import amended
from playground.experiment.presets import dense
from playground.files.links import Link
from playground.files.model_file import read_work, write_run
from playground.runs.marking import shortfall
from playground.runs.run import Run
from playground.teaching.exercise_bank import exercise_bank
from playground.teaching.hand_ins.checking import check
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.work import budget_for_each

SEEDS, STEPS = 20, 2_000
RELU = dense("relu", 8, 8)
ATTEMPTS: list[tuple[str, dict[str, Any]]] = [
    ("features", {"features": ["x1*x2"]}),
    ("ring", {"layers": dense("tanh", 3)}),
    ("nonlinearity", {"layers": dense("relu", 4, 4)}),
    ("small-spirals", {"layers": dense("sine", 8, 4)}),
    ("small-spirals", {"layers": dense("tanh", 6, 6), "training": {"learning_rate": 0.1}}),
    ("small-spirals", {"layers": dense("relu", 8, 4)}),
    ("rate", {"training": {"learning_rate": 0.3}}),
    ("race", {"training": {"optimizer": "adam", "learning_rate": 0.1}}),
    ("race", {"training": {"optimizer": "adam", "learning_rate": 0.2, "batch_size": 128}}),
    ("race", {"layers": RELU, "training": {"optimizer": "adam", "learning_rate": 0.05}}),
    ("overfitting", {}),
    ("overfitting", {"training": {"l2": 0.01}}),
    ("unlimited", {"layers": dense("tanh", 8, 8)}),
    ("unlimited", {"layers": RELU}),
    ("unlimited", {"layers": RELU, "training": {"batch_size": 32}}),
]


def write(folder: Path) -> None:
    """Each student hands in at the very step at which the goal is first met, and at the end."""
    bank = exercise_bank()
    spirals = bank["small-spirals"]
    goal = {
        "goal": spirals.exercise.goal and spirals.exercise.goal.model_copy(update={"units": None})
    }
    bank["unlimited"] = spirals._replace(exercise=spirals.exercise.model_copy(update=goal))
    folder.mkdir(exist_ok=True)
    for number, (name, patch) in enumerate(ATTEMPTS):
        exercise = bank[name].exercise
        assert exercise.goal
        for seed in range(SEEDS):
            run = Run(amended(bank[name].start, patch | {"seed": seed}))
            given, last = Link(run.experiment, exercise=exercise), exercise.goal.steps or STEPS
            while shortfall(exercise.goal, run.experiment, run.score) and run.step < last:
                run.train(1)
            (folder / f"first-{number}-{name}-{seed}.json").write_bytes(write_run(run, given))
            run.train(last - run.step)
            (folder / f"end-{number}-{name}-{seed}.json").write_bytes(write_run(run, given))


def check_all(folder: Path) -> None:
    results: Counter[tuple[str, str]] = Counter()
    budget = budget_for_each(limits.HAND_INS)
    for path in sorted(folder.iterdir()):
        given = read_work(path.read_bytes())[1]
        assert given
        for terms, link in {"goal": given, "no goal": replace(given, exercise=None)}.items():
            hand_in = check(Submission(path.name, path.read_bytes), link, budget)[0]
            results[f"{terms}, {path.name.partition('-')[0]}", hand_in.result] += 1
            if hand_in.problem:
                print(f"{path.name} ({terms}): {hand_in.problem}")
    for (case, result), count in sorted(results.items()):
        print(f"{count:4} {case}: {result}")


if __name__ == "__main__":
    threadpool_limits(1)
    {"write": write, "check": check_all}[sys.argv[1]](Path(sys.argv[2]))
