from functools import cache

from playground.lessons.barron.maths.jobs import Curve, CurveJob, Score
from playground.lessons.barron.maths.results import Results
from playground.lessons.barron.maths.study import Study

run = cache(CurveJob.run)  # several tests read each curve


def measured(**settings):
    study = Study(**settings)
    return Results(study, {job: run(job) for job in study.jobs()})


def invented(error, training_error=None, **settings):
    """Results whose errors are `error(method, p, h, seed)`, with nothing fitted."""
    study = Study(**settings)

    def curve(job):
        places = [(job.method, job.task.p, 2**k, job.task.seed) for k in range(job.h.bit_length())]
        scores = [Score(at[2], 1, error(*at), (training_error or error)(*at)) for at in places]
        return Curve(tuple(scores), variance=0.5)

    return Results(study, {job: curve(job) for job in study.jobs()})
