"""The first screen, a phone, and the playground inside another page."""

import pytest

from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
CONTROLS = """(root) => [...root.querySelectorAll("a, button:not(.unit), input, select, summary")]
  .filter((one) => one.checkVisibility({ visibilityProperty: true }))
  .map((one) => [one.ariaLabel ?? one.textContent, one.offsetWidth, one.offsetHeight])
"""
IS_UNCOVERED = """(element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(element.getRootNode().elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_the_first_screen_is_calm_and_its_faults_stay_mended(new_page, server):
    stage = Stage(new_page(viewport={"width": 1280, "height": 800}), server.url)
    assert len(stage.root.evaluate(CONTROLS)) <= 70
    assert "u₁" not in stage.root.inner_text()
    expect(stage.root.get_by_role("link", name="Start with one neuron")).to_be_visible()

    stage.probe(100, 100)
    assert stage.button("Draw class 1").evaluate(IS_UNCOVERED)
    for _ in range(6):
        stage.press("Add tanh layer")
    expect(stage.button("Output unit")).to_be_in_viewport(ratio=1)
    stage.page.keyboard.press("Space")
    stage.wait_for_step(5)
    assert len(stage.activations()) == 8
    stage.choose("Loss", "squared")
    expect(stage.status).to_contain_text("This is a new run, after the change of loss")


def test_on_a_phone_train_and_the_plane_stay_in_sight_and_a_swipe_scrolls(new_page, server):
    stage = Stage(new_page(**PHONE), server.url)
    stage.grip(1).tap()
    assert [name for name, *size in stage.root.evaluate(CONTROLS) if min(size) < 40] == []
    assert stage.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    for label in ("Rate", "Noise", "Units in layer 2"):
        stage.control(label).focus()
        for part in (stage.button("Train"), stage.root.locator(".plane"), stage.control(label)):
            expect(part).to_be_in_viewport(ratio=0.99)
            assert part.evaluate(IS_UNCOVERED)

    chip = stage.button("Add ReLU layer")
    chip.evaluate("chip => chip.scrollIntoView()")
    start = chip.bounding_box()
    stage.drag(chip, (start["x"] + 30, start["y"] + 200), by_touch=True)
    assert chip.bounding_box()["y"] > start["y"] + 50
    assert stage.activations() == ["tanh", "tanh"]


@pytest.mark.thorough
def test_the_embed_code_shows_the_chosen_panels_whole_at_800_by_600(stage, new_page, server):
    stage.press("Hidden space")
    stage.press("Share")
    stage.control("Embed in a page").check()
    stage.control("training panel").check()
    stage.settle()
    host = new_page()
    host.goto(f"{server.url}/_stcore/health")
    host.set_content(stage.control("Embed code").input_value())
    frame = host.frame_locator("iframe")
    for name in ("Training", "Network", "Result"):
        expect(frame.get_by_role("region", name=name)).to_be_in_viewport(ratio=0.99, timeout=20_000)
    for part in (".plane", ".status", ".picture:visible"):
        expect(frame.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(frame.get_by_role("region", name="Data")).to_be_hidden()
    expect(frame.get_by_role("link", name="Compare", exact=True)).to_be_hidden()
