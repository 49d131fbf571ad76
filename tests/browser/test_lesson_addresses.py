"""A lesson's views stay as they were left, and its links open what they say."""

import re
from urllib.parse import urljoin

import pytest

from playground.experiment.spec import Experiment
from playground.files.links import read_link
from tests.browser.pages import wait_until_idle
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect


def choose(page, view):
    page.get_by_role("radio", name=view, exact=True).first.click()


def playground_link(page):
    return page.get_by_test_id("stPageLink-NavLink")


def go_to(page, group, title):
    page.get_by_role("button", name=group).click()
    page.get_by_role("menuitem", name=title).click()


@pytest.mark.thorough
def test_a_drawn_curve_outlasts_other_views_back_a_restart_and_a_reload(page, own_server):
    page.goto(f"{own_server.url}/universal?view=built")
    chart = page.locator("[data-pointer=stroke] .nsewdrag").first
    chart.hover(position={"x": 50, "y": 50})
    page.mouse.down()
    chart.hover(position={"x": 200, "y": 120})
    page.mouse.up()
    expect(page).to_have_url(re.compile("heights="))
    with_the_curve = page.url

    def assert_kept_after(action):
        choose(page, "Two units")
        expect(page).to_have_url(f"{own_server.url}/universal")
        action()
        expect(page.get_by_role("heading", name="How do two S-curves")).to_be_visible()
        page.wait_for_timeout(300)
        wait_until_idle(page)
        choose(page, "Built by hand")
        expect(page).to_have_url(with_the_curve)

    def visit_the_playground():
        playground_link(page).click()
        Stage(page)
        page.go_back()

    def restart():
        own_server.restart()
        page.locator('[data-test-connection-state="CONNECTED"]').wait_for()

    for action in (visit_the_playground, page.reload, restart):
        assert_kept_after(action)


def test_back_and_forward_show_each_lesson_as_it_was_left(page, server):
    page.goto(f"{server.url}/neuron")
    bias = page.get_by_role("slider", name="Bias b")
    bias.wait_for()
    page.wait_for_function("history.state?.origin")
    go_to(page, "How networks learn", "Back-propagation")
    page.get_by_role("slider", name="Data point").wait_for()
    go_to(page, "What networks represent", re.compile("neuron", re.IGNORECASE))
    bias.press("ArrowRight")
    expect(page).to_have_url(f"{server.url}/neuron?b=-0.4")
    for move, shown in ((page.go_back, "−0.50"), (page.go_forward, "−0.40")):
        move()
        page.get_by_role("slider", name="Data point").wait_for()
        move()
        expect(page.get_by_text(f"+ ({shown}) =")).to_be_visible()


@pytest.mark.parametrize("way", ["link", "Playground", "Compare"])
def test_on_a_slow_line_the_old_page_leaves_the_new_address_alone(page, server, way):
    Stage.delay_messages(page, 20)
    page.goto(f"{server.url}/backprop?stage=update&rate=0.3")
    wanted = read_link(playground_link(page).get_attribute("href")).experiment
    wait_until_idle(page)
    if way == "link":
        playground_link(page).click()
        assert Experiment(**Stage(page).model()["experiment"]) == wanted
    else:
        page.get_by_role("link", name=way, exact=True).click()
        page.locator('.stage[aria-busy="false"]').wait_for()
        assert "rate=0.3" not in page.url
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_playground_link_opens_the_playground_in_a_new_tab(page, server):
    page.goto(f"{server.url}/backprop")
    href = playground_link(page).get_attribute("href")
    stage = Stage(page.context.new_page(), urljoin(page.url, href))
    assert Experiment(**stage.model()["experiment"]) == read_link(href).experiment
