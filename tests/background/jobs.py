"""Jobs for the tests. The worker imports them from here."""

import os
import time
from dataclasses import dataclass
from pathlib import Path


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.01)


@dataclass(frozen=True)
class Stamp:
    """Its result tells when it ran, and in which process."""

    name: object
    seconds: float = 0

    def run(self):
        print("A job may print.")
        time.sleep(self.seconds)
        return time.monotonic(), os.getpid()


@dataclass(frozen=True)
class Held:
    """Says that it has started, and runs until it is released."""

    folder: Path

    def run(self):
        (self.folder / "started").touch()
        wait_until((self.folder / "released").exists)
        return "released"

    def wait_for_start(self):
        wait_until((self.folder / "started").exists)

    def release(self):
        (self.folder / "released").touch()


class LongHeld(Held):
    def estimated_seconds(self):
        return 10


@dataclass(frozen=True)
class Failing:
    def run(self):
        raise ArithmeticError
