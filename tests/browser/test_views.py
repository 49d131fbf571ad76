"""Looking inside the network, and setting its weights by hand."""

import numpy as np
import pytest

from tests.browser.barriers import assert_no_barriers
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect

VIEWS = ("Gradients", "One point", "Hidden space", "Loss surface")


def pixels(element):
    return element.evaluate("element => element.querySelector('canvas').toDataURL()")


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_each_view_opens_by_keyboard_follows_the_timeline_and_stays_in_the_link(page, server):
    page.emulate_media(reduced_motion="reduce")
    stage = Stage(page, f"{server.url}/?step=64")
    stage.wait_for_step(64)
    shown = stage.root.locator(".diagram, .picture").filter(visible=True)
    for view in VIEWS:
        stage.button(view).press("Enter")
        stage.slide("Timeline", 64)
        late = pixels(shown)
        stage.slide("Timeline", 10)
        assert pixels(shown) != late
    expect(stage.root.get_by_text("% of the path's variance")).to_be_visible()
    shown.press("ArrowLeft")
    expect(stage.root).to_have_attribute("data-step", "9")
    stage.wait_for_address("view=surface")
    stage.reload()
    expect(stage.button("Loss surface")).to_have_attribute("aria-pressed", "true")
    assert (stage.step, stage.end) == (9, 64)


@pytest.mark.thorough
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_barriers_in_any_view(new_page, server, theme):
    page = new_page(color_scheme=theme, viewport={"width": 1024, "height": 720})
    stage = Stage(page, f"{server.url}/?layers=4tanh-skip,4tanh")
    stage.train_past(20)
    stage.press("Unit 1 of layer 1")
    for view in VIEWS:
        stage.press(view)
        assert_no_barriers(page)


@pytest.mark.thorough
def test_a_click_on_the_path_rewinds_there(page, server):
    stage = Stage(page, f"{server.url}/?step=200&view=surface")
    expect(stage.root.get_by_text("meets the path at step 200")).to_be_visible()
    picture = stage.root.locator(".picture").filter(visible=True)
    box = picture.bounding_box()
    for share in np.arange(0.05, 1, 0.05):  # the path runs from left to right
        picture.click(position={"x": 0.4 * box["width"], "y": share * box["height"]})
        stage.settle()
    assert 0 < stage.step < stage.end == 200


def test_a_unit_shows_over_the_data_and_a_dragged_weight_moves_the_boundary(page, server):
    stage = Stage(page, f"{server.url}/?data=moons&layers=none")
    plane, before = stage.root.locator(".plane"), stage.model()["layers"][0]
    boundary = pixels(plane)
    for show in (
        stage.button("Input x₂").hover,
        lambda: stage.button("Input x₁").press("ArrowDown"),
    ):
        show()
        assert pixels(plane) != boundary
        stage.button("Weights").click()
        stage.settle()
        assert pixels(plane) == boundary

    start, end = (middle(stage.button(name)) for name in ("Input x₁", "Output unit"))
    x, y = np.mean([start, end], axis=0)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 100, steps=5)
    stage.settle()
    assert pixels(plane) != boundary  # while it is held
    page.mouse.up()
    assert stage.model()["layers"][0]["weights"][0][0] == pytest.approx(
        before["weights"][0][0] + 2, abs=0.01
    )
    stage.press("Undo")
    assert stage.model()["layers"][0] == before


@pytest.mark.thorough
def test_the_chain_rule_on_the_screen_multiplies_out(page, server):
    stage = Stage(page, f"{server.url}/?view=point")
    stage.root.locator(".plane").click(position={"x": 120, "y": 120})
    stage.wait_for_address("point=")
    stage.press("Unit 2 of layer 1")
    *factors, product = stage.numbers_in(" ".join(stage.root.locator(".chain b").all_inner_texts()))
    assert len(factors) == 3
    assert np.prod(factors) == pytest.approx(product, rel=2e-3)


@pytest.mark.thorough
def test_a_stalled_run_is_mended_with_one_button(page, server):
    stage = Stage(page, f"{server.url}/?data=xor&layers=4relu&step=400")
    expect(stage.status).to_contain_text("New weights solved it in 4 of 4 tries.", timeout=20_000)
    stage.press("Apply and train")
    expect(stage.status).to_contain_text("Converged", timeout=20_000)
    assert stage.accuracy == 1


@pytest.mark.thorough
def test_skips_and_scaling_have_controls(stage):
    stage.press("Skip connection past layer 2")
    stage.reveal("Weights seed")
    stage.control("Scale the inputs").uncheck()
    model = stage.model()
    assert [layer["kind"] for layer in model["layers"]] == ["dense", "residual", "dense"]
    assert model["inputs"]["scale"] == [1, 1]
