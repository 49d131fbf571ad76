"""Drawing a function, and moving a code, a shape and a symbol, in the lessons."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def place(page, across, down):
    """On the screen, from shares of the chart that takes the pointer."""
    area = page.locator("[data-pointer=point] .nsewdrag, [data-pointer=stroke] .nsewdrag")
    area.wait_for()
    box = area.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_a_stroke_becomes_the_target(page, server):
    page.goto(f"{server.url}/universal?view=built")
    page.mouse.move(*place(page, 0.002, 0.01))
    page.mouse.down()
    page.mouse.move(*place(page, 0.998, 0.01), steps=5)
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"target=drawn&heights=(1,){40}1$"))
    page.get_by_role("button", name="Reshape").click()
    page.get_by_role("button", name="Lower the target").click()
    expect(page).to_have_url(re.compile(r",0.82,0.8,0.82,"))


def test_a_press_picks_a_code(page, server):
    page.goto(f"{server.url}/depth?view=manifold")
    page.mouse.click(*place(page, 0.25, 0.25))
    expect(page).to_have_url(re.compile(r"c1=-0\.[56]\d?&c2=0\.[56]\d?$"))


@pytest.mark.thorough
def test_presses_move_a_shape_and_set_a_symbol(page, server):
    page.goto(f"{server.url}/beyond-dense")
    page.mouse.click(*place(page, 0.02, 0.98))
    expect(page).to_have_url(re.compile(r"across=-3&up=-3$"))
    page.get_by_text("Unrolled").click()
    expect(page.get_by_text("the network says yes")).to_be_visible()
    expect(page.get_by_text("input −1")).to_be_visible()
    page.mouse.click(*place(page, 0.04, 0.95))
    expect(page.get_by_text("the network says no")).to_be_visible()
