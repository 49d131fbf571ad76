"""The replies to whoever holds a class's key."""

from time import time

import numpy as np

from playground.experiment.validation import validated
from playground.files.documents import parse_json
from playground.live.common.wire import Json
from playground.teaching.classes.board import cards
from playground.teaching.classes.marking import Marking
from playground.teaching.classes.store import Copy, Store, id_of
from playground.teaching.hand_ins.marks_table import marks_csv, marks_html, marks_summary
from playground.teaching.hand_ins.report import for_excel
from playground.teaching.server import requests
from playground.teaching.server.worksheets import link_for_students
from playground.teaching.worksheets.worksheet import read_worksheet, write_worksheet


def answer(command: requests.AsTeacher, store: Store) -> Json:
    key = command.key
    match command:
        case requests.Whole(kind="class"):
            class_id = id_of(key)
            invitation = link_for_students(command.root, f"class={class_id}")
            worksheet = parse_json(store.worksheet(class_id))
            return {"class_id": class_id, "invitation": invitation, "worksheet": worksheet}
        case requests.Board(since=since):
            return _board(store, key, since)
        case requests.ShowMarks(hides_names=hides_names):
            marking = Marking(store, key)
            marks = marking.without_names() if hides_names else marking.marks
            return {
                "left": marking.left,
                "summary": marks_summary(marking.worksheet, marks),
                "html": marks_html(marking.worksheet, marks),
            }
        case requests.Whole(kind="csv" | "archive"):
            if (marking := Marking(store, key)).left:
                return {"again": 0}
            if command.kind == "archive":
                return _file(marking.archive())
            return _file(for_excel(marks_csv(marking.worksheet, marking.marks)))
        case requests.Whole(kind="delete"):
            store.delete(key)
        case requests.SetOpen(is_open=is_open):
            store.set_open(key, is_open)
        case requests.OneStudent(kind="fetch"):
            return _file(store.hand_in_of(key, command.student))
        case requests.OneStudent(kind="remove"):
            store.remove(key, command.student)
        case requests.RestoreClass():
            copy = validated(Copy, parse_json(command.roster))
            store.restore(key, write_worksheet(read_worksheet(command.content)), copy)
        case requests.RestoreHandIn():
            store.restore_hand_in(key, command.student, command.content, command.handed_at)
    return {}


def _board(store: Store, key: str, since: int) -> Json:
    about, students = store.board(key, since)
    removed = (row for row in students if row["name"] is None)
    return {
        "code": about["code"],
        "is_open": bool(about["is_open"]),
        "expires_at": about["expires_at"],
        "revision": max((row["revision"] for row in students), default=0),
        "cards": cards(students, since, time()),
        "removed": [{name: row[name] for name in ("id", "name", "joined_at")} for row in removed],
    }


def _file(content: bytes) -> Json:
    return {"content": np.frombuffer(content, np.uint8)}
