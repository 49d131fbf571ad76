"""Lessons while a slider is held: in a browser, on the server, and in a class. It needs Linux."""

import argparse
import asyncio
import json
import os
import random
from itertools import cycle
from pathlib import Path
from statistics import median
from time import perf_counter

from websockets.asyncio.client import connect

from benchmarks.classroom import keep_apart
from benchmarks.student import Student, line_to
from tests.browser.harness import Server, chromium, serve
from tests.browser.pages import open_page, wait_until_finished

# By view: a slider's label, its name in the address, and the values that a drag goes through.
SLIDERS = {
    "neuron/weights": ("Weight w₁", "w1", [n / 10 for n in range(-30, 31)]),
    "nonlinearity/xor": ("Bias", "b2", [n / 20 for n in range(-40, 41)]),
    "universal/two-units": ("Bias bʰ", "b1", [n / 20 for n in range(-100, 101)]),
    "costs/slopes": ("Weighted sum z", "z", [n / 10 for n in range(-80, 81)]),
    "costs/middle": ("Target 5", "t5", [n / 10 for n in range(151)]),
}
# Moves the slider at every refresh of the screen, and counts those that show a new drawing.
SWEEP = """async (slider, seconds) => {
  let [redraws, isNew, direction] = [0, false, 1];
  const changes = { attributes: true, childList: true, subtree: true };
  for (const plot of document.querySelectorAll(".js-plotly-plot")) {
    new MutationObserver(() => (isNew = true)).observe(plot, changes);
  }
  for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
    if ([slider.min, slider.max].includes(slider.value)) direction *= -1;
    slider.stepUp(direction);
    slider.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    [redraws, isNew] = [redraws + isNew, false];
  }
  slider.dispatchEvent(new Event("change"));
  return redraws / seconds;
}"""


def in_browser(server: Server, views: list[str], seconds: float) -> dict[str, float]:
    """Redraws a second, by view."""
    painted = {}
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        for view in views:
            lesson, name = view.split("/")
            open_page(page, f"{server.url}/{lesson}?view={name}", lesson)
            wait_until_finished(page)
            slider = page.get_by_role("slider", name=SLIDERS[view][0], exact=True)
            painted[view] = slider.evaluate(SWEEP, seconds)
    return painted


def processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


async def drag(server: Server, view: str, seconds: float, start: int = 0) -> int:
    """As actions.js does, with a pointer that moves 60 times a second. Returns the redraws."""
    _, name, values = SLIDERS[view]
    places, redraws = cycle(values[start % len(values) :] + values[::-1]), 0
    async with connect(f"ws://127.0.0.1:{server.port}/api/lesson", proxy=None) as socket:
        end = perf_counter() + seconds
        while perf_counter() < end:
            actions = [{"settings": {name: str(next(places))}}]
            await socket.send(json.dumps({"view": view, "texts": {}, "actions": actions}))
            await asyncio.gather(socket.recv(), asyncio.sleep(1 / 60))
            redraws += 1
    return redraws


async def in_class(server: Server, view: str, draggers: int, seconds: float) -> str:
    async with line_to(server.port, is_blocked=False) as line:
        student = Student(line)
        await student.sit_down({})
        drags = asyncio.gather(*(drag(server, view, seconds, 7 * n) for n in range(draggers)))
        await student.train(seconds, random.Random(0))
        each = median(await drags) / seconds
    return f"{draggers} get {each:.1f} each, and leave {student.frames / seconds:.0f} frames/s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("views", nargs="*", default=SLIDERS, help=f"of {', '.join(SLIDERS)}")
    parser.add_argument("--seconds", type=float, default=5)
    options = parser.parse_args()
    with serve() as server:
        painted = in_browser(server, options.views, options.seconds)
        keep_apart(server)
        for view, rate in painted.items():
            before = processor_seconds(server)
            redraws = asyncio.run(drag(server, view, options.seconds))
            cost = 1000 * (processor_seconds(server) - before) / redraws
            crowd = asyncio.run(in_class(server, view, 30, options.seconds))
            print(f"{view:20} {rate:.0f} redraws/s at {cost:.1f} ms each; {crowd}")


if __name__ == "__main__":
    main()
