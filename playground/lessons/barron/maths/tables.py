"""Results as tables. The page's download and the command's output both come from here."""

from playground.lessons.barron.maths.methods import FIXED_BASES, METHODS, USUAL_METHODS
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study
from playground.wording import number, signed

COLUMNS = "method,p,h,parameters,error"


def medians_csv(results: Results) -> str:
    study = results.study
    rows = [
        f"{name_in(study, method)},{p},{point.h},{point.parameters},{point.error:.6g}\n"
        for method in study.methods
        for p in study.dimensions
        for point in results.line(method, p)
        if results.has_every_seed(method, p)
    ]
    return f"{COLUMNS}\n{''.join(rows)}"


def each_seed_csv(results: Results) -> str:
    rows = [
        f"{name_in(results.study, job.method)},{job.task.p},{score.h},{score.parameters},"
        f"{score.error:.6g},{score.training_error:.6g},{job.task.seed}\n"
        for job, curve in results.curves.items()
        for score in curve.scores
    ]
    return f"{COLUMNS},training_error,seed\n{''.join(rows)}"


def name_in(study: Study, method: str) -> str:
    """A plain name always means equal h, so tables of both kinds can be joined."""
    has_more_terms = study.equal_parameters and method in FIXED_BASES
    return f"{method}-equal-parameters" if has_more_terms else method


def summary(results: Results, h: int) -> tuple[list[str], list[list[str]]]:
    """The heads of a column for each method, and a row for each p."""
    methods = results.study.methods
    rows = [
        [str(p), *(cell(results, method, p, h) for method in methods)]
        for p in results.study.dimensions
    ]
    return ["p", *(METHODS[method].label for method in methods)], rows


def cell(results: Results, method: str, p: int, h: int) -> str:
    point, slope = results.at(method, p, h), results.slope(method, p)
    if not results.has_every_seed(method, p):
        return "*not yet*"
    if not point:
        return "*does not fit*"
    return number(point.error) + ("" if slope is None else f" ({signed(slope)})")


def command(study: Study) -> str:
    """The command line that prints this study's `medians_csv`."""
    words = [
        f"neural-playground barron --target {study.target}",
        f"--dimensions {','.join(map(str, study.dimensions))} --max-h {study.h}",
        f"--points {study.points} --seed {study.seed} --seeds {study.seeds}",
    ]
    if study.methods != USUAL_METHODS:
        words.append(f"--methods {','.join(study.methods)}")
    if study.equal_parameters:
        words.append("--equal-parameters")
    return " ".join(words)
