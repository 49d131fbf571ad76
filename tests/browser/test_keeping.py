"""A run outlasts other pages, reloads and restarts, and costs nothing while unseen."""

import sys

import pytest

from playground.experiment.amending import amended
from playground.experiment.presets import preset
from playground.files.model_file import read_run, write_run
from playground.runs.run import Run
from tests.browser.harness import serve
from tests.browser.stage import Stage, own_table

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.mark.parametrize("is_blocked", [False, True])
def test_a_visit_to_another_page_and_a_reload(page, server, is_blocked):
    if is_blocked:
        Stage.block_route(page)
    stage = Stage(page, server.url)
    stage.enter("Rate", "0.05")
    stage.train_past(10)
    trained = stage.model()
    stage.visit("Teach", "Exercises")
    expect(stage.root).to_have_count(0)
    page.get_by_role("link", name="Playground").last.click()
    assert stage.model() == trained
    page.reload()
    stage.settle()
    expect(stage.control("Rate")).to_have_value("0.05")
    assert stage.model() == trained


@pytest.mark.thorough
def test_a_server_killed_in_mid_run_under_a_base_path(page):
    with serve(base="course/nn") as first:
        stage = Stage(page, first.url)
        expect(stage.root).to_have_attribute("data-transport", "socket")
        stage.train_past(10)
        stage.enter("Rate", "0.001")
        stage.press("Train")
        stage.wait_for_step(60)
    expect(stage.alert).to_contain_text("connection to the server is lost")
    step, accuracy = stage.step, stage.accuracy
    stage.root.locator(".train").dispatch_event("click")
    stage.button("Step").dispatch_event("click")  # meant for the step that is shown
    with serve(base="course/nn", port=first.port):
        stage.settle()
        assert stage.step == step + 1
        expect(stage.alert).to_be_hidden()
        expect(page.get_by_role("dialog")).to_have_count(0)
        stage.slide("Timeline", step)
        assert (stage.step, stage.accuracy) == (step, accuracy)
        expect(stage.control("Rate")).to_have_value("0.001")


@pytest.mark.thorough
def test_the_first_command_after_a_restart_is_carried_out(page):
    with serve() as first:
        stage = Stage(page, first.url)
        stage.train_past(30)
        trained = stage.model()
    with serve(port=first.port):
        page.locator('[data-test-connection-state="CONNECTED"]').wait_for()
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert stage.model() == trained


@pytest.mark.thorough
def test_a_restart_in_mid_run_on_the_fallback_keeps_a_run_that_no_address_holds(page, own_server):
    Stage.block_route(page)
    stage = Stage(page, own_server.url)
    stage.open(write_run(Run(amended(preset(), {"data": own_table(50)}))))
    stage.never_stop()
    stage.press("Train")
    stage.wait_for_step(20)
    stage.enter("Rate", "0.002")
    assert "own-table" in page.url
    own_server.restart()
    stage.wait_for_step(stage.step + 150)
    stage.press("Pause")
    expect(stage.alert).to_be_hidden()
    run = read_run(stage.export().read_bytes())
    assert (len(run.problem.targets), run.training.learning_rate) == (50, 0.002)


def test_closing_the_exercise_builder_untouched_brings_the_run_back(stage):
    stage.train_past(10)
    trained = stage.model()
    stage.press("Share")
    stage.press("Make an exercise…")
    assert stage.step == 0
    stage.page.keyboard.press("Escape")
    stage.wait_for_step(10)
    assert stage.model() == trained


def test_a_connection_dropped_in_mid_run(page, server):
    page.add_init_script(
        """const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (data) {
          if (this.url.includes("api/stage")) window.line = this;
          send.call(this, data);
        };"""
    )
    stage = Stage(page, server.url)
    stage.press("Train")
    stage.wait_for_step(20)
    steps = stage.root.evaluate(
        """async (root) => {
          const [dropped, steps] = [line, [Number(root.dataset.step)]];
          dropped.close();
          while (line === dropped || steps.at(-1) < steps[0] + 60) {
            await new Promise(requestAnimationFrame);
            steps.push(Number(root.dataset.step));
          }
          return steps;
        }"""
    )
    assert steps == sorted(steps)
    expect(stage.alert).to_be_hidden()


@pytest.mark.thorough
def test_a_newcomer_to_a_full_server_is_told_so_and_then_let_in(new_page):
    one_seat = "import playground.live.server.hub as h; h.MOST_STUDENTS = 1"
    start = "import streamlit.__main__ as s; s.main()"
    command = (sys.executable, "-c", f"{one_seat}; {start}", "run", "app.py")
    with serve(command=command) as server:
        first, newcomer = Stage(new_page(), server.url), new_page()
        newcomer.goto(server.url)
        expect(newcomer.get_by_text("This server is full")).to_be_visible()
        first.page.close()
        expect(newcomer.get_by_role("button", name="Train", exact=True)).to_be_visible()


def test_a_hidden_tab_asks_for_no_frames(page, server):
    plays = []

    def count_plays(socket):
        socket.on("framesent", lambda sent: '"play"' in str(sent) and plays.append(sent))

    page.on("websocket", count_plays)
    stage = Stage(page, server.url)
    stage.press("Train")
    stage.wait_for_step(20)
    # Headless tabs are never hidden, so do what hiding does: hold back animation frames.
    page.evaluate(
        """() => {
          const [real, held] = [requestAnimationFrame, []];
          window.requestAnimationFrame = (callback) => held.push(callback);
          window.show = () => { window.requestAnimationFrame = real; held.map((c) => real(c)); };
        }"""
    )
    page.wait_for_timeout(700)
    asked, step = len(plays), stage.step
    page.wait_for_timeout(700)
    assert 0 < asked == len(plays)
    page.evaluate("show()")
    stage.wait_for_step(step + 30)
