"""For each page and view: the time to its first picture, and to answer a control.

The server is new, so it has computed only what a view shares with an earlier one. The browser has
cached the scripts of one lesson, as after a student's first page. It asks for reduced motion, so
that a chart changes only in answer to the control. For long work, the time is to its first picture
or its first sign of progress.
"""

import argparse
from statistics import median
from time import perf_counter

from playwright.sync_api import Locator, Page

from tests.browser.harness import chromium, serve
from tests.browser.pages import LESSONS, PAGES, open_page, wait_until_finished

PICTURE_SECONDS, ANSWER_SECONDS = 2, 0.3
# By the page's own clock: from the press until the changed charts are drawn, or dimmed as busy.
WATCH = """() => {
  const main = document.querySelector(".stMain");
  window.answer = new Promise((resolve) => {
    let pressed, hasChanged;
    const start = ({ timeStamp }) => { pressed ??= timeStamp; setTimeout(resolve, 10_000, null); };
    for (const kind of ["keydown", "pointerup"]) addEventListener(kind, start, true);
    const end = () => requestAnimationFrame(() => resolve((performance.now() - pressed) / 1000));
    new MutationObserver((records) => {
      for (const { target, attributeName } of pressed ? records : []) {
        hasChanged ||= target.closest?.(".charts-grid > *");
        if (hasChanged && attributeName === "data-frame") end();
        if (target.matches?.(".charts-grid[aria-busy=true]")) end();
      }
    }).observe(main, { attributes: true, childList: true, subtree: true });
  });
}"""


def seconds_to_answer(page: Page) -> float:
    """Moves the view's first slider, or else its first choice, number or switch."""
    wait_until_finished(page)
    page.wait_for_timeout(500)
    sliders = page.locator(".controls").get_by_role("slider")
    choices = page.locator(".controls").get_by_role("radio", checked=False)
    raising = page.get_by_role("button", name="Increase")
    page.evaluate(WATCH)
    if sliders.count():
        sliders.first.press("ArrowRight" if is_at_left_end(sliders.first) else "ArrowLeft")
    elif choices.count():
        choices.first.click()
    elif raising.count():
        raising.first.click()
    else:
        page.get_by_role("switch").first.click()
    seconds: float | None = page.evaluate("answer")
    if seconds is None:
        raise TimeoutError(f"No chart changed at {page.url}.")
    wait_until_finished(page)  # so that its work is not counted against the next view
    return seconds


def is_at_left_end(slider: Locator) -> bool:
    return slider.input_value() == slider.get_attribute("min")


def summary(what: str, seconds: list[float], goal: float) -> None:
    if seconds:
        within = sum(each <= goal for each in seconds)
        print(
            f"{what}: median {median(seconds):.2f} s, at most {max(seconds):.2f} s, "
            f"{within} of {len(seconds)} within {goal} s"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PAGES, default=PAGES, metavar="PAGE")
    names = parser.parse_args().only
    pictures, answers = [], []
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
        open_page(page, f"{server.url}/neuron?w1=1", "neuron")
        print(f"{'':38}picture  control")
        for name in names:
            for view in LESSONS.get(name, [None]):
                address = f"{name}?view={view}" if view else name
                page.goto("about:blank")  # leaving the last page is no part of this one's time
                started = perf_counter()
                open_page(page, f"{server.url}/{address}", name)
                pictures.append(perf_counter() - started)
                answers += [seconds_to_answer(page)] if view else []
                answer = f"{1000 * answers[-1]:6.0f} ms" if view else ""
                print(f"/{address:37}{pictures[-1]:5.2f} s{answer}", flush=True)
    summary("first picture", pictures, PICTURE_SECONDS)
    summary("answer to a control", answers, ANSWER_SECONDS)


if __name__ == "__main__":
    main()
