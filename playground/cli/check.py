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
from playground.teaching.hand_ins.checking import (
    check,
    duplicates_noted,
    read_assignment,
    read_assignment_file,
)
from playground.teaching.hand_ins.collecting import Submission, is_clutter, submissions_in
from playground.teaching.hand_ins.marks import MarkJob, Marks, with_duplicates
from playground.teaching.hand_ins.marks_table import marks_csv, marks_summary
from playground.teaching.hand_ins.report import as_csv, summary
from playground.teaching.hand_ins.work import budget_for_each
from playground.teaching.worksheets.worksheet import Worksheet


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="MODEL.json", help="or a folder or zip file of them"
    )
    parser.add_argument(
        "--exercise",
        "--worksheet",
        metavar="LINK",
        help="the exercise or worksheet to mark by: its link, in quotes, or its file",
    )


def run(arguments: Namespace) -> int:
    link = None if arguments.exercise is None else _assignment(arguments.exercise)
    submissions = [submission for path in arguments.files for submission in _submissions(path)]
    if isinstance(link, Worksheet):
        by_name = sorted(submissions, key=lambda submission: submission.name)  # as on the page
        marks = with_duplicates([_marked(submission, link) for submission in by_name])
        faults = [f"{each.file}: {each.problem}" for each in marks if each.problem]
        table, sentence = marks_csv(link, marks), marks_summary(link, marks)
        is_any_scored = any(each.parts for each in marks)
    else:
        budget = budget_for_each(len(submissions))
        hand_ins = duplicates_noted([check(each, link, budget)[0] for each in submissions])
        faults = [f"{each.name}: {each.problem}" for each in hand_ins if each.problem]
        is_any_scored = any(each.score for each in hand_ins)
        table, sentence = as_csv(hand_ins), summary(hand_ins) if hand_ins else ""
    sys.stdout.buffer.write(table.encode(errors="replace"))  # UTF-8 in any locale
    if not is_any_scored:
        raise InputError("\n".join(["No file could be scored.", *faults]))
    print(*faults, sentence, sep="\n", file=sys.stderr)
    return 0


def _marked(submission: Submission, worksheet: Worksheet) -> Marks:
    try:
        return MarkJob(submission.name, submission.read(), worksheet).run()
    except InputError as error:
        return Marks(submission.name, problem=str(error))
    except OSError as error:
        return Marks(submission.name, problem=f"{error.strerror}.")


def _assignment(link_or_path: str) -> Link | Worksheet:
    is_file = os.path.isfile(link_or_path)  # Path.is_file would fail on a name as long as a link
    if is_file or ("=" not in link_or_path and link_or_path.lower().endswith(".json")):
        with reading(Path(link_or_path)) as content:
            return read_assignment_file(content)
    return read_assignment(link_or_path)


def _submissions(path: Path) -> Iterator[Submission]:
    files = [path]
    if path.is_dir():
        inside = (file for file in sorted(path.rglob("*")) if file.is_file())
        files = [f for f in inside if not is_clutter(PurePosixPath(f.relative_to(path).as_posix()))]
    for file in files or [path]:
        yield from submissions_in(str(file), partial(read_file, file))
