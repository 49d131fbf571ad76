"""Files are checked in a process of low priority, so that replays never slow a class's training."""

from threading import Lock

import streamlit as st

from playground.background.worker import Worker, WorkerError
from playground.errors import InputError
from playground.files.links import Link
from playground.teaching.hand_ins.checking import HandIn
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.job import Checked, CheckJob


@st.cache_resource(show_spinner=False)
def _worker() -> tuple[Worker, Lock]:
    """One for all teachers. The lessons' scheduler would keep the files in its shared cache."""
    return Worker(), Lock()


def checked(submission: Submission, link: Link | None, budget: int) -> Checked:
    worker, turn = _worker()
    try:
        with turn:
            return worker.run(CheckJob(submission.name, submission.read(), link, budget))
    except (InputError, WorkerError) as error:
        return Checked(HandIn(submission.name, problem=str(error)))
