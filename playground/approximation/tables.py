"""Results as CSV. The page's download and the command's output both come from here."""

from playground.approximation.methods import FIXED_BASES
from playground.approximation.results import Results
from playground.approximation.study import Study

COLUMNS = "method,p,h,parameters,error"


def medians_csv(results: Results) -> str:
    study = results.study
    rows = [
        f"{name_in(study, method)},{p},{point.h},{point.parameters},{point.error:.6g}\n"
        for method in study.methods
        for p in study.dimensions
        for point in results.line(method, p)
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
