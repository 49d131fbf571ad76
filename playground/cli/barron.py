"""`barron`: the experiment of the Barron page, printed as CSV."""

import argparse
import sys

from playground.experiment.validation import validated
from playground.lessons.barron.maths.methods import METHODS
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.tables import each_seed_csv, medians_csv
from playground.lessons.barron.maths.targets import TARGETS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    usual = Study()
    add = parser.add_argument
    add("--target", metavar="NAME", help=f"{', '.join(TARGETS)} (default: {usual.target})")
    add(
        "--dimensions",
        type=whole_numbers,
        metavar="P,P",
        help=f"numbers of inputs (default: {','.join(map(str, usual.dimensions))})",
    )
    add(
        "--methods",
        type=lambda text: text.split(","),
        metavar="NAME,NAME",
        help=f"{', '.join(METHODS)} (default: the first {len(usual.methods)})",
    )
    add("--max-h", dest="h", help=f"h doubles from 1 up to this (default: {usual.h})")
    add(
        "--equal-parameters",
        action="store_true",
        help="give a fixed basis as many terms as the network has parameters, and not h + 1",
    )
    add("--points", help=f"training points (default: {usual.points}, doubled for h > 32)")
    add("--seed", help=f"the first seed (default: {usual.seed})")
    add("--seeds", help=f"print medians over this many seeds (default: {usual.seeds})")
    add("--each-seed", action="store_true", help="print every seed's fresh and training errors")


def whole_numbers(text: str) -> list[int]:
    try:
        return [int(part) for part in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r:.40} is not a list such as 2,10") from None


def run(arguments: argparse.Namespace) -> int:
    given = {name: getattr(arguments, name) for name in Study.model_fields}
    study = validated(Study, {name: value for name, value in given.items() if value is not None})
    jobs, curves = study.jobs(), {}
    for done, job in enumerate(jobs):
        show_progress(f"{done} of {len(jobs)} curves")
        curves[job] = job.run()
    show_progress("")
    as_csv = each_seed_csv if arguments.each_seed else medians_csv
    sys.stdout.write(as_csv(Results(study, curves)))
    return 0


def show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"{text:<24}", end="\r", file=sys.stderr, flush=True)
