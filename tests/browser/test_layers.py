import pytest

from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect

OUTSIDE = (700, 20)


@pytest.mark.parametrize("by_touch", [False, True])
def test_dragging_in_along_and_out(new_page, server, by_touch):
    stage = Stage(new_page(has_touch=by_touch), server.url)
    stage.press("More kinds of layer")
    stage.drag(stage.button("Add ELU layer"), stage.between_layers(0), by_touch)
    assert stage.activations() == ["elu", "tanh", "tanh"]
    stage.drag(stage.button("Add sine layer"), OUTSIDE, by_touch)
    assert stage.activations() == ["elu", "tanh", "tanh"]
    stage.drag(stage.grip(1), stage.between_layers(2), by_touch)
    assert stage.activations() == ["tanh", "elu", "tanh"]
    stage.drag(stage.grip(1), OUTSIDE, by_touch)
    assert stage.activations() == ["elu", "tanh"]


def test_buttons_and_keys_do_the_same(stage, page):
    stage.button("Add sigmoid layer").press("Enter")
    stage.settle()
    stage.press("Move layer 3 left")
    assert stage.activations() == ["tanh", "sigmoid", "tanh"]
    for key, wanted in [
        ("ArrowLeft", ["sigmoid", "tanh", "tanh"]),
        ("Delete", ["tanh", "tanh"]),
        ("Control+z", ["sigmoid", "tanh", "tanh"]),
    ]:
        page.keyboard.press(key)
        stage.settle()
        assert stage.activations() == wanted
    for _ in range(3):
        stage.press("Remove layer 1")
    assert len(stage.model()["layers"]) == 1


def test_the_keyboard_reaches_a_weight_and_finds_its_way_back(stage, page):
    stage.button("Unit 1 of layer 1").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(stage.control("Weight from x₁")).to_be_focused()
    page.keyboard.type("2.5")
    page.keyboard.press("Tab")
    expect(stage.control("Weight from x₂")).to_be_focused()
    page.keyboard.press("Escape")
    expect(stage.button("Unit 2 of layer 1")).to_be_focused()
    assert stage.model()["layers"][0]["weights"][0][1] == 2.5


def test_quick_clicks_add_up(stage):
    stage.grip(1).focus()
    stage.button("More units in layer 1").evaluate("b => { b.click(); b.click(); b.click(); }")
    expect(stage.control("Units in layer 1")).to_have_value("11")


@pytest.mark.thorough
def test_the_largest_network_has_a_map_for_every_unit_and_the_limit_is_named(stage):
    for _ in range(7):
        stage.press("Add ReLU layer")
    expect(stage.alert).to_contain_text("up to 8 hidden layers")
    for layer in range(1, 9):
        stage.enter(f"Units in layer {layer}", 128)
    assert stage.root.locator(".unit").count() == 2 + 8 * 128 + 1
    stage.press("Unit 128 of layer 8")
    assert stage.inspector.get_by_role("textbox").count() == 129


def test_a_click_on_an_edge_opens_its_weight(stage, page):
    stage.choose("Preset", "features")
    start, end = (stage.button(name).bounding_box() for name in ("Input x₁", "Output unit"))
    x = (start["x"] + start["width"] + end["x"]) / 2
    page.mouse.click(x, (start["y"] + end["y"] + end["height"]) / 2)
    expect(stage.control("Weight from x₁")).to_be_focused()
