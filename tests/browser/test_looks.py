import io

import numpy as np
import pytest
from PIL import Image

from playground.experiment.amending import amended
from playground.experiment.presets import preset
from playground.files.model_file import write_run
from playground.runs.run import Run
from tests.browser.barriers import AXE
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.parametrize("size", [(1440, 900), (1280, 720)])
def test_it_fits_one_screen(new_page, server, size):
    stage = Stage(new_page(viewport=dict(zip(("width", "height"), size, strict=True))), server.url)
    for part in (".toolbar", ".settings .panel:last-child", ".network", ".result", ".status"):
        expect(stage.root.locator(part)).to_be_in_viewport(ratio=0.999)


def blueness(element, x, y):
    picture = Image.open(io.BytesIO(element.screenshot())).convert("RGB")
    red, _, blue = picture.getpixel((x * picture.width, y * picture.height))
    return blue - red


def test_the_boundary_the_maps_and_the_thumbnail_agree_on_which_way_is_up(stage):
    """Setosa (orange) lies bottom left in iris; then a unit is made to rise with x₂ alone."""
    for picture in (stage.button("Iris"), stage.root.locator(".plane")):
        stage.press("Iris")
        pixels = np.array(Image.open(io.BytesIO(picture.screenshot())).convert("RGB"), int)
        pixels = pixels[: int(0.97 * pixels.shape[1])]  # not the legend
        rows, columns = np.nonzero(abs(pixels - (230, 159, 0)).max(axis=2) < 40)
        assert np.median(rows) > len(pixels) / 2 > np.median(columns)

    stage.press("Spirals")
    for _ in range(2):
        stage.press("Remove layer 1")
    stage.press("Output unit")
    for label, value in (("Weight from x₁", 0), ("Weight from x₂", 9), ("Bias", 0)):
        stage.enter(label, value)
    views = [stage.root.locator(".plane"), stage.inspector.locator("canvas")]
    for view in (*views, stage.button("Output unit"), stage.button("Input x₂")):
        if view not in views and stage.inspector.is_visible():
            stage.press("Close the unit")
        assert blueness(view, 0.2, 0.06) > 30
        assert blueness(view, 0.2, 0.76) < -30


def test_the_picture_exports_as_png(stage):
    stage.train_past(30)
    picture = Image.open(stage.export("Picture"))
    assert picture.format == "PNG"
    assert picture.width > 1500
    assert len(picture.convert("RGB").getcolors(10**6)) > 200


def test_text_from_a_file_stays_text(stage):
    markup = "<img src=x onerror=alert(1)>"
    table = {
        "kind": "table",
        "input_names": [markup, "b"],
        "target_name": "c",
        "inputs": [[0, 1, 2], [1, 0, 1]],
        "targets": [0, 1, 2],
        "classes": [markup, "b", "c"],
    }
    stage.open(write_run(Run(amended(preset(), {"data": table}))))
    stage.press(f"Output unit for {markup}")
    expect(stage.inspector).to_contain_text(markup)
    assert stage.root.locator("img").count() == 0


@pytest.mark.skipif(not AXE.exists(), reason="scripts/check.py installs axe")
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_barriers(new_page, server, theme):
    stage = Stage(new_page(color_scheme=theme), server.url)
    stage.press("Unit 1 of layer 2")
    stage.page.add_script_tag(path=AXE)
    assert not barriers(stage.root)
    if theme == "dark":  # one theme is enough for the other pages' structure
        return
    stage.visit("Teach", "Exercises")
    link = stage.page.get_by_role("link", name="Fence in the disc")
    link.wait_for()
    assert not barriers(stage.page.get_by_test_id("stMain"))
    link.click()
    stage.button("Hand in").wait_for()
    assert not barriers(stage.root)
    stage.page.get_by_role("link", name="Compare", exact=True).click()
    assert not barriers(stage.page.get_by_test_id("compare"))


def barriers(part):
    found = part.evaluate("async part => (await axe.run(part)).violations")
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found]


def test_with_reduced_motion_a_link_goes_straight_to_its_step(new_page, server):
    stage = Stage(new_page(reduced_motion="reduce"), server.url)
    stage.root.evaluate(
        """(root) => {
          window.steps = new Set();
          const note = () => steps.add(root.dataset.step);
          new MutationObserver(note).observe(root, { attributes: true });
          history.pushState(null, "", "?step=1500");
          dispatchEvent(new PopStateEvent("popstate"));
        }"""
    )
    stage.wait_for_step(1500)
    assert stage.page.evaluate("[...steps]") == ["0", "1500"]
