"""The playground page, as a student uses it."""

import json
import re
from pathlib import Path

import numpy as np

REVEAL = """(root, name) => {
  const one = [...root.querySelectorAll("[aria-label]")].find((one) => one.ariaLabel === name);
  const press = (selector) => root.querySelector(selector)?.click();
  if (one?.closest(".settings")) press(".inspector:not([hidden]) header button");
  if (!one || one.checkVisibility({ visibilityProperty: true })) return;
  if (one.matches(".chip")) press(".more[aria-expanded=false]");
  one.closest(".card")?.querySelector(":is(button.grip, input):enabled")?.focus();
  one.closest("details")?.setAttribute("open", "");
}"""


def own_table(rows):
    table = {"kind": "table", "input_names": ["a", "b"], "target_name": "c", "classes": ["0", "1"]}
    inputs = np.random.default_rng(0).random((2, rows)).tolist()
    return table | {"inputs": inputs, "targets": [0, 1] * (rows // 2)}


class Stage:
    def __init__(self, page, url=None):
        self.attach(page, url)

    def attach(self, page, url=None):
        self.page, self.root = page, page.get_by_test_id("stage")
        if url:
            page.goto(url)
        self.settle()

    @staticmethod
    def block_route(page):
        """As a host does that allows no custom routes."""
        page.add_init_script(
            """const Real = WebSocket;
            window.WebSocket = class extends Real {
              constructor(url, ...rest) {
                super(String(url).replace("api/stage", "blocked"), ...rest);
              }
            };"""
        )

    @staticmethod
    def delay_messages(page, milliseconds):
        """All that the server sends, on both sockets."""
        page.add_init_script(
            """const Plain = WebSocket;
            window.WebSocket = class extends Plain {
              constructor(...all) {
                super(...all);
                this.addEventListener("message", (event) => {
                  if (!event.isTrusted) return;
                  event.stopImmediatePropagation();
                  const late = new MessageEvent("message", { data: event.data });
                  setTimeout(() => this.dispatchEvent(late), DELAY);
                });
              }
            };""".replace("DELAY", str(milliseconds))
        )

    def reload(self):
        self.page.reload()
        self.settle()

    def wait_for_address(self, part):
        """It is written at most twice a second."""
        self.page.wait_for_function("(part) => location.search.includes(part)", arg=part)

    def settle(self):
        """Wait until every command has been answered."""
        self.page.locator('[data-testid="stage"][aria-busy="false"]').wait_for()

    @property
    def step(self):
        return int(self.root.get_attribute("data-step"))

    @property
    def end(self):
        return int(self.control("Timeline").get_attribute("max"))

    def bring_back_closed_work(self):
        offer = self.page.get_by_role("region", name="Work from a closed tab")
        with self.page.expect_event("load"):
            offer.get_by_role("button", name="Bring it back").first.click()
        self.settle()

    @property
    def accuracy(self):
        return float(self.root.get_attribute("data-train-accuracy"))

    @property
    def status(self):
        return self.root.get_by_role("status").last

    @property
    def alert(self):
        return self.root.get_by_role("alert")

    @property
    def inspector(self):
        return self.root.locator(".inspector")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def control(self, label):
        return self.root.get_by_label(label, exact=True)

    def reveal(self, name):
        """Unfold what hides this control, as a student would with one click."""
        self.root.evaluate(REVEAL, name)

    def press(self, name):
        self.reveal(name)
        self.button(name).click()
        self.settle()

    def enter(self, label, value):
        """Key by key, as `fill` would get past a box that ignores the keyboard."""
        self.reveal(label)
        self.control(label).select_text()
        self.control(label).press_sequentially(f"{value}\n")
        self.settle()

    def choose(self, label, value):
        self.reveal(label)
        self.control(label).select_option(value)
        self.settle()

    def slide(self, label, position):
        self.reveal(label)
        self.control(label).fill(str(position))
        self.settle()

    def never_stop(self):
        self.reveal("Weights seed")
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

    def come_to_rest(self):
        """Pause if it is training, whatever else it is doing."""
        self.page.wait_for_function(
            """(root) => {
              const button = root.querySelector(".train");
              if (button.textContent === "Pause") button.click();
              return root.ariaBusy === "false" && button.textContent === "Train";
            }""",
            arg=self.root.element_handle(),
        )

    def close_dialogs(self):
        self.settle()  # Share opens only when its link has come
        for close in self.root.locator("dialog[open]").get_by_label("Close").all()[::-1]:
            close.dispatch_event("click")
        self.root.evaluate("root => root.querySelector(':popover-open')?.hidePopover()")

    def visit(self, group, title):
        self.page.get_by_role("button", name=group).click()
        self.page.get_by_role("menuitem", name=title).click()

    def shared(self, what):
        self.press("Share")
        self.press(what)
        url = self.control("Link").input_value()
        self.press("Close")
        return url

    def stroke(self, *places):
        """Through places given as shares of the plane's width and height."""
        box = self.root.locator(".plane").bounding_box()
        for index, (x, y) in enumerate(places):
            self.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=9)
            if not index:
                self.page.mouse.down()
        self.page.mouse.up()
        self.settle()

    def activations(self):
        menus = self.root.get_by_label("Activation of layer").all()
        return [menu.input_value() for menu in menus]

    def grip(self, layer):
        return self.root.get_by_role("button", name=f"layer {layer}: drag")

    def between_layers(self, before):
        box = self.root.locator(".column").nth(before).bounding_box()
        return box["x"] + box["width"], box["y"] + box["height"] / 2

    def drag(self, handle, end, by_touch=False):
        box = handle.bounding_box()
        start = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if by_touch:
            send = self.page.context.new_cdp_session(self.page).send
            halfway = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
            for kind, (x, y) in (("Start", start), ("Move", halfway), ("Move", end)):
                touch = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
                send("Input.dispatchTouchEvent", touch)
            send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
        self.root.locator(".ghost").wait_for(state="hidden")
        self.settle()

    @staticmethod
    def numbers_in(text):
        return [
            float(n) for n in re.findall(r"-?[0-9][0-9.]*(?:e-?[0-9]+)?", text.replace("−", "-"))
        ]

    def probe(self, x, y):
        """Click the plane, and read off the point and its class."""
        self.root.locator(".plane").click(position={"x": x, "y": y})
        self.settle()
        point, prediction = self.root.locator(".probe").inner_text().split(" → ")
        return self.numbers_in(point), prediction.split(",")[0]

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
