"""Classes of simulated students on one local server process. It needs Linux and two cores."""

import argparse
import asyncio
import os
import random
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from benchmarks.board import Board, open_board
from benchmarks.frames import WATCH
from benchmarks.student import Student, line_to
from benchmarks.views import VIEWS
from playground.live.common.wire import Json
from playground.live.server.hub import KEPT_AFTER_LEAVING
from tests.browser.harness import Server, chromium, serve
from tests.browser.stage import Stage

CORES = sorted(os.sched_getaffinity(0))
ARRIVALS = 5  # seconds over which a class comes in
HALL_STARTS = 10  # seconds over which a hall presses Train


@dataclass(frozen=True)
class Case:
    students: int
    # What one more student runs, flat out, or "barron".
    greedy: Json | str | None = None
    is_blocked: bool = False
    has_newcomer: bool = False
    has_board: bool = False
    is_hall: bool = False  # all start the same link, and a tenth of them then make changes
    views: tuple[str, ...] = ("weights",)  # the students take them in turn


CASES = {
    "1": Case(1),
    "30": Case(30),
    "views": Case(30, views=VIEWS),
    "100": Case(100),
    "board": Case(100, has_board=True),
    "newcomer": Case(100, has_newcomer=True),
    "largest": Case(100, {"layers": [{"units": 128}] * 8}),
    "newton": Case(100, {"training": {"optimizer": "newton"}}),
    "flat-out": Case(100, {}),
    "barron": Case(100, "barron"),
    "fallback": Case(30, is_blocked=True),
    "250": Case(250),
    "hall": Case(250, is_hall=True),
}


def megabytes(pid: int) -> float:
    """Of the server and its worker, with shared pages counted once."""
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    rollups = (Path(f"/proc/{one}/smaps_rollup").read_text() for one in (pid, *children.split()))
    return sum(int(rollup.split("Pss:")[1].split()[0]) for rollup in rollups) / 1000


def keep_apart(server: Server) -> None:
    """Real students bring their own processors, so simulated ones keep off the server's core."""
    for thread in Path(f"/proc/{server.pid}/task").iterdir():
        os.sched_setaffinity(int(thread.name), CORES[-1:])
    os.sched_setaffinity(0, CORES[:-1])


async def attend(
    port: int, case: Case, number: int, seconds: float, bell: asyncio.Barrier, board: Board | None
) -> Student:
    rng = random.Random(number)
    await asyncio.sleep(rng.uniform(0, ARRIVALS))
    async with line_to(port, case.is_blocked) as line:
        student, is_greedy = Student(line), number == case.students
        patch = case.greedy if is_greedy and isinstance(case.greedy, dict) else {}
        await student.sit_down(patch | {"seed": 0 if case.is_hall else number})
        student.seat["view"] = {"view": case.views[number % len(case.views)]}
        student.seat["view"]["tries_remedies"] = case.is_hall
        if board:
            await board.admit(student)
        await bell.wait()
        await asyncio.sleep(rng.uniform(0, HALL_STARTS) if case.is_hall else 0)
        line.bytes = 0
        if is_greedy and case.greedy == "barron":
            for _ in range(int(2 * seconds)):  # as often as its page asks
                await asyncio.gather(line.run_script("barron"), asyncio.sleep(0.5))
        else:
            await student.train(seconds, rng, is_greedy, not case.is_hall or number % 10 == 0)
        return student


def newcomer(url: str) -> str:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        sleep(ARRIVALS + 3)
        started = perf_counter()
        stage = Stage(page, url)
        waited = perf_counter() - started
        stage.never_stop()
        stage.press("Train")
        started = perf_counter()
        page.wait_for_timeout(1000)
        rate = stage.root.evaluate(WATCH, [8, False])
        speed = stage.step / (perf_counter() - started)
    sees = f"a browser sees the stage after {waited:.1f} s"
    return f"{sees}, and paints {rate:.0f} frames/s at {speed:.1f} steps/s"


async def hold_class(server: Server, case: Case, seconds: float) -> tuple[float, str]:
    """The slowest student's frames a second, and a line of figures."""
    present = case.students + (case.greedy is not None)
    bell = asyncio.Barrier(present)
    with ProcessPoolExecutor(1) as elsewhere:
        visit = elsewhere.submit(newcomer, server.url) if case.has_newcomer else None
        async with open_board(server.port) if case.has_board else nullcontext() as board:
            attending = (attend(server.port, case, n, seconds, bell, board) for n in range(present))
            students = (await asyncio.gather(*attending))[: case.students]
    rates = [student.frames / seconds for student in students]
    speeds = [student.shown / seconds for student in students]
    waits = [wait for student in students for wait in student.control_seconds]
    figures = [
        f"frames/s median {median(rates):.1f}, slowest {min(rates):.1f}",
        f"steps/s {min(speeds):.1f} to {max(speeds):.1f}",
        f"control p95 {1000 * quantiles(waits, n=20, method='inclusive')[-1]:.0f} ms",
        f"{max(student.line.bytes for student in students) * 8 / seconds / 1e6:.2f} Mbit/s",
        f"{megabytes(server.pid):.0f} MB",
    ]
    if board:
        figures.append(f"the oldest card {max(board.ages):.1f} s")
    return min(rates), "; ".join(figures + ([visit.result()] if visit else []))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=CASES, help=f"of {', '.join(CASES)}")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument("--classes", type=int, default=1, help="in turn, to watch the memory")
    options = parser.parse_args()
    slowest: dict[str, float] = {}
    for name in options.cases:
        with serve() as server:
            keep_apart(server)
            for _ in range(options.classes):
                slowest[name], report = asyncio.run(
                    hold_class(server, CASES[name], options.seconds)
                )
                if (CASES[name].greedy is not None or name == "board") and "100" in slowest:
                    report += f"; the students keep {slowest[name] / slowest['100']:.0%}"
                print(f"{name:9} {report}", flush=True)
            if options.classes > 1:
                sleep(KEPT_AFTER_LEAVING + 30)
                print(f"after all have left: {megabytes(server.pid):.0f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["NEURAL_PLAYGROUND_DATA"]:
        main()
