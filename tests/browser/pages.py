"""Any page, as a visitor sees it. The benchmarks use this too."""

from playground.ui.lessons.catalog import views_by_lesson
from playground.ui.navigation import HOME, entries
from tests.browser.harness import ROOT

PAGES = {"" if name == HOME else name: entry for name, entry in entries(ROOT / "pages").items()}
LESSONS = views_by_lesson(ROOT / "pages")
PICTURE = ".charts-grid .main-svg, canvas"


def wait_until_idle(page):
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for()


def open_page(page, url, name):
    page.goto(url)
    is_pictured = name in ("", "compare", *LESSONS)
    page.locator(PICTURE if is_pictured else "h3").first.wait_for()


def choose_view(page, view):
    page.get_by_role("radio", name=view.label, exact=True).first.click()
    page.get_by_role("heading", name=view.question).wait_for()
    page.get_by_role("link", name=view.way_on).wait_for()
    wait_until_idle(page)
