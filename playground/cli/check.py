"""`check`: handed-in models, scored afresh from their weights and replayed."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath

from playground.cli.files import reading
from playground.errors import InputError
from playground.files.documents import read_file
from playground.files.links import Link
from playground.teaching.hand_ins.checking import check, read_exercise, read_exercise_file
from playground.teaching.hand_ins.collecting import Submission, is_clutter, submissions_in
from playground.teaching.hand_ins.report import as_csv, summary
from playground.teaching.hand_ins.work import budget_for_each


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="MODEL.json", help="or a folder or zip file of them"
    )
    parser.add_argument(
        "--exercise",
        metavar="LINK",
        help="check its locks and its goal too: its link, in quotes, or its file",
    )


def run(arguments: Namespace) -> int:
    link = None if arguments.exercise is None else _exercise(arguments.exercise)
    submissions = [submission for path in arguments.files for submission in _submissions(path)]
    budget = budget_for_each(len(submissions))
    hand_ins = [check(submission, link, budget)[0] for submission in submissions]
    faults = [f"{hand_in.name}: {hand_in.problem}" for hand_in in hand_ins if hand_in.problem]
    sys.stdout.buffer.write(as_csv(hand_ins).encode(errors="replace"))  # UTF-8 in any locale
    if not any(hand_in.score for hand_in in hand_ins):
        raise InputError("\n".join(["No file could be scored.", *faults]))
    print(*faults, summary(hand_ins), sep="\n", file=sys.stderr)
    return 0


def _exercise(link_or_path: str) -> Link:
    is_file = os.path.isfile(link_or_path)  # Path.is_file would fail on a name as long as a link
    if is_file or ("=" not in link_or_path and link_or_path.lower().endswith(".json")):
        with reading(Path(link_or_path)) as content:
            return read_exercise_file(content)
    return read_exercise(link_or_path)


def _submissions(path: Path) -> Iterator[Submission]:
    files = [path]
    if path.is_dir():
        inside = (file for file in sorted(path.rglob("*")) if file.is_file())
        files = [f for f in inside if not is_clutter(PurePosixPath(f.relative_to(path).as_posix()))]
    for file in files or [path]:
        yield from submissions_in(str(file), partial(read_file, file))
