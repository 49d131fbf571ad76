"""Painted frames a second, blank frames and the time to pause, in a real browser."""

from time import perf_counter

from playwright.sync_api import Page

from tests.browser.harness import chromium, serve
from tests.browser.stage import Stage

SECONDS = 5

# Runs after each refresh of the screen. Reading pixels back is slow, so it has a pass of its own.
WATCH = """async (root, [seconds, readPixels]) => {
  const sample = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const isBlank = (canvas) => {
    sample.clearRect(0, 0, 1, 1);
    sample.imageSmoothingQuality = "high";
    sample.drawImage(canvas, 0, 0, 1, 1);
    return sample.getImageData(0, 0, 1, 1).data[3] === 0;
  };
  const canvases = () => [...root.querySelectorAll(":is(.plane, .diagram, .curve) canvas")];
  const step = () => root.dataset.step ?? root.dataset.steps;
  let [painted, blank, shown] = [0, 0, step()];
  const started = performance.now();
  while (performance.now() - started < 1000 * seconds) {
    await new Promise(requestAnimationFrame);
    painted += step() !== shown;
    shown = step();
    if (readPixels) blank += canvases().length < 3 || canvases().some(isBlank);
  }
  return readPixels ? blank : painted / ((performance.now() - started) / 1000);
}"""

# From the click until the last change of step has been painted, and until the sharp picture is.
PAUSE = """async (root) => {
  const refresh = () => new Promise(requestAnimationFrame);
  let [shown, moved, sharp] = [root.dataset.step, 0, null];
  const started = performance.now();
  root.querySelector(".train").click();
  await refresh();
  moved = performance.now() - started;
  while (performance.now() - started < 1500) {
    if (root.dataset.step !== shown)
      [shown, moved] = [root.dataset.step, performance.now() - started];
    if (root.getAttribute("aria-busy") === "false") sharp ??= performance.now() - started;
    await refresh();
  }
  return [moved, sharp];
}"""

FAR_AWAY = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 150); };"""


def measure_digits(page: Page, url: str) -> None:
    """The preset at the default speed: its frames, and when it reaches 97% held out."""
    stage = Stage(page, f"{url}/?preset=digits")
    stage.never_stop()
    stage.press("Train")
    started = perf_counter()
    rate = stage.root.evaluate(WATCH, [2, False])
    page.wait_for_function(
        "root => parseFloat(root.querySelector('.held-out .fit b').textContent) >= 97",
        arg=stage.root.element_handle(),
    )
    seconds = perf_counter() - started
    rate = min(rate, stage.root.evaluate(WATCH, [SECONDS, False]))
    print(f"{'digits':28} {rate:4.1f} frames/s; 97% held out after {seconds:.1f} s")
    page.close()


def measure(name: str, page: Page, url: str, units: tuple[int, ...] = (), speed: int = 4) -> None:
    stage = Stage(page, url)
    for _ in units[2:]:
        stage.press("Add tanh layer")
    for number, count in enumerate(units, start=1):
        stage.enter(f"Units in layer {number}", count)
    stage.never_stop()
    stage.slide("Speed", speed)
    stage.press("Train")
    page.wait_for_timeout(1000)
    rate = stage.root.evaluate(WATCH, [SECONDS, False])
    blank = stage.root.evaluate(WATCH, [2, True])
    still, sharp = stage.root.evaluate(PAUSE)
    print(
        f"{name:28} {rate:4.1f} frames/s, {blank} blank; "
        f"still after {still:3.0f} ms, sharp after {sharp:3.0f} ms; {stage.step:,} steps"
    )
    page.close()


def measure_compare(page: Page, url: str) -> None:
    page.goto(f"{url}/compare?steps=2000")
    page.get_by_role("button", name="Train", exact=True).click()
    page.wait_for_timeout(1000)
    rate = page.get_by_test_id("compare").evaluate(WATCH, [SECONDS, False])
    print(f"{'Compare, five variants':28} {rate:4.1f} frames/s")
    page.close()


def main() -> None:
    with serve() as server, chromium() as browser:

        def new_page() -> Page:
            return browser.new_page(viewport={"width": 1440, "height": 900})

        measure("2-8-8-1", new_page(), server.url)
        measure("2-8-8-1, flat out", new_page(), server.url, speed=9)
        blocked = new_page()
        Stage.block_route(blocked)
        measure("2-8-8-1, fragment fallback", blocked, server.url)
        far = new_page()
        far.add_init_script(FAR_AWAY)
        measure("2-8-8-1, 150 ms round trip", far, server.url)
        measure("2-32-32-1", new_page(), server.url, (32, 32))
        measure("2-128-128-1", new_page(), server.url, (128, 128))
        measure("8 layers of 128", new_page(), server.url, (128,) * 8)
        measure_digits(new_page(), server.url)
        measure_compare(new_page(), server.url)


if __name__ == "__main__":
    main()
