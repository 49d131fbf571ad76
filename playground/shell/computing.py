"""Ordering jobs from the class's one scheduler, and running the page again as results arrive."""

from collections.abc import Sequence
from itertools import count
from typing import Any
from uuid import uuid4

import streamlit as st

from playground.background.scheduler import Scheduler
from playground.background.worker import Job, WorkerError
from playground.errors import InputError

Jobs = Sequence[Job[Any]]

POLL_SECONDS = 0.5
FIRST_WAIT = 0.1  # seconds; for results so quick that progress would only flicker
STUDENT, SHOWN = "student", "shown_jobs"
STOPPED = "stopped_jobs"  # the jobs that the student stopped; other jobs start by themselves


@st.cache_resource(show_spinner=False)
def scheduler() -> Scheduler:
    return Scheduler()


def student() -> str:
    return st.session_state.setdefault(STUDENT, uuid4().hex)


def is_running(jobs: Jobs, done: int) -> bool:
    return done < len(jobs) and st.session_state.get(STOPPED) != set(jobs)


def order(jobs: Jobs, done: int) -> int:
    """Keeps the student's order in step with the page. Returns how many jobs are done now."""
    replaces_others = st.session_state.get(SHOWN, jobs) != jobs  # a picture to keep for a moment
    st.session_state[SHOWN] = jobs
    if not is_running(jobs, done):
        scheduler().withdraw(student())
        return done
    _place_order(jobs)
    return len(scheduler().finished(jobs, wait=FIRST_WAIT)) if replaces_others else done


def rerun_on_news(jobs: Jobs, shown: int) -> None:
    """The fragment draws nothing. If one's turn comes right after a run of the whole page,
    Streamlit drops what that run drew in it, and so it would blink."""
    turns = count()

    @st.fragment(run_every=POLL_SECONDS)
    def poll() -> None:
        if next(turns):  # the first is part of the page's own run, which must get to its end
            _place_order(jobs)
            if len(scheduler().finished(jobs)) != shown:
                st.rerun()

    poll()


def set_stopped(jobs: Jobs) -> None:
    st.session_state[STOPPED] = set(jobs)


def _place_order(jobs: Jobs) -> None:
    try:
        scheduler().order(student(), jobs)
    except (InputError, WorkerError) as error:
        st.toast(f"{error} Press Resume to try again.", icon=":material/error:", duration="long")
        set_stopped(jobs)
        st.rerun()
