"""A small worksheet, hand-ins for it, and a teaching page without a browser."""

import json
import secrets
from functools import cache

from playground.files.links import Link, write_link
from playground.files.model_file import write_run
from playground.live.common.wire import unpack
from playground.teaching.server.connection import TeachingConnection
from playground.teaching.worksheets.worksheet import Worksheet, write_worksheet
from tests.files.runs import small_run
from tests.live.tabs import encoded
from tests.teaching.hand_ins.test_checking import exercise, trained

MARKUP = '=1+1<img src=x onerror="alert(1)">'


def titled(title, percent):
    given = exercise("data", "units")
    goal = given.exercise.goal.model_copy(update={"percent": percent})
    task = given.exercise.model_copy(update={"title": title, "goal": goal})
    return Link(given.experiment, exercise=task)


EASY, HARD = titled("Easy", 70), titled("Hard", 100)
WORKSHEET = Worksheet.of(
    "Lab",
    [
        {"title": "Easy", "exercise": write_link(EASY), "question": "Why does it work?"},
        {"title": "Steps", "lesson": "universal?view=built"},
        {"title": "Hard", "exercise": write_link(HARD)},
        {"question": "What have you learned?"},
    ],
)


@cache
def models():
    """The first meets its goal, and the second does not."""
    return json.loads(write_run(trained(), EASY)), json.loads(write_run(small_run(), HARD))


def hand_in(name="Ada", answer="Because.", worksheet=WORKSHEET, parts=None):
    easy, hard = models()
    usual = [{"model": easy, "answer": answer}, {}, {"model": hard}, {"answer": "Much."}]
    file = {"format": "neural-playground-hand-in", "version": 1, "name": name}
    file |= {"worksheet": json.loads(write_worksheet(worksheet)), "parts": parts or usual}
    return json.dumps(file).encode()


class Visitor:
    """`secrets` go with each request: a key, or a class's id and a token."""

    def __init__(self, school, address="", **secrets):
        self.school, self.secrets = school, secrets
        self.line = TeachingConnection(school, address)

    def ask(self, kind, request=None, **fields):
        self.line._allowance = 100
        fields = {name: encoded(v) if isinstance(v, bytes) else v for name, v in fields.items()}
        command = {"kind": kind, **self.secrets, **fields}
        reply = unpack(self.line.reply(json.dumps({"command": command} | (request or {}))))
        return self.ask(kind, request, **fields) if "again" in reply else reply


class Teacher(Visitor):
    def __init__(self, school, worksheet=WORKSHEET):
        started = Visitor(school).ask("start", content=write_worksheet(worksheet))
        super().__init__(school, key=started["key"])
        self.class_id = started["class_id"]

    def newcomer(self, school=None):
        return Visitor(school or self.school, class_id=self.class_id, token=secrets.token_hex(16))

    def admit(self, name, school=None):
        student = self.newcomer(school)
        student.name = student.ask("join", name=name)["name"]
        return student

    def cards(self):
        return {card["name"]: card for card in self.ask("board")["cards"]}

    def hand_in_of(self, name):
        return self.ask("fetch", student=self.cards()[name]["id"])["content"].tobytes()
