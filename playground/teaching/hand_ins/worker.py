"""Files are checked in a process of low priority, so that replays never slow a class's training."""

from threading import Lock

from playground.background.worker import Worker, WorkerError
from playground.errors import InputError
from playground.files.links import Link
from playground.teaching.hand_ins.checking import HandIn
from playground.teaching.hand_ins.collecting import Submission
from playground.teaching.hand_ins.job import Checked, CheckJob
from playground.teaching.hand_ins.marks import MarkJob, Marks
from playground.teaching.worksheets.worksheet import Worksheet

# One for all teachers. The lessons' scheduler would keep the files in its shared cache.
WORKER, TURN = Worker(), Lock()


def checked(submission: Submission, link: Link | None, budget: int) -> Checked:
    try:
        with TURN:
            return WORKER.run(CheckJob(submission.name, submission.read(), link, budget))
    except (InputError, WorkerError) as error:
        return Checked(HandIn(submission.name, problem=str(error)))


def marked(submission: Submission, worksheet: Worksheet) -> Marks:
    try:
        with TURN:
            return WORKER.run(MarkJob(submission.name, submission.read(), worksheet))
    except (InputError, WorkerError) as error:
        return Marks(submission.name, problem=str(error))
