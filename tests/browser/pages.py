"""Any page, as a visitor sees it. The benchmarks use this too."""

from playground.lessons.common.catalog import views_by_lesson
from playground.shell.navigation import HOME, entries
from tests.browser.harness import ROOT

PAGES = {"" if name == HOME else name: entry for name, entry in entries(ROOT / "pages").items()}
LESSONS = views_by_lesson(ROOT / "pages")
PICTURE = ".charts-grid[data-frame] .main-svg, canvas"
IS_THERE = """(selector) => {
  const hosts = [...document.querySelectorAll(".stMain *")].filter((each) => each.shadowRoot);
  return [document, ...hosts.map((host) => host.shadowRoot)].some((r) => r.querySelector(selector));
}"""


def wait_until_idle(page):
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()


def wait_until_finished(page):
    """Until the fits that a view has ordered are all in."""
    wait_until_idle(page)
    stop = page.get_by_test_id("stMain").get_by_role("button", name="Stop", disabled=False)
    stop.wait_for(state="detached", timeout=180_000)
    wait_until_idle(page)


def open_page(page, url, name):
    page.goto(url, wait_until="commit")
    is_pictured = name in ("", "compare", *LESSONS)
    # A locator looks ever less often, and would add up to half a second to a benchmark's time.
    page.wait_for_function(IS_THERE, arg=PICTURE if is_pictured else "h3")


def choose_view(page, view):
    page.get_by_role("radio", name=view.label, exact=True).first.click()
    page.get_by_role("heading", name=view.question).wait_for()
    page.locator(".scene .guide", has_text=view.guide[:40]).wait_for()
    wait_until_idle(page)
    skip_prediction(page)


def skip_prediction(page):
    if page.locator(".scene.asking").count():
        page.get_by_role("button", name="Skip").click()


def on_chart(page, chart, x, y):
    """The place on the screen of a point in a chart's own units."""
    plot = page.locator(".js-plotly-plot").nth(chart)
    box = plot.locator(".nsewdrag").bounding_box()
    (left, right), (bottom, top) = plot.evaluate(
        "p => [p.layout.xaxis.range, p.layout.yaxis.range]"
    )
    return {
        "x": box["x"] + box["width"] * (x - left) / (right - left),
        "y": box["y"] + box["height"] * (top - y) / (top - bottom),
    }
