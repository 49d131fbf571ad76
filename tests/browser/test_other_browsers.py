"""The main path in Firefox, and in WebKit, which every iPhone runs."""

import json

import pytest

from playground.files.model_file import read_work
from tests.browser.drivers import FIND, firefox, webdriver, webkit

SCRUB = """const [done, timeline] = [arguments[0], named("Timeline")];
(async () => {
  const until = performance.now() + 8000;
  for (let move = 0; performance.now() < until || move < 120; move++) {
    timeline.value = (move * 7) % timeline.max;
    timeline.dispatchEvent(new Event("input"));
    while (root.ariaBusy === "true") await new Promise((done) => setTimeout(done));
  }
  timeline.value = 17;
  timeline.dispatchEvent(new Event("input"));
})().then(done);"""
PLANE, TIMELINE = "all('.plane')[0]", "named('Timeline')"


@pytest.fixture(scope="module", params=[webkit, firefox])
def window(request):
    with request.param() as window:
        yield window


def test_the_main_path(window, server):
    window.driver.get(f"{server.url}/?data=moons&layers=3tanh&title=Arcs&goal=60")
    gap = window.place("all('.column')[0]", across=1)
    window.drag(window.place("named('Add ReLU layer')"), (gap[0] + 30, gap[1]), gap)
    window.until("named('Activation of layer 1').value === 'relu'")

    window.press("Train")
    window.until("root.dataset.step > 30")
    window.driver.execute_script(FIND + "named('Pause')?.click()")
    end = int(window.until("named('Train') && root.dataset.step"))
    window.drag(window.place(TIMELINE, 0.99), window.place(TIMELINE, 0.5))
    window.until(f"Math.abs(root.dataset.step - {end / 2}) < {end / 5}")

    window.press("Draw class 1")
    window.drag(*(window.place(PLANE, across, 0.2) for across in (0.3, 0.45, 0.6)))
    window.press("Export")
    _, content = window.download(lambda: window.press("Model (JSON)"))
    run, _ = read_work(content.encode())
    assert [layer.activation for layer in run.experiment.layers] == ["relu", "tanh"]
    assert len(run.problem.drawing.added) > 2
    assert run.score.train_fit == float(window.until("root.dataset.trainAccuracy"))

    window.press("Hand in")
    window.until("all('dialog[open]').length")
    name, handed = window.download(
        webdriver.ActionChains(window.driver).send_keys("Ada", webdriver.Keys.ENTER).perform
    )
    assert (name, json.loads(handed)["exercise"]["title"]) == ("Ada - Arcs.json", "Arcs")


def test_a_lessons_slider_redraws_while_it_is_held(window, server):
    window.driver.get(f"{server.url}/neuron?w1=1")
    finding, slider = "all('[data-testid=finding]')[0]?.textContent", "all('[type=range]')[0]"
    window.until("all('.charts-grid[data-frame]').length")
    before = window.until(finding)
    window.drag(window.place(slider, 0.6), window.place(slider, 0.1), release=False)
    assert window.until(f"{finding} !== {before!r}")
    webdriver.ActionChains(window.driver).release().perform()


@pytest.mark.parametrize("window", [webkit], indirect=True)
def test_scrubbing_for_eight_seconds_and_a_reload_keep_the_run(window, server):
    """WebKit throws after 100 changes of the address in ten seconds."""
    window.driver.get(f"{server.url}/?step=200")
    window.until("root?.dataset.step === '200'")
    window.driver.execute_async_script(FIND + SCRUB)
    window.until("location.search.includes('step=17&')")
    window.driver.refresh()
    assert window.until(f"root && [root.dataset.step, {TIMELINE}.max]") == ["17", "200"]
