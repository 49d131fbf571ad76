"""A lesson as a student and a teacher meet it: held controls, the course, slides and sharing."""

import re

import pytest
from PIL import Image

from tests.browser.barriers import assert_no_barriers
from tests.browser.pages import on_chart, open_page

expect = pytest.importorskip("playwright.sync_api").expect

WIRE = ".js-plotly-plot >> nth=0 >> .js-line >> nth=0"
LINE = ".js-plotly-plot >> nth=1 >> .js-line >> nth=0"


def button(page, name):
    return page.get_by_test_id("stMain").get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("route", ["open", pytest.param("blocked", marks=pytest.mark.thorough)])
def test_a_held_slider_and_a_held_arrow_redraw_as_a_fresh_load_would(page, server, route):
    if route == "blocked":
        page.route_web_socket("**/api/lesson", lambda socket: socket.close())
    open_page(page, f"{server.url}/neuron", "neuron")
    finding, at_first = page.get_by_test_id("finding"), page.locator(LINE).get_attribute("d")
    page.get_by_role("slider", name="Bias b").hover()
    page.mouse.down()
    page.mouse.move(1400, 400, steps=3)
    expect(finding).to_contain_text("+ 3.00 = 4.45")
    expect(page.locator(LINE)).not_to_have_attribute("d", at_first)
    expect(page.get_by_text("b = 3.00")).to_be_visible()
    page.mouse.up()

    page.mouse.move(**on_chart(page, 1, 1.5, 1))
    page.mouse.down()
    page.mouse.move(**on_chart(page, 1, -2, 1), steps=3)
    expect(finding).to_contain_text("z = −2.00 × 1.50 + 1.00 × (−0.80) + 3.00 = −0.80")
    expect(page.get_by_role("slider", name="Weight w₁")).to_have_value("-2")
    expect(page.locator(WIRE)).to_have_css("stroke", "rgb(230, 159, 0)")  # now negative
    dragged = page.locator(LINE).get_attribute("d")
    page.mouse.up()
    expect(page).to_have_url(f"{server.url}/neuron?w1=-2&b=3")
    page.reload()
    expect(page.locator(LINE)).to_have_attribute("d", dragged)


def test_next_crosses_into_the_next_lesson_which_asks_for_a_prediction_once(page, server):
    open_page(page, f"{server.url}/neuron?view=biology&threshold=3", "neuron")
    button(page, "Next").click()
    expect(page.get_by_text("Lesson 2 of 12")).to_be_visible()
    expect(button(page, "Skip")).to_be_visible()
    expect(page.get_by_test_id("finding")).to_be_hidden()
    assert_no_barriers(page)
    button(page, "No").press("Enter")
    expect(page.get_by_text("You predicted “No”. The answer is “Yes”.")).to_be_visible()
    expect(page.get_by_test_id("finding")).to_be_visible()
    button(page, "Previous").click()
    expect(page).to_have_url(f"{server.url}/neuron?view=biology&threshold=3")
    button(page, "Next").click()
    expect(page.get_by_text("do the work of the")).to_be_visible()


def test_a_lecture_is_presented_with_keys_alone(new_page, server):
    page = new_page(viewport={"width": 1920, "height": 1080}, reduced_motion="reduce")
    page.goto(f"{server.url}/syllabus")
    button(page, "Present").click()
    finding = page.get_by_test_id("finding")
    expect(finding).to_contain_text("One synapse adds")
    expect(finding).to_be_hidden()
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    page.keyboard.press("Space")
    expect(finding).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(finding).to_contain_text("The boundary")
    expect(finding).to_be_hidden()
    page.get_by_role("slider", name="Bias b").click(position={"x": 1, "y": 15})
    expect(finding).to_contain_text("+ (−3.00)")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    expect(page).to_have_url(f"{server.url}/syllabus?slide=5")
    for key in ("ArrowLeft", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    expect(finding).to_contain_text("+ (−3.00)")
    assert page.locator(".charts-grid").bounding_box()["width"] > 1800
    expect(button(page, "Next")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(page.get_by_role("heading", name="Syllabus")).to_be_visible()


@pytest.mark.thorough
def test_a_figure_downloads_and_the_embed_code_shows_the_view_alone(page, server):
    open_page(page, f"{server.url}/nonlinearity?view=parity&n=4", "nonlinearity")
    files = {}
    for kind in ("PNG", "SVG"):
        with page.expect_download() as download:
            button(page, f"Download this figure as {kind}").last.press("Enter")
        files[kind] = download.value.path()
    assert Image.open(files["PNG"]).width > 1000
    assert "parity, by counting" in files["SVG"].read_text("utf-8")

    page.get_by_role("button", name="Share").click()
    code = page.get_by_text(re.compile("^<iframe")).inner_text()
    page.set_viewport_size({"width": 800, "height": 620})
    page.route("**/course", lambda route: route.fulfill(body=code, content_type="text/html"))
    page.goto(f"{server.url}/course")
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("16 of 16 rows right")).to_be_in_viewport(ratio=1)
    expect(frame.locator(".js-plotly-plot")).to_have_count(3)
    expect(frame.get_by_role("button", name="Notes")).to_be_in_viewport(ratio=1)
    expect(frame.get_by_test_id("stHeader")).to_be_hidden()


@pytest.mark.thorough
def test_on_a_phone_the_menu_closes_after_a_choice(new_page, server):
    page = new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    page.goto(f"{server.url}/syllabus")
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="A neuron").tap()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    page.get_by_role("slider", name="Bias b").tap(position={"x": 1, "y": 15})
    expect(page.get_by_test_id("finding")).to_contain_text("+ (−3.00)")
