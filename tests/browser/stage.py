"""The playground page, as a student uses it."""

import json
from pathlib import Path


class Stage:
    def __init__(self, page, url):
        self.page, self.root = page, page.get_by_test_id("stage")
        page.goto(url)
        self.settle()

    @staticmethod
    def block_route(page):
        """As a host does that allows no custom routes."""
        page.add_init_script(
            """const Real = WebSocket;
            window.WebSocket = class extends Real {
              constructor(url, ...rest) { super(String(url).replace("api/stage", "blocked"), ...rest); }
            };"""
        )

    def settle(self):
        """Wait until every command has been answered."""
        self.page.locator('[data-testid="stage"][aria-busy="false"]').wait_for()

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    @property
    def accuracy(self):
        return float(self.root.get_attribute("data-train-accuracy"))

    @property
    def status(self):
        return self.root.get_by_role("status").last

    @property
    def alert(self):
        return self.root.get_by_role("alert")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def control(self, label):
        return self.root.get_by_label(label, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def enter(self, label, value):
        self.control(label).fill(str(value))
        self.control(label).press("Enter")
        self.settle()

    def choose(self, label, value):
        self.control(label).select_option(value)
        self.settle()

    def slide(self, label, position):
        self.control(label).fill(str(position))
        self.settle()

    def never_stop(self):
        self.root.get_by_role("region", name="Training").get_by_text("More").click()
        self.control("Stop when converged").uncheck()

    def wait_for_step(self, step):
        self.page.wait_for_function(
            "([root, step]) => Number(root.dataset.step) >= step",
            arg=[self.root.element_handle(), step],
        )

    def train_past(self, step):
        self.press("Train")
        self.wait_for_step(step)
        self.press("Pause")

    def train_until_it_stops(self):
        before = self.step
        self.press("Train")
        self.wait_for_step(before + 1)
        self.button("Train").wait_for()
        self.settle()

    def export(self, what="Model"):
        self.press("Export")
        with self.page.expect_download() as download:
            self.root.get_by_role("button", name=what).click()
        return Path(download.value.path())

    def model(self):
        return json.loads(self.export().read_bytes())

    def open(self, content):
        with self.page.expect_file_chooser() as chooser:
            self.press("Open")
        chooser.value.set_files({"name": "m.json", "mimeType": "text/plain", "buffer": content})
