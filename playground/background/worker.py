"""A second process for the fitting, so that it never holds the server's interpreter lock.

Jobs go to it, and results come back, as pickles on its standard input and output. It is started
by name and not by `multiprocessing`, which would fork a threaded server or run its script again.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Protocol

from threadpoolctl import threadpool_limits

NICENESS = 10


class Job[Result](Protocol):
    """Hashable, and a pure function of its fields. Its class must be one that can be imported."""

    def run(self) -> Result: ...


class WorkerError(RuntimeError):
    """The process ended without an answer."""


class Worker:
    """The server's end. One thread calls `run`; any thread may call `stop`."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[bytes] | None = None

    def run[Result](self, job: Job[Result]) -> Result:
        try:
            process = self._living_process()
            assert process.stdin
            assert process.stdout
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            return pickle.load(process.stdout)
        except Exception as error:  # pickling can raise anything, and the queue must outlive it
            self.stop()
            raise WorkerError("The computation ended before it had an answer.") from error

    def stop(self) -> None:
        if process := self.process:
            process.kill()
            process.wait()

    def _living_process(self) -> subprocess.Popen[bytes]:
        if self.process and self.process.poll() is None:
            return self.process
        if self.process:
            with suppress(OSError), self.process:
                pass  # leaving the block closes its pipes
        self.process = subprocess.Popen(
            [sys.executable, "-m", __name__],
            cwd=Path(__file__).parents[2],  # where this very package is found, installed or not
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows
        )
        return self.process


def serve() -> None:
    """The worker's end. This thread only listens, so it notices at once if the server is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a job may print
    with suppress(EOFError):
        while True:
            threading.Thread(target=answer, args=[pickle.load(sys.stdin.buffer), answers]).start()
    os._exit(0)  # however the server ended, the system has closed its end of the pipe


def answer(job: Job[object], answers: BinaryIO) -> None:
    try:
        with threadpool_limits(1):
            result = job.run()
        pickle.dump(result, answers)
        answers.flush()
    except Exception:
        traceback.print_exc()
        os._exit(1)


if __name__ == "__main__":
    serve()
