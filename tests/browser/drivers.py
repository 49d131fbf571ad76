"""Debian's WebKit and Firefox, through Selenium. Playwright drives only builds of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait

FIND = """const hosts = [...document.querySelectorAll(".stMain *")];
const roots = [...hosts.map((host) => host.shadowRoot), document];
const all = (selector) => roots.flatMap((each) => [...each?.querySelectorAll(selector) ?? []]);
const [root] = all("[data-testid=stage]");
const named = (name) => all("button, input, select").find((each) => each.offsetParent
  && (each.ariaLabel ?? each.textContent).startsWith(name));
"""
# WebKit's driver cannot save a download, so the page keeps what it would have saved.
KEEP_DOWNLOADS = """HTMLAnchorElement.prototype.click = async function () {
  window.saved = [this.download, await (await fetch(this.href)).text()];
};"""


def required(*programs):
    found = [shutil.which(name) for name in programs]
    if not all(found):
        pytest.skip(f"needs {' and '.join(programs)}, which .ci/run installs")
    return found


@contextmanager
def webkit():
    driver, xvfb = required("WebKitWebDriver", "Xvfb")
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1440x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
        options.add_argument("--automation")
        env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(driver, env=env)) as own:
                yield Window(own)
        finally:
            screen.terminate()


@contextmanager
def firefox():
    driver, binary = required("geckodriver", "firefox-esr")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    # Firefox's own services get a closed port, so that nothing leaves this machine.
    options.proxy = webdriver.Proxy(dict.fromkeys(["httpProxy", "sslProxy"], "127.0.0.1:9"))
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as own:
        yield Window(own)


class Window:
    """The pages' controls are in shadow roots, which Selenium's own searches do not enter."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1440, 1000)
        driver.set_script_timeout(120)

    def until(self, expression):
        """Its value, once that is true and the stage has no command waiting."""
        script = f"{FIND} return root?.ariaBusy !== 'true' && ({expression})"
        wait = WebDriverWait(self.driver, 60, 0.05)
        return wait.until(lambda driver: driver.execute_script(script), expression)

    def press(self, name):
        self.drag(self.place(f"named({name!r})"))

    def place(self, element, across=0.5, down=0.5):
        box = self.until(f"{element}?.getBoundingClientRect().toJSON()")
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def drag(self, start, *places, release=True):
        actions = webdriver.ActionChains(self.driver, duration=30)
        mouse = actions.w3c_actions.pointer_action
        mouse.move_to_location(*start).pointer_down()
        for place in places:
            mouse.move_to_location(*place)
        if release:
            mouse.pointer_up()
        actions.perform()

    def download(self, action):
        """The name and the text of the file that the action saves."""
        self.driver.execute_script(f"window.saved = null; {KEEP_DOWNLOADS}")
        action()
        return self.until("window.saved")
