from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg

from playground.lessons.barron.maths.tables import medians_csv
from playground.lessons.barron.views import VIEWS
from tests.browser.pages import wait_until_idle
from tests.lessons.barron.helpers import measured

expect = pytest.importorskip("playwright.sync_api").expect

SMALL = "dimensions=1,5&max-h=16&points=512&seeds=1&bases=polynomial"
# Counts the refreshes of the screen at which the first chart is gone, dimmed or without a curve.
COUNT_BLANKS = """() => {
  const chart = document.querySelector(".js-plotly-plot");
  window.blanks = 0;
  (function look() {
    const isShown = chart.isConnected && chart.closest(".charts-grid").ariaBusy !== "true";
    window.blanks += !(isShown && chart.querySelector(".point"));
    requestAnimationFrame(look);
  })();
}"""


def choose(page, label):
    page.get_by_role("radio", name=label, exact=True).click()


def test_a_link_is_measured_and_its_csv_is_the_commands(page, server):
    page.goto(f"{server.url}/barron?{SMALL}")
    expect(page.get_by_text("The network wins")).to_be_visible(timeout=60_000)
    expect(page.locator(".charts-grid .point")).to_have_count(2 * 5)
    expect(page.get_by_text("4 of 4 done")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    results = measured(dimensions=(1, 5), h=16, points=512, methods=("network", "polynomial"))
    assert Path(download.value.path()).read_text() == medians_csv(results)

    choose(page, "Error against p")
    page.get_by_role("button", name="Skip").click()
    expect(page.get_by_text("Error at h = 16", exact=True)).to_be_visible()
    choose(page, "4")
    page.wait_for_url("**at=4*")
    assert parse_qs(urlsplit(page.url).query) == parse_qs(f"{SMALL}&view=inputs&at=4")


@pytest.mark.thorough
def test_curves_arrive_without_blinking_and_can_be_stopped(page, server):
    page.goto(f"{server.url}/barron?seeds=10&seed=100")
    expect(page.locator(".charts-grid .point").first).to_be_attached(timeout=60_000)
    page.evaluate(COUNT_BLANKS)
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("The conclusions follow")).to_be_visible()
    resume, progress = page.get_by_role("button", name="Resume"), page.get_by_text("of 100 done")
    expect(resume).to_be_visible()
    stopped_at = progress.inner_text()
    resume.click()
    expect(progress).not_to_have_text(stopped_at)
    page.get_by_role("button", name="Stop").click()
    expect(resume).to_be_visible()
    assert page.evaluate("blanks") == 0


@pytest.mark.thorough
def test_a_poll_right_behind_a_change_does_not_blink(page, server):
    fragments = []

    def add_polls(socket):
        to_server = socket.connect_to_server()

        def pass_on(sent):
            to_server.send(sent)
            message = BackMsg.FromString(sent)
            if message.rerun_script.fragment_id:
                fragments.append(message.rerun_script.fragment_id)
            elif fragments and message.HasField("rerun_script"):
                message.rerun_script.fragment_id = fragments[-1]
                to_server.send(message.SerializeToString())

        socket.on_message(pass_on)

    page.route_web_socket("**/_stcore/stream", add_polls)
    page.goto(f"{server.url}/barron?seeds=10&seed=200")
    expect(page.locator(".charts-grid .point").first).to_be_attached(timeout=60_000)
    page.evaluate(COUNT_BLANKS)
    page.get_by_role("button", name="More").click()
    for _ in range(3):
        for is_on in (True, False):
            page.get_by_role("switch", name="Training error too").click()
            page.wait_for_url(lambda url, is_on=is_on: ("training=on" in url) == is_on)
    assert fragments
    assert page.evaluate("blanks") == 0


@pytest.mark.thorough
def test_a_refusal_leaves_the_other_views_working(page, server):
    page.goto(f"{server.url}/barron?max-h=64&seeds=10&view=inputs")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 120")
    choose(page, "The arithmetic")
    expect(page.locator(".key-numbers dd")).to_have_text(["0.048", "0.54", "4,084,101"])
    page.get_by_label("Inputs p").fill("2")
    expect(page.get_by_text("the exponents agree")).to_be_visible()
    choose(page, "The bound")
    expect(page.get_by_text("times as high")).to_be_visible(timeout=60_000)
    expect(page.locator(".charts-grid")).to_have_attribute("aria-busy", "false")
    choose(page, "See the fits")
    expect(page.locator(".js-plotly-plot")).to_have_count(8, timeout=60_000)


@pytest.mark.thorough
def test_a_claim_fits_a_phone(new_page, server):
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto(f"{server.url}/barron?view=practice&claim=more-units")
    expect(page.get_by_text("it has risen to")).to_be_visible(timeout=60_000)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_of_the_updates_that_wait_for_the_charts_code_the_last_is_shown(page, server):
    held = []
    page.route("**/component/*/main.js", lambda route: held.append(route))
    page.goto(f"{server.url}/barron?{SMALL}")
    for name in ("arithmetic", "fits", "bound", "arithmetic"):
        choose(page, VIEWS[name].label)
        expect(page.get_by_role("heading", name=VIEWS[name].question)).to_be_visible()
    wait_until_idle(page)
    held.pop().continue_()
    expect(page.get_by_test_id("finding")).to_contain_text("The exponents are")
