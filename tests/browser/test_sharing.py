"""From a teacher's link to a student's hand-in, and a student's own data."""

import pytest

from tests.browser.agreement import UNFILLED
from tests.browser.harness import serve
from tests.browser.stage import Stage

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.thorough
def test_a_link_reaches_the_same_weights_in_a_fresh_browser_on_a_restarted_server(new_page):
    with serve(base="nn") as first:
        author = Stage(new_page(), first.url)
        author.press("Unit 1 of layer 1")
        author.enter("Bias", "1.5")
        author.press("Draw class 1")
        author.press("Train")
        author.wait_for_step(10)
        author.stroke((0.3, 0.2), (0.6, 0.2))
        author.enter("Batch", "64")
        author.wait_for_step(author.step + 10)
        url, model = author.shared(f"At step {pause(author)}"), author.model()
        expect(author.page).to_have_url(url)
        author.page.close()
    assert {change["kind"] for change in model["training"]["changes"]} == {"edit", "draw", "tune"}
    with serve(base="nn", port=first.port):
        reader = Stage(new_page(), url)
        expect(reader.root).to_have_attribute("data-step", str(model["training"]["step"]))
        reader.button("Train").wait_for()
        assert reader.model() == model
        expect(reader.alert).to_be_hidden()


def pause(stage):
    stage.press("Pause")
    return stage.step


def test_a_bad_link_gives_a_working_page_and_the_cause(page, server):
    stage = Stage(page, f"{server.url}/?v=1&data=moons&rate=0.")
    expect(stage.alert).to_contain_text("cut off")
    stage.press("Step")
    assert stage.step == 1
    stage = Stage(page, f"{server.url}/?rate=0.05")
    expect(stage.control("Rate")).to_have_value("0.05")
    stage.press("Undo")
    assert stage.step == 1


def test_an_exercise_from_the_builder_to_its_check(new_page, server):
    teacher = Stage(new_page(), f"{server.url}/?data=moons")
    teacher.visit("Teach", "Exercises")
    teacher.page.get_by_role("link", name="Build your own").click()
    teacher.root.get_by_label("Title").click()
    teacher.root.get_by_label("Title").press_sequentially("**Arcs** <i>")
    teacher.control("Goal").select_option("held-out")
    teacher.control("Control: rate").select_option("locked")
    teacher.control("Control: batch").select_option("hidden")
    teacher.press("Get the link")
    # This server listens on loopback alone, so a phone could do nothing with a QR code.
    expect(teacher.root.get_by_text("works on this computer only")).to_be_visible()
    expect(teacher.root.get_by_role("img", name="QR code")).to_be_hidden()
    expect(teacher.button("Edit the exercise…")).to_be_visible()

    student = Stage(new_page(), teacher.control("Link").input_value())
    expect(student.root.get_by_role("heading", name="**Arcs** <i>")).to_be_visible()
    expect(student.control("Rate")).to_be_disabled()
    expect(student.control("Batch")).to_be_hidden()
    student.press("Share")
    expect(student.button("Edit the exercise…")).to_be_hidden()
    student.press("Close")
    goal = student.root.get_by_test_id("goal")
    expect(goal).to_contain_text("Not yet")
    expect(student.root.get_by_role("button", name="Locked: Rate 0.03")).to_be_visible()
    student.press("Train")
    expect(student.status).to_have_text("The optimizer and penalties can be changed as it trains.")
    student.button("Train").wait_for()
    expect(goal).to_contain_text("Met")
    student.press("Hand in")
    with student.page.expect_download() as download:
        student.page.keyboard.type("Ada L\n")
    assert download.value.suggested_filename.startswith("Ada L - ")
    teacher.page.goto(teacher.root.get_by_text("Check hand-ins").get_attribute("href"))
    teacher.page.locator("input[type=file]").set_input_files(download.value.path())
    expect(teacher.page.locator("[data-result]")).to_have_text("passed")
    student.page.reload()
    expect(student.control("Rate")).to_be_disabled()
    student.press("Leave the exercise")
    expect(student.control("Rate")).to_be_enabled()


@pytest.mark.thorough
def test_hiding_a_control_hides_nothing_else(stage):
    shown = """(root) => {
      for (const more of root.querySelectorAll("details")) more.open = true;
      for (const line of root.querySelectorAll(".locks")) line.ariaExpanded = "true";
      return [...root.querySelectorAll("button:not(.locks), input, select")]
        .filter(one => !one.closest("dialog") && one.checkVisibility())
        .map(one => one.closest("[data-control]")?.dataset.control ?? "");
    }"""
    stage.press("Unit 1 of layer 1")
    stage.press("Share")
    stage.press("Make an exercise…")
    everything = stage.root.evaluate(shown)
    for menu in stage.root.get_by_label("Control: ").all():
        name = menu.get_attribute("name")
        menu.select_option("hidden")
        stage.settle()
        assert name in everything
        assert stage.root.evaluate(shown) == [other for other in everything if other != name]
        assert not stage.root.evaluate(UNFILLED)
        menu.select_option("free")


def test_a_ready_exercise_opens_from_its_page(stage):
    stage.visit("Teach", "Exercises")
    stage.page.get_by_role("link", name="XOR by hand").click()
    expect(stage.root.get_by_role("heading", name="XOR by hand")).to_be_visible()
    expect(stage.button("Train")).to_be_hidden()


def test_drawing_and_erasing(stage):
    stage.press("Draw your own")
    stage.stroke((0.3, 0.3), (0.7, 0.3))
    drawn = stage.model()["training"]["changes"][0]["drawing"]["added"]
    assert len(drawn) > 5
    assert all(y > 0 and label == 0 for _, y, label in drawn)
    stage.press("Erase points")
    stage.stroke((0.3, 0.3), (0.31, 0.3))
    assert 2 in stage.model()["training"]["changes"][0]["drawing"]["erased"]


def test_pasted_rows_are_previewed_and_the_columns_can_be_changed(stage):
    rows = "".join(f"{i}\t{i / 3:.2f}\t{i * i % 7}.5\t{'ab'[i % 2]}\n" for i in range(12))
    stage.press("Upload or paste your own data")
    stage.control("Rows").fill(f"My survey\n\nid\tage (y)\tscore\tgroup\n{rows}12\t\t1\ta\n")
    expect(stage.root.get_by_role("dialog")).to_contain_text("13 rows, 0 dropped. 2 classes: a, b.")
    stage.control("Target").select_option("score")
    stage.control("Input group").uncheck()
    expect(stage.root.get_by_role("dialog")).to_contain_text("1 dropped. 1 input.")
    stage.press("Use this data")
    stage.train_past(5)
    model = stage.model()
    assert (model["inputs"]["names"], model["output"]) == (["age (y)"], {"task": "regression"})
    stage.page.reload()
    stage.settle()
    assert stage.model() == model
