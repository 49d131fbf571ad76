import json
import sys

import pytest

from tests.browser.harness import serve
from tests.browser.pages import on_chart

SAMPLER = (sys.executable, "-m", "streamlit", "run", "tests/browser/charts_app.py")
# At each display frame until the last: the frame shown, and what each chart has painted.
WATCH = """async () => {
  const grid = document.querySelector(".charts-grid"), seen = [];
  do {
    await new Promise(requestAnimationFrame);
    const paths = [...grid.children].map((c) => c.querySelector(".js-line")?.getAttribute("d"));
    seen.push([Number(grid.dataset.frame), grid.querySelectorAll("image").length, paths]);
  } while (grid.dataset.frame !== "199");
  return seen;
}"""
HAS_ARRIVED = """([x, y]) => {
  const { path } = JSON.parse(document.querySelector("[data-testid=finding]").innerText || "{}");
  return path && Math.hypot(path[0][0] - x, path[0][1] - y) < 0.1;
}"""


@pytest.fixture(scope="module")
def sampler(browser):
    with serve(command=SAMPLER) as server:
        yield server.url


def open_charts(page, sampler, names):
    page.goto(f"{sampler}/?show={names}")
    page.wait_for_selector(".charts-grid[data-frame]")


def gesture(page):
    return json.loads(page.get_by_test_id("finding").filter(has_text="path").inner_text())


def test_frames_play_in_order_and_no_chart_goes_blank(new_page, sampler):
    page = new_page(reduced_motion="reduce", color_scheme="dark")
    open_charts(page, sampler, "still-map,moving-map")
    assert page.locator(".charts-grid").get_attribute("data-frame") == "199"  # it did not move
    drawn_whole = page.locator(".js-line").first.get_attribute("d")
    moving_map = page.locator(".charts-grid image").last
    last_map = moving_map.get_attribute("href")
    page.get_by_label("Timeline").fill("5")
    page.wait_for_selector(".charts-grid[data-frame='5']")
    assert moving_map.get_attribute("href") != last_map
    page.get_by_role("button", name="Play").click()
    frames, maps, paths = zip(*page.evaluate(WATCH), strict=True)
    assert list(frames) == sorted(frames)
    assert set(maps) == {2}
    for of_one_chart in zip(*paths, strict=True):
        assert all(of_one_chart)
        assert len(set(of_one_chart)) > 5
    assert paths[-1][0] == drawn_whole
    assert moving_map.get_attribute("href") == last_map
    stroke = page.locator(".js-line").first.evaluate("line => line.style.stroke")
    assert stroke == "rgb(232, 237, 243)"  # the dark theme's text colour


def test_a_touch_arrives_in_the_axes_units_and_grabs_the_nearest_point(new_page, sampler):
    page = new_page(has_touch=True)
    open_charts(page, sampler, "still-map")
    page.touchscreen.tap(**on_chart(page, 0, 3.5, 12.5))
    assert gesture(page) == {
        "chart": 0,
        "path": [pytest.approx([3.5, 12.5], abs=0.03)],
        "grabbed": 1,
    }


def swipe(page, *places):
    touch = page.context.new_cdp_session(page)
    for kind, place in zip(["Start"] + ["Move"] * (len(places) - 1), places, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [place]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_finger_scrolls_unless_it_goes_sideways_or_holds_a_handle(new_page, sampler):
    page = new_page(has_touch=True, reduced_motion="reduce", viewport={"width": 390, "height": 500})
    open_charts(page, sampler, "still-map,lines")  # two, so that the page is long
    for path in ([(0, 11), (0, 12), (0, 13)], [(1, 10.5), (3, 10.5), (3, 13.5)]):
        swipe(page, *(on_chart(page, 0, *place) for place in path))
        page.wait_for_function(HAS_ARRIVED, arg=path[-1])
    dragged = gesture(page)
    swipe(page, *(on_chart(page, 0, 5, y) for y in (10.5, 12, 13.5)))
    page.wait_for_function("document.querySelector('.stMain').scrollTop > 0")
    assert gesture(page) == dragged


def test_a_stroke_arrives_whole_and_stops_at_the_edge(page, sampler):
    open_charts(page, sampler, "still-map,lines")
    page.mouse.move(**on_chart(page, 1, 0, 11))
    page.mouse.down()
    page.mouse.move(**on_chart(page, 1, 2, 13))
    page.mouse.move(**on_chart(page, 1, 7, 12))
    page.mouse.up()
    path = [pytest.approx(point, abs=0.05) for point in ([0, 11], [2, 13], [6, 12])]
    assert gesture(page) == {"chart": 1, "path": path, "grabbed": None}


@pytest.mark.thorough
def test_a_path_in_space_moves_and_the_view_stays_as_it_was_turned(new_page, sampler):
    page = new_page(reduced_motion="reduce")
    open_charts(page, sampler, "space")
    scene = "document.querySelector('.js-plotly-plot')._fullLayout.scene._scene"
    eye = f"Object.values({scene}.getCamera().eye)"
    at_first = page.evaluate(eye)
    canvas = page.locator(".charts-grid canvas").first
    canvas.drag_to(canvas, target_position={"x": 200, "y": 100}, steps=2, force=True)
    page.get_by_label("Timeline").fill("40")
    page.wait_for_selector(".charts-grid[data-frame='40']")
    assert page.evaluate(f"Object.values({scene}.traces).at(-1).dataPoints.length") == 41
    assert page.evaluate(eye) != pytest.approx(at_first, abs=0.1)
