"""Views that hand their work to the worker process, run here with no waiting."""

from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

from tests.lessons.viewing import module_of, view


@cache
def result(job):
    return job.run()


def finished(jobs):
    return {job: result(job) for job in jobs}


def finished_view(lesson, name, done=None, **settings):
    """As it looks when all its jobs, or the first `done` of them, are in."""

    def watch(heading, jobs, draw):
        draw(finished(jobs[:done]), done is not None)

    with patch.multiple(
        module_of(lesson, name),
        create=True,
        watch=watch,
        scheduler=lambda: SimpleNamespace(finished=lambda jobs: finished(jobs[:done])),
    ):
        return view(lesson, name, **settings)
