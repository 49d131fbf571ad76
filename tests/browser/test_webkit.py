"""WebKit, which every iPhone runs. It throws after 100 changes of the address in ten seconds."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.browser.harness import serve

webdriver = pytest.importorskip("selenium.webdriver")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait

DRIVER, MINI_BROWSER = (
    shutil.which("WebKitWebDriver"),
    Path("/usr/lib").glob("*/webkit*/MiniBrowser"),
)
pytestmark = pytest.mark.skipif(
    not (DRIVER and shutil.which("Xvfb")), reason="needs Debian's webkit2gtk-driver and xvfb"
)
FIND = """const root = [...document.querySelectorAll(".stMain *")]
  .map((host) => host.shadowRoot?.querySelector("[data-testid=stage]")).find(Boolean);
const timeline = root?.querySelector("[aria-label=Timeline]");
"""
SCRUB = """const done = arguments[0];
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


@pytest.fixture
def webkit():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(MINI_BROWSER))
        options.add_argument("--automation")
        env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            service = webdriver.WebKitGTKService(DRIVER, env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_script_timeout(120)
                yield driver
        finally:
            screen.terminate()


def test_scrubbing_for_eight_seconds_and_a_reload_keep_the_run(webkit):
    def until(condition):
        script = f"{FIND} return root?.ariaBusy === 'false' && {condition}"
        return WebDriverWait(webkit, 60, 0.05).until(lambda _: webkit.execute_script(script))

    with serve() as server:
        webkit.get(f"{server.url}/?step=200")
        until("root.dataset.step === '200'")
        webkit.execute_async_script(FIND + SCRUB)
        until("location.search.includes('step=17&')")
        webkit.refresh()
        assert until("[root.dataset.step, timeline.max]") == ["17", "200"]
