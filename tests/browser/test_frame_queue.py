"""The page's frame clock, on a time of the test's own."""

from pathlib import Path

import pytest

import playground

MODULE = Path(playground.__file__).parent / "live/web/client/frame-queue.js"

# Two seconds of screen refreshes. In the stall, the server does not answer.
FRAMES_MADE_UP = """async ([source, stall, isClicked]) => {
  const { FrameQueue } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let [now, madeUp] = [5000, 0];
  performance.now = () => now;
  const frameQueue = new FrameQueue();
  frameQueue.start();
  for (let refresh = 0; refresh < 120; refresh++, now += 1000 / 60) {
    if (isClicked && refresh === 30) frameQueue.clear();
    const order = frameQueue.nextRequest(60, { kind: "socket" });
    if (order && !(refresh >= stall[0] && refresh < stall[1])) {
      frameQueue.add(Array(order.frames).fill({ span: 2 }), order, 20);
      madeUp += Math.min(order.missed, order.frames);
    }
    frameQueue.take(now);
  }
  return madeUp;
}"""

# Two seconds at one step a second, with a click at every tenth refresh.
FRAMES_SHOWN = """async (source) => {
  const { FrameQueue } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let [now, shown] = [5000, 0];
  performance.now = () => now;
  const frameQueue = Object.assign(new FrameQueue(), { speed: 1 });
  frameQueue.start();
  for (let refresh = 0; refresh < 119; refresh++, now += 1000 / 60) {
    if (refresh % 10 === 5) frameQueue.clear();
    const order = frameQueue.nextRequest(60, { kind: "socket" });
    if (order) frameQueue.add(Array(order.frames).fill({}), order, 20);
    if (frameQueue.take(now)) shown++;
  }
  return shown;
}"""


def test_clicks_do_not_hurry_a_slow_run(page):
    assert page.evaluate(FRAMES_SHOWN, MODULE.read_text()) == 2


@pytest.mark.parametrize(
    ("stall", "is_clicked", "missed"),
    [
        pytest.param((0, 0), False, 0, id="no wait"),
        pytest.param((30, 40), False, 0, id="a wait that the reserve covers"),
        pytest.param((0, 20), False, 20, id="a wait at the start"),
        pytest.param((30, 45), True, 15, id="a wait after a click"),
    ],
)
def test_the_frames_lost_to_a_wait_are_asked_for_once(page, stall, is_clicked, missed):
    made_up = page.evaluate(FRAMES_MADE_UP, [MODULE.read_text(), stall, is_clicked])
    assert max(missed - 2, 0) <= made_up <= missed  # a frame may be one refresh late for free
