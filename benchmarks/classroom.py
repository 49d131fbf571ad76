"""A class of students training at once on a local server: frames a second for each."""

import argparse
import asyncio
import json
from statistics import median
from time import perf_counter

from websockets.asyncio.client import connect

from playground.live.wire import Json, unpack
from tests.browser.harness import serve

FRAMES_PER_REQUEST = 8


async def student(url: str, seconds: float, patch: Json, start: asyncio.Barrier) -> Json:
    """Asks for frames as a page does: enough for 60 a second, and no more."""
    async with connect(url, max_size=None, proxy=None) as socket:

        async def ask(command: Json, **request: object) -> bytes:
            await socket.send(json.dumps({"command": command, **request}))
            return bytes(await socket.recv(decode=False))

        session = unpack(await ask({"kind": "hello"}))["session"]
        await ask({"kind": "configure", "patch": patch, "label": ""}, session=session)
        play = {"kind": "play", "frames": FRAMES_PER_REQUEST, "steps_per_frame": 1}
        await start.wait()
        started, frames, size, waits = perf_counter(), 0, 0, []
        while (asked := perf_counter()) < started + seconds:
            reply = await ask(play | {"stop_when_converged": False}, session=session)
            waits.append(perf_counter() - asked)
            frames, size = frames + reply.count(b'"epoch":'), size + len(reply)
            await asyncio.sleep(started + frames / 60 - perf_counter())
        return {"rate": frames / (perf_counter() - started), "size": size / frames, "waits": waits}


async def classroom(url: str, students: int, heavy: int, seconds: float) -> None:
    start = asyncio.Barrier(students + heavy)
    patches: list[Json] = [{"seed": seed} for seed in range(students)]
    patches += [{"training": {"optimizer": "newton"}}] * heavy
    results = await asyncio.gather(*(student(url, seconds, patch, start) for patch in patches))
    rates = [result["rate"] for result in results[:students]]
    waits = [wait for result in results[:students] for wait in result["waits"]]
    print(
        f"{students} students and {heavy} on Newton: median {median(rates):.1f} frames/s, slowest "
        f"{min(rates):.1f}; median reply {1000 * median(waits):.0f} ms; "
        f"{results[0]['size'] / 1000:.1f} kB a frame"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--newton", type=int, default=0, help="more students, on Newton's method")
    parser.add_argument("--seconds", type=float, default=10)
    options = parser.parse_args()
    with serve() as server:
        url = f"ws://127.0.0.1:{server.port}/api/stage"
        asyncio.run(classroom(url, options.students, options.newton, options.seconds))


if __name__ == "__main__":
    main()
