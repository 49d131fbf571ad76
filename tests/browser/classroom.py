"""A teacher's and a student's pages, as they use them."""

import json
import re
from pathlib import Path

from tests.browser.stage import Stage


class Teacher:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.board = page.get_by_test_id("class")
        self.cards = self.board.get_by_role("list", name="Students").get_by_role("listitem")

    def press(self, name):
        self.page.get_by_test_id("stMain").get_by_role("button", name=name, exact=True).last.click()

    def choose(self, worksheet="Lab A"):
        self.page.goto(f"{self.url}/worksheets")
        self.page.get_by_role("button", name=worksheet).click()

    def start_class(self, worksheet="Lab A"):
        """Returns the code."""
        self.choose(worksheet)
        self.press("Start a class")
        return self.board.get_by_test_id("code").filter(has_text=re.compile(".")).inner_text()

    def card(self, name):
        return self.cards.filter(has=self.page.get_by_text(name, exact=True))

    def copied(self, label):
        """What that button puts on the clipboard."""
        self.page.evaluate(
            """() => addEventListener("copy", (copy) => {
              window.copied = copy.composedPath()[0].value;
            })"""
        )
        self.press(label)
        return self.page.evaluate("window.copied")

    def download(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        return Path(download.value.path()).read_bytes()


class Pupil:
    def __init__(self, page):
        self.page, self.bar = page, page.get_by_test_id("worksheet")
        self.dialog = self.bar.get_by_role("dialog")
        self.answer = self.bar.get_by_placeholder("Your answer")

    def try_to_join(self, url, code, name):
        self.page.goto(f"{url}/join")
        self.page.get_by_label("The code on the board").fill(code)
        self.page.keyboard.press("Enter")
        self.page.get_by_label("Your name").fill(name)
        self.page.keyboard.press("Enter")

    def join(self, url, code, name):
        self.try_to_join(url, code, name)
        self.bar.wait_for()
        return self

    def part(self, number):
        return self.bar.get_by_role("link", name=f"Part {number}:")

    def exercise(self, number, title):
        self.part(number).click()
        self.page.get_by_test_id("stage").get_by_role("heading", name=title).wait_for()
        return Stage(self.page)

    def open_hand_in(self):
        self.bar.get_by_role("button", name="Hand in").click()
        self.dialog.locator("form").wait_for()

    def hand_in(self):
        """To the class. Returns once the server has confirmed it."""
        self.open_hand_in()
        self.dialog.get_by_role("button", name="Hand in").click()
        self.dialog.get_by_text("Handed in at").wait_for()
        self.page.keyboard.press("Escape")

    def hand_in_file(self, name):
        """With no class."""
        self.open_hand_in()
        self.dialog.get_by_label("Your name").fill(name)
        with self.page.expect_download() as download:
            self.page.keyboard.press("Enter")
        self.page.keyboard.press("Escape")
        return json.loads(Path(download.value.path()).read_bytes())
