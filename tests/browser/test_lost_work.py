"""Each way in which a student's work could go missing on the playground."""

import json
import re

import pytest

from playground.experiment.amending import amended
from playground.experiment.presets import dense, preset
from playground.files.links import read_link
from playground.files.model_file import write_run
from playground.runs.run import Run
from tests.browser.stage import Stage, own_table

expect = pytest.importorskip("playwright.sync_api").expect

EXERCISE = "?data=moons&layers=2tanh&title=Arcs&lock=rate&goal=95"
# Twice as many moves as Chromium allows changes of the address in ten seconds.
SCRUB = """async (slider) => {
  const root = slider.closest(".stage");
  for (let move = 0; move < 400; move++) {
    slider.value = move === 399 ? 17 : (move * 7) % slider.max;
    slider.dispatchEvent(new Event("input"));
    while (root.ariaBusy === "true") await new Promise((done) => setTimeout(done));
  }
}"""


def drawn(stage):
    model = stage.model()
    strokes = [change["drawing"] for change in model["training"]["changes"] if "drawing" in change]
    return sorted(p for each in (model["experiment"]["drawing"], *strokes) for p in each["added"])


@pytest.mark.thorough
def test_scrubbing_and_a_reload(page, server):
    stage = Stage(page, f"{server.url}/?layers=2tanh&points=20")
    stage.train_past(40)
    end = stage.step
    stage.control("Timeline").evaluate(SCRUB)
    stage.wait_for_address("step=17&")
    stage.reload()
    assert (stage.step, stage.end) == (17, end)


def test_points_drawn_after_the_step_that_is_trained_on_are_one_undo_away(stage):
    stage.train_past(10)
    stage.press("Draw class 1")
    stage.stroke((0.3, 0.2), (0.6, 0.2))
    stage.train_past(stage.step + 5)
    points, end = drawn(stage), stage.step
    stage.slide("Timeline", 3)
    stage.train_past(5)
    stage.press("Undo")
    stage.slide("Timeline", end)
    assert drawn(stage) == points != []


def test_later_steps_changes_and_undo_outlast_a_restart_and_a_reload(page, own_server):
    stage = Stage(page, own_server.url)
    stage.train_past(10)
    first = stage.model()
    stage.press("Moons")
    stage.train_past(10)
    stage.enter("Rate", "0.01")
    stage.train_past(stage.step + 10)
    whole, end = stage.model(), stage.step
    stage.slide("Timeline", 4)
    own_server.restart()
    stage.reload()
    assert (stage.step, stage.end) == (4, end)
    stage.slide("Timeline", end)
    assert stage.model() == whole
    stage.press("Undo")
    stage.press("Undo")
    assert stage.model() == first


@pytest.mark.thorough
def test_a_stroke_made_while_the_server_is_down_outlasts_a_reload(page, own_server):
    stage = Stage(page, own_server.url)
    stage.press("Draw class 1")
    own_server.close()
    stage.root.locator(".plane").dispatch_event("keydown", {"key": "ArrowUp"})
    stage.root.locator(".plane").dispatch_event("keydown", {"key": "Enter"})
    expect(stage.alert).to_contain_text("connection to the server is lost")
    page.goto("about:blank")
    own_server.restart()
    page.go_back()
    stage.settle()
    assert len(drawn(stage)) == 1


def test_undo_brings_back_an_edited_weight_and_a_dragged_rate(stage):
    stage.train_past(5)
    before = stage.model()
    stage.press("Unit 1 of layer 1")
    stage.enter("Bias", "1.5")
    stage.page.keyboard.press("Control+z")
    assert stage.model() == before
    stage.press("Close the unit")
    box = stage.control("Rate slider").bounding_box()
    stage.drag(stage.control("Rate slider"), (box["x"], box["y"]))
    stage.press("Undo")
    assert stage.model() == before


def test_drawn_points_outlast_the_pencil_and_a_class_less(page, server):
    stage = Stage(page, f"{server.url}/?data=canvas&classes=3")
    stage.press("Draw class 2")
    stage.stroke((0.3, 0.3), (0.7, 0.3))
    points = drawn(stage)
    stage.press("Draw your own")
    assert drawn(stage) == points != []
    stage.enter("Classes", 2)
    stage.enter("Classes", 3)
    assert drawn(stage) == points


@pytest.mark.thorough
def test_a_large_table_and_network_in_an_exercise_outlast_a_restart(new_page, own_server):
    stage = Stage(new_page(), own_server.url)
    patch = {"data": own_table(5_000), "layers": dense("tanh", *[128] * 6)}
    stage.open(write_run(Run(amended(preset(), patch))))
    expect(stage.root.get_by_role("region", name="Data")).to_contain_text("5,000 rows")
    stage.press("Share")
    stage.press("Make an exercise…")
    stage.root.get_by_label("Title").fill("Ours")
    stage.control("Goal").select_option("held-out")
    stage.press("Get the link")
    with stage.page.expect_download() as download:
        stage.press("Download the model file")
    stage.press("Close")
    stage.press("Step")
    model = stage.model()
    own_server.restart()
    stage.reload()
    assert stage.model() == model

    student = Stage(new_page(), own_server.url)
    student.open(download.value.path().read_bytes())
    for each in (stage, student):
        expect(each.root.get_by_role("heading", name="Ours")).to_be_visible()
        expect(each.root.get_by_test_id("goal")).to_contain_text("95% held-out")
        expect(each.control("Held out")).to_be_disabled()


def attempt(stage):
    stage.root.get_by_label("Units in layer 1", exact=True).select_text()
    stage.page.keyboard.type("8\n")
    stage.train_past(10)


def test_an_exercise_is_shared_as_it_was_given(new_page, own_server):
    stage = Stage(new_page(), f"{own_server.url}/{EXERCISE}")
    expect(stage.button("Undo")).to_be_disabled()
    start = stage.model()
    attempt(stage)
    stage.wait_for_address(f"step={stage.step}&")
    own_server.restart()
    stage.reload()
    for each in (stage, Stage(new_page(), stage.page.url)):
        assert read_link(each.shared("The exercise")) == read_link(EXERCISE)
        each.press("Start again")
        assert each.model() == start


def test_editing_the_title_after_a_trial_keeps_the_start(page, server):
    stage = Stage(page, f"{server.url}/{EXERCISE}")
    attempt(stage)
    stage.visit("Teach", "Exercises")
    page.get_by_role("link", name="Build your own").click()
    stage.root.get_by_label("Title").fill("Moons")
    stage.press("Get the link")
    link = read_link(stage.control("Link").input_value())
    assert link == read_link(EXERCISE.replace("Arcs", "Moons"))


def test_back_returns_to_the_run_before_a_link(stage, server):
    stage.train_past(10)
    stage.slide("Timeline", 4)
    before = stage.model(), stage.end
    stage.page.goto(f"{server.url}/?data=moons")
    stage.settle()
    assert stage.model()["experiment"]["data"]["name"] == "moons"
    stage.page.go_back()
    stage.settle()
    assert (stage.model(), stage.end) == before


def test_our_last_address_is_no_link_without_its_state_nor_is_an_earlier_one_on_a_reload(stage):
    stage.train_past(10)
    end, addresses = stage.end, {}
    for step in (6, 4):
        stage.slide("Timeline", step)
        stage.wait_for_address(f"step={step}&")
        addresses[step] = stage.page.url
    for address in (addresses[4], addresses[6]):
        stage.page.evaluate("(address) => history.pushState({}, '', address)", address)
        stage.reload()
        assert (stage.step, stage.end) == (4, end)
    stage.attach(stage.page, addresses[6])  # opened on purpose, it is a link
    stage.wait_for_step(6)


@pytest.mark.parametrize("follows", [False, True], ids=["a plain host", "a host that follows"])
def test_a_reload_of_the_page_around_an_iframe(page, server, follows):
    host = f"""<iframe width=1300 height=800></iframe><script>
      document.querySelector("iframe").src = "{server.url}/" + location.search;
      onmessage = ({{ data }}) => {json.dumps(follows)} && data.type === "SET_QUERY_PARAM"
        && history.replaceState(null, "", data.queryParams);
    </script>"""
    page.route("**/course?*", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.goto(f"{server.url}/course?data=moons")
    app = page.frame_locator("iframe")
    app.get_by_label("Rate", exact=True).fill("0.05")
    app.get_by_role("button", name="Step", exact=True).click()
    expect(app.get_by_test_id("stage")).to_have_attribute("data-step", "1")
    expect(page).to_have_url(re.compile("rate=0.05&step=1" if follows else r"data=moons$"))
    page.reload()
    expect(app.get_by_test_id("stage")).to_have_attribute("data-step", "1")
    expect(app.get_by_label("Rate", exact=True)).to_have_value("0.05")


def test_a_closed_tabs_work_is_offered_back_and_an_open_ones_is_not(stage, server):
    stage.train_past(10)
    model, tabs = stage.model(), stage.page.context
    beside = Stage(tabs.new_page(), server.url)
    offer = beside.page.get_by_role("region", name="Work from a closed tab")
    beside.page.wait_for_timeout(1000)
    expect(offer).to_have_count(0)
    stage.page.close()
    beside.reload()
    expect(offer).to_contain_text(f"Spirals, {model['training']['step']} steps")
    offer.get_by_role("button", name="Discard").click()
    offer.get_by_role("button", name="Undo discarding").click()
    beside.bring_back_closed_work()
    assert beside.model() == model

    last = Stage(tabs.new_page(), server.url)
    beside.page.close()
    last.reload()
    last.press("Discard")
    last.button("Undo discarding").wait_for()
    last.reload()
    last.page.wait_for_timeout(1000)
    expect(last.button("Bring it back")).to_have_count(0)


def test_a_duplicated_tab_gets_a_copy(stage):
    stage.train_past(10)
    model = stage.model()
    with stage.page.expect_popup() as opened:  # which copies sessionStorage, as duplicating does
        stage.page.evaluate("open(location.pathname)")
    copy = Stage(opened.value)
    assert copy.model() == model
    copy.press("Reset")
    stage.reload()
    assert stage.model() == model


def test_a_failed_save_is_said_until_saving_works_again(stage):
    stage.page.evaluate(
        """() => {
          window.put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = () => {
            throw new DOMException("", "QuotaExceededError");
          };
        }"""
    )
    stage.enter("Rate", "0.05")
    warning = stage.root.get_by_text("Your work is not being saved")
    expect(warning).to_be_visible()
    stage.page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    expect(warning).to_be_hidden()
    stage.reload()
    expect(stage.button("Undo")).to_be_enabled()
