"""For each page and view: seconds to the first picture, and to answer a control.

The server is cold for the view: nothing of it is cached. The browser holds only the scripts that
all pages share, as it does after a student's first page.
"""

from time import perf_counter

from playwright.sync_api import Page

from tests.browser.harness import chromium, serve
from tests.browser.pages import LESSONS, PAGES, open_page, wait_until_idle

# From a key press or a click until the charts have changed, by the page's own clock.
WATCH = """() => {
  window.answer = new Promise((resolve) => {
    let pressed;
    const start = () => { pressed = performance.now(); setTimeout(resolve, 4000, null); };
    for (const kind of ["keyup", "pointerup"]) addEventListener(kind, start, { once: true });
    new MutationObserver(() => pressed && resolve(performance.now() - pressed)).observe(
      document.querySelector(".charts-grid"), { attributes: true, childList: true, subtree: true });
  });
}"""


def answer_time(page: Page) -> str:
    """Moves the view's first slider, or else takes another of its first choices."""
    wait_until_idle(page)
    for pause in page.get_by_role("button", name="Pause").all():
        pause.click()
    page.wait_for_timeout(700)
    sliders = page.get_by_test_id("stSlider").get_by_role("slider")
    choices = page.locator('[role=radio][aria-checked="false"]:not(.st-key-lesson *)')
    page.evaluate(WATCH)
    if sliders.count():
        slider = sliders.first
        slider.press(
            "ArrowRight" if slider.input_value() == slider.get_attribute("min") else "ArrowLeft"
        )
    elif choices.count():
        choices.first.click()
    else:
        return "no control"
    milliseconds = page.evaluate("answer")
    return f"{milliseconds:4.0f} ms" if milliseconds else "no change"


def main() -> None:
    with serve() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        open_page(page, f"{server.url}/{next(iter(LESSONS))}", next(iter(LESSONS)))
        for name in PAGES:
            for view in LESSONS.get(name, [None]):
                address = f"{name}?view={view}" if view else name
                started = perf_counter()
                open_page(page, f"{server.url}/{address}", name)
                seconds = perf_counter() - started
                print(f"/{address:36} {seconds:4.1f} s   {answer_time(page) if view else ''}")


if __name__ == "__main__":
    main()
