"""Presses and drags on the lessons' diagrams, planes and truth tables."""

import re

import pytest

from tests.browser.pages import on_chart

expect = pytest.importorskip("playwright.sync_api").expect


def press(page, target):
    target.wait_for()
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_press_moves_the_neurons_input(page, server):
    page.goto(f"{server.url}/neuron")
    page.wait_for_selector(".charts-grid[data-frame]")
    page.mouse.click(**on_chart(page, 1, -2, -1))
    expect(page).to_have_url(re.compile(r"x1=-2&x2=-1$"))
    expect(page.get_by_text("+ (−0.50) = −4.50")).to_be_visible()


@pytest.mark.thorough
def test_a_press_flips_a_row_of_the_truth_table(page, server):
    page.goto(f"{server.url}/nonlinearity?view=boolean")
    press(page, page.locator("[data-pointer=stroke] .annotation", has_text="110"))
    expect(page.get_by_text("With 5 hidden units")).to_be_visible()
    diagram = page.locator(".js-plotly-plot").nth(1).locator(".scatterlayer text")
    expect(diagram).to_have_text(["x₁", "x₂", "x₃", "y"])
    page.get_by_role("button", name="Majority").click()
    expect(page).to_have_url(re.compile(r"true3=3,5,6,7$"))


def test_a_press_picks_a_point_and_then_a_weight(page, server):
    page.goto(f"{server.url}/backprop")
    press(page, page.locator("[data-pointer=point] .scatterlayer .point").first)
    expect(page).to_have_url(re.compile(r"point=1$"))
    page.get_by_text("Chain rule").click()
    expect(page.get_by_text("Press a weight")).to_be_visible()
    press(page, page.locator("[data-pointer=point] .annotation", has_text=re.compile(r"^\+0.8")))
    expect(page).to_have_url(re.compile(r"point=1&weight=1-1-0$"))
