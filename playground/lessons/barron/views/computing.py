"""A study's results, as far as they are computed."""

from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study
from playground.lessons.barron.maths.tables import medians_csv
from playground.lessons.common.scene import current_scene, results_of


def measured(study: Study, first_p: int | None = None) -> Results:
    """The curves at `first_p` come first, for the chart that shows them."""
    jobs = sorted(study.jobs(), key=lambda job: job.task.p != first_p)
    results = Results(study, results_of(jobs))
    current_scene().csv = medians_csv(results)
    return results
