"""Every page opens by deep link on a cold server, and every view keeps its controls in the link."""

import os

import pytest

from tests.browser.barriers import assert_no_barriers
from tests.browser.harness import serve
from tests.browser.pages import (
    IS_THERE,
    LESSONS,
    PAGES,
    choose_view,
    open_page,
    skip_prediction,
    wait_until_idle,
)

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def cold(browser):
    """No test visits a page twice, or the first page before a deep link."""
    with serve(base="nn") as server:
        yield server


@pytest.fixture
def watched(new_page, watch):
    return watch(new_page(reduced_motion="reduce"))


def assert_sound(page):
    wait_until_idle(page)
    assert not page.get_by_test_id("stException").all_inner_texts()
    assert not page.locator(".katex-error, .st-key-address [role=alert]").all_inner_texts()


def step_the_film(page):
    """It must have waited to be asked. Another frame is drawn another way than the first."""
    if page.get_by_label("Timeline").is_visible():
        assert page.locator(".charts-playback button").inner_text() == "Play"
        page.get_by_label("Timeline").fill("1")
        page.wait_for_function(IS_THERE, arg=".charts-grid[data-frame='1']")


def usual_or_thorough(name):
    """All lessons share one frame, and tests/lessons draws each of their views."""
    is_usual = name not in LESSONS or name in ("neuron", "optimizers", "barron")
    return pytest.param(name, marks=() if is_usual else pytest.mark.thorough)


@pytest.mark.parametrize("name", list(map(usual_or_thorough, reversed(PAGES))))
def test_a_deep_link_opens_the_page_and_its_views(watched, cold, name):
    open_page(watched, f"{cold.url}/{name}", name)
    assert_sound(watched)
    if name in (*LESSONS, "syllabus", "exercises"):
        assert_no_barriers(watched)
    if name not in LESSONS:
        return
    skip_prediction(watched)
    step_the_film(watched)
    if not os.environ.get("THOROUGH"):
        return
    for view in list(LESSONS[name].values())[1:]:
        choose_view(watched, view)
        assert_sound(watched)
        step_the_film(watched)
    expect(watched).to_have_url(f"{cold.url}/{name}?view={list(LESSONS[name])[-1]}")


def test_controls_survive_in_the_link_and_the_case_opens_in_the_playground(new_page, server):
    first, second = new_page(), new_page()
    open_page(first, f"{server.url}/neuron", "neuron")
    slider = first.get_by_role("slider").first
    slider.press("ArrowLeft")
    first.wait_for_url("**/neuron?*")
    open_page(second, first.url, "neuron")
    assert second.get_by_role("slider").first.aria_snapshot() == slider.aria_snapshot()
    second.get_by_role("link", name="in the playground").click()
    expect(second.get_by_test_id("stage")).to_contain_text("2–1–1, 5 parameters")
    second.go_back()
    expect(second).to_have_url(first.url)


def test_a_mistyped_lesson_link_says_what_it_left_out(page, server):
    open_page(page, f"{server.url}/neuron?view=**x**&colour=red", "neuron")
    expect(page.get_by_role("alert")).to_contain_text("not '**x**'. This page has no setting")


def test_the_notice_about_a_link_outlasts_the_results_that_arrive(page, server):
    page.goto(f"{server.url}/barron?seeds=11&dimensions=1&max-h=16&points=256")
    expect(page.get_by_text("6 of 6 done")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("seeds must be a whole number from 1 to 10")


@pytest.mark.thorough
def test_the_syllabus_links_to_views_under_the_base_path(page, cold):
    open_page(page, f"{cold.url}/syllabus?lecture=B", "syllabus")
    row = page.get_by_role("row", name="AdaGrad").first
    page.context.grant_permissions(["clipboard-read"])
    row.get_by_role("button", name="Copy link").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == row.get_by_role("link").get_attribute("href")
    assert copied.startswith(f"{cold.url}/optimizers?view=")
    page.goto(copied)
    expect(page.locator(".charts-legend")).to_contain_text("AdaGrad")
    page.locator(".charts-grid .main-svg").first.wait_for()
    plotly = page.locator("script[src$='plotly.min.js']").get_attribute("src")
    assert "immutable" in page.request.get(plotly).headers["cache-control"]
