"""Each view into the network on the default run: the server's time, and painted frames a second.

For a class in mixed views, run `python -m benchmarks.classroom views`.
"""

import json
from time import process_time
from typing import get_args

from threadpoolctl import threadpool_limits

from benchmarks.frames import SECONDS, WATCH
from playground.files.links.views import View
from playground.live.common.wire import unpack
from playground.live.server.connection import Connection
from playground.live.server.hub import Hub
from tests.browser.harness import chromium, serve
from tests.browser.stage import Stage

VIEWS = get_args(View.model_fields["view"].annotation)
REQUESTS, FRAMES = 100, 10


def server_cost(view: str) -> tuple[float, float]:
    """Processor seconds and bytes for a frame, with its training step and its packing."""
    connection = Connection(Hub(), "stage")
    session = unpack(connection.reply(json.dumps({"command": {"kind": "hello"}})))["session"]
    connection.reply(json.dumps({"session": session, "command": {"kind": "restore"}}))
    play = {"kind": "play", "frames": FRAMES, "steps_per_frame": 1, "stop_when_converged": False}
    request = json.dumps({"session": session, "view": {"view": view}, "command": play})
    started = process_time()
    replies = [connection.reply(request) for _ in range(REQUESTS)]
    seconds = process_time() - started
    frames = sum(len(unpack(reply)["frames"]) for reply in replies)
    return seconds / frames, sum(map(len, replies)) / frames


def main() -> None:
    with threadpool_limits(1):
        costs = {view: server_cost(view) for view in VIEWS}
    with serve() as server, chromium() as browser:
        for view, (seconds, size) in costs.items():
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            stage = Stage(page, f"{server.url}/?view={view}")
            stage.never_stop()
            stage.press("Train")
            page.wait_for_timeout(1000)
            rate = stage.root.evaluate(WATCH, [SECONDS, False])
            page.close()
            print(
                f"{view:10} {1000 * seconds:.2f} ms a frame, {seconds / costs['weights'][0]:.1f} "
                f"times that of the weights; {size / 1000:.1f} KB; {rate:.1f} painted frames/s"
            )


if __name__ == "__main__":
    main()
