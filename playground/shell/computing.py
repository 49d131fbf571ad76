"""Ordering jobs from the class's one scheduler, and showing their results as they arrive."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.background.scheduler import J, Scheduler
from playground.background.worker import WorkerError
from playground.errors import InputError

POLL_SECONDS = 0.5
FIRST_WAIT = 0.1  # seconds; for results so quick that progress would only flicker
STUDENT, SHOWN = "student", "shown_jobs"
STOPPED = "stopped_jobs"  # the jobs that the student stopped; other jobs start by themselves


@st.cache_resource(show_spinner=False)
def scheduler() -> Scheduler:
    return Scheduler()


def student() -> str:
    return st.session_state.setdefault(STUDENT, uuid4().hex)


def watch(
    heading: str,
    jobs: Sequence[J],
    draw: Callable[[dict[J, Any], bool], None],
    as_csv: Callable[[dict[J, Any]], str] | None = None,
) -> None:
    """Calls `draw(results so far, are more on their way)` until no more are."""
    finished = scheduler().finished(jobs)
    is_wanted = st.session_state.get(STOPPED) != jobs
    shows_other_jobs = st.session_state.get(SHOWN, jobs) != jobs  # a picture to keep for a moment
    st.session_state[SHOWN] = jobs
    if is_wanted and len(finished) < len(jobs):
        place_order(jobs)
        finished = scheduler().finished(jobs, wait=FIRST_WAIT if shows_other_jobs else 0)
    is_running = is_wanted and len(finished) < len(jobs)

    left, right = st.columns([5, 2], vertical_alignment="center")
    left.markdown(heading)
    status = right.container(horizontal=True, vertical_alignment="center", wrap=False)
    show_progress(status, jobs, len(finished), is_running)
    if as_csv:
        status.download_button(
            "CSV",
            lambda: as_csv(finished),
            "results.csv",
            "text/csv",
            key="results_csv",
            on_click="ignore",
            icon=":material/download:",
            disabled=is_running or not finished,
        )
    if is_running:
        with right:
            rerun_on_news(jobs, len(finished))
    else:
        scheduler().withdraw(student())
    draw(finished, is_running)


def rerun_on_news(jobs: Sequence[J], shown: int) -> None:
    """The fragment draws nothing. If one's turn comes right after a run of the whole page,
    Streamlit drops what that run drew in it, and so it would blink."""
    turns = count()

    @st.fragment(run_every=POLL_SECONDS)
    def style() -> None:
        if next(turns):  # the first is part of the page's own run, which must get to its end
            place_order(jobs)
            if len(scheduler().finished(jobs)) != shown:
                st.rerun()

    style()


def place_order(jobs: Sequence[J]) -> None:
    try:
        scheduler().order(student(), jobs)
    except (InputError, WorkerError) as error:
        st.toast(f"{error} Press Resume to try again.", icon=":material/error:", duration="long")
        set_stopped(jobs)
        st.rerun()


def set_stopped(jobs: Sequence[J] | None) -> None:
    st.session_state[STOPPED] = jobs


def show_progress(where: DeltaGenerator, jobs: Sequence[J], done: int, is_running: bool) -> None:
    where.progress(done / len(jobs) if jobs else 1.0, f"{done} of {len(jobs)} done")
    if is_running or done == len(jobs):
        where.button("Stop", on_click=set_stopped, args=[jobs], disabled=not is_running)
    else:
        where.button("Resume", on_click=set_stopped, args=[None], type="primary")
