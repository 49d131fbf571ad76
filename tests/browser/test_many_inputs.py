"""A table of many columns, and the digits, as a student meets them."""

import numpy as np
import pytest
from PIL import Image

from tests.browser.barriers import assert_no_barriers
from tests.browser.stage import Stage
from tests.browser.test_layout import IS_UNCOVERED, PHONE

expect = pytest.importorskip("playwright.sync_api").expect

ROWS = "id,p,q,r,kind\n" + "".join(
    f"{n},{n % 7}.5,{n % 5}.1,{n % 2 * 4}.{n},{'ab'[n % 2]}\n" for n in range(40)
)


def test_columns_are_ticked_and_then_seen_in_a_slice(stage):
    stage.press("Upload or paste your own data")
    stage.control("Rows").fill(ROWS)
    expect(stage.root.locator(".verdict")).to_contain_text("Left out, as an id: 'id'.")
    stage.control("Input id").check()
    expect(stage.root.locator(".verdict")).to_contain_text("4 inputs")
    stage.press("Use this data")
    stage.choose("Input across", "2")
    stage.choose("Input up", "1")
    stage.wait_for_address("across=3&up=2")
    stage.reload()
    expect(stage.root.locator(".slice")).to_contain_text("median: id = 19.5, r = 2.")
    stage.train_past(30)
    stage.press("Confusion matrix")
    expect(stage.root.get_by_role("table", name="Confusion matrix")).to_have_text("aba40b04")


@pytest.mark.thorough
def test_a_convolution_is_built_from_chips_and_reads_a_drawing(page, server):
    stage = Stage(page, f"{server.url}/?data=digits&layers=none&batch=64")
    stage.press("Add pooling layer")
    expect(stage.alert).to_contain_text("after a convolution")
    stage.drag(stage.button("Add convolution layer"), stage.between_layers(0))
    stage.drag(stage.button("Add pooling layer"), stage.between_layers(1))
    stage.wait_for_address("8relu-conv3-pool2")
    stage.train_past(150)
    box = stage.root.locator(".pad").bounding_box()
    for index, (x, y) in enumerate([(0.2, 0.1), (0.2, 0.5)]):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=5)
        if not index:
            page.mouse.down()
    page.mouse.up()
    expect(stage.root.locator(".current")).to_contain_text("Your drawing is read as 1")
    stage.root.get_by_role("group", name="Mistakes").get_by_role("button").first.click()
    expect(stage.root.locator(".current")).to_contain_text("shown is read as")


def test_on_a_phone_many_inputs_keep_their_result_in_sight_and_their_names(new_page, server):
    stage = Stage(new_page(**PHONE), f"{server.url}/?data=iris4")
    for result in (".plane", ".confusion"):
        stage.control("Rate").focus()
        stage.control("Units in layer 2").focus()
        for part in (stage.root.locator(result), stage.control("Units in layer 2")):
            expect(part).to_be_in_viewport(ratio=0.99)
            assert part.evaluate(IS_UNCOVERED)
        stage.press("Digits")
    expect(stage.root.locator(".body").last).to_have_attribute("data-captions", "beside")
    assert_no_barriers(stage.page)
    # Text and axes are grey, so only the matrix's cells can be red.
    picture = np.array(Image.open(stage.export("Picture")).convert("RGB"), int)[:1500]
    assert (picture[..., 0] - picture[..., 1] > 15).mean() > 0.1
