"""A student who does things at random, and does not wait to see what comes of them."""

import random
import re
import time

from playground.experiment.presets import preset
from playground.files.model_file import write_run
from playground.runs.run import Run

TYPED = ("1", "2", "3", "7", "16", "0", "0.05", "0.3", "-2", "1e6", "full", "two", "")
TABLE = "".join(f"{i / 7:.2f},{i * i % 11},{i % 3}\n" for i in range(30))
# One that a student could use now: in the open dialog, if there is one.
PICK = """(root, [selector, share]) => {
  const all = [...(root.querySelector(":modal") ?? root).querySelectorAll(selector)]
    .filter((one) => !one.disabled && one.ariaDisabled !== "true" && one.checkVisibility());
  const one = all[Math.floor(share * all.length)];
  one?.scrollIntoView({ block: "nearest", inline: "nearest" });
  window.picked = one;
  return one && { name: one.ariaLabel ?? one.textContent, ...one.getBoundingClientRect().toJSON() };
}"""
CHOOSE = """(share) => {
  const options = [...picked.options].filter((option) => !option.hidden);
  picked.value = options[Math.floor(share * options.length)].value;
  picked.dispatchEvent(new Event("change"));
}"""


class Wanderer:
    """It aims at places on the screen, so a control that has moved or gone never holds it up."""

    def __init__(self, stage, seed):
        self.stage, self.random, self.trail = stage, random.Random(seed), []
        self.files = [b"{", TABLE.encode(), write_run(Run(preset("iris")))]
        self.attach()

    def attach(self):
        self.page, self.root = self.stage.page, self.stage.root.element_handle()
        self.page.on("filechooser", lambda chooser: None)  # or a stray click opens a real one

    def act(self):
        weights = {
            self.train: 6,
            self.press: 6,
            self.change: 4,
            self.slide: 3,
            self.type: 3,
            self.drag: 3,
            self.rewind: 3,
            self.edit: 2,
            self.draw: 3,
            self.undo: 3,
            self.open: 1,
            self.visit: 1,
            self.reload: 0.5,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        self.trail.append(action.__name__)
        action()
        time.sleep(self.random.choice((0, 0, 0, 0.03, 0.15)))

    def notice(self):
        return self.root.evaluate("root => root.querySelector('.notice').textContent")

    def aim(self, selector, anywhere=False):
        box = self.root.evaluate(PICK, [selector, self.random.random()])
        x, y = (self.random.random() if anywhere else 0.5 for _ in "xy")
        if not box:
            return None
        self.trail[-1] += f" {box['name']:.40}"
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click(self, selector, anywhere=False):
        if place := self.aim(selector, anywhere):
            self.page.mouse.click(*place)
        return bool(place)

    def sweep(self, start, end):
        if start and end:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=2)
            self.page.mouse.up()

    def train(self):
        self.click(".train, dialog .primary")

    def press(self):
        parts = (".toolbar", ".settings", ".card", ".result", ".exercise, .status, dialog")
        self.click(f":is({self.random.choice(parts)}) :is(button, summary, .check, .plane)")

    def change(self):
        if self.aim("select"):
            self.page.evaluate(CHOOSE, self.random.random())

    def slide(self):
        self.click("[type=range]", anywhere=True)

    def type(self, selector=".number"):
        if self.click(selector):
            self.page.keyboard.type(text := self.random.choice(TYPED))
            self.page.keyboard.press(self.random.choice(("Enter", "Enter", "Tab")))
            self.trail[-1] += f" {text}"

    def drag(self):
        handle = self.aim(self.random.choice((".chip", ".grip")))
        self.sweep(handle, self.aim(".area, .scores", anywhere=True))

    def rewind(self):
        self.sweep(*(self.aim(".timeline input", anywhere=True) for _ in range(2)))

    def edit(self):
        self.click(".unit")
        self.type(".inspector .number")

    def draw(self):
        self.click(".brush [aria-pressed=false]")
        self.sweep(*(self.aim(".plane", anywhere=True) for _ in range(2)))

    def undo(self):
        self.page.keyboard.press(self.random.choice(("Control+z", "Control+z", "Control+Shift+z")))

    def open(self):
        content = self.random.choice(self.files)
        name = "model.json" if content.startswith(b"{") else "table.csv"
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.stage.root.locator(".toolbar [type=file]").set_input_files(file)

    def visit(self):
        """Another page, and from there back, on to the playground, or into an exercise."""
        page, way = self.page, self.random.choice(("back", "menu", "exercise"))
        self.trail[-1] += f" {way}"
        self.stage.close_dialogs()
        if way == "exercise" or self.random.random() < 0.5:
            self.stage.visit("Teach", "Exercises")
            page.get_by_role("link", name="Build your own").wait_for()
        else:
            page.get_by_role("link", name="Compare", exact=True).click()
            page.get_by_test_id("compare").wait_for()
        if way == "back":
            page.go_back()
        elif way == "menu":
            page.get_by_role("link", name="Playground", exact=True).click()
        else:
            links = page.get_by_test_id("stPageLink").filter(
                has_not_text=re.compile("hand-ins|worksheet")
            )
            links.nth(self.random.randrange(9)).click()
        self.stage.root.wait_for()

    def reload(self):
        self.page.reload()
        self.attach()
