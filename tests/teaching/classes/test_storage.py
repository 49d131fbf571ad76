"""Classes outlast a process, a disk and a release."""

import asyncio
import json
import os
import secrets
import shutil
import signal
import sqlite3
from contextlib import closing, suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from playground.live.common.wire import unpack
from playground.teaching.classes import database
from playground.teaching.worksheets.worksheet import write_worksheet
from tests.browser.harness import ROOT, serve
from tests.live.tabs import encoded
from tests.teaching.classes.test_access import marks
from tests.teaching.helpers import WORKSHEET, Visitor, hand_in


def test_two_processes_share_a_class(teacher, new_school):
    teacher.admit("Ada", new_school()).ask("hand-in", content=hand_in())
    assert teacher.hand_in_of("Ada") == hand_in()


def test_a_kill_during_a_hundred_hand_ins_loses_none_that_was_confirmed(teacher, monkeypatch):
    monkeypatch.setenv("NEURAL_PLAYGROUND_DATA", str(teacher.school.store.database.path.parent))
    students, confirmed = [teacher.admit(str(number)) for number in range(100)], set()

    async def send(server, student, bell):
        content = encoded(hand_in(answer=student.name))
        command = {"kind": "hand-in", "content": content, **student.secrets}
        url = f"ws://127.0.0.1:{server.port}/api/stage?page=teaching"
        async with connect(url, proxy=None, open_timeout=60) as socket:
            await bell.wait()
            with suppress(ConnectionClosed):
                await socket.send(json.dumps({"command": command}))
                assert unpack(await socket.recv())["handed_at"]
                confirmed.add(student.name)
                if len(confirmed) == 20:
                    os.kill(server.pid, signal.SIGKILL)

    async def all_at_once(server):
        bell = asyncio.Barrier(len(students))
        await asyncio.gather(*(send(server, student, bell) for student in students))

    with serve() as server:
        asyncio.run(all_at_once(server))
    assert len(confirmed) >= 20
    assert all(teacher.hand_in_of(name) == hand_in(answer=name) for name in confirmed)


def roster_of(board):
    everyone = [*board["cards"], *board["removed"]]
    students = [{name: each[name] for name in ("id", "name", "joined_at")} for each in everyone]
    about = {name: board[name] for name in ("code", "is_open", "expires_at")}
    return json.dumps(about | {"students": students}).encode()


def test_the_teachers_copy_restores_a_class_but_replaces_nothing_newer(teacher, new_school):
    ada, _, eve = map(teacher.admit, ("Ada", "Bo", "Eve"))
    teacher.ask("remove", student=teacher.cards()["Eve"]["id"])
    teacher.ask("joining", is_open=False)
    board, cards = teacher.ask("board"), teacher.cards()
    copy = {"content": write_worksheet(WORKSHEET), "roster": roster_of(board)}

    wiped = new_school("wiped")
    for visitor in (teacher, ada, eve):
        visitor.line = Visitor(wiped).line
    assert teacher.ask("board")["gone"] == ada.ask("join", name="Ada")["gone"] == "missing"
    teacher.ask("restore", **copy)
    assert teacher.ask("board") == board
    assert eve.ask("join", name="Eve")["gone"] == "removed"
    ada.ask("hand-in", content=hand_in(answer="Newer."))
    for card in cards.values():
        teacher.ask("restore-hand-in", student=card["id"], content=hand_in(), handed_at=5)
    assert teacher.hand_in_of("Ada") == hand_in(answer="Newer.")
    assert (teacher.hand_in_of("Bo"), teacher.cards()["Bo"]["handed_at"]) == (hand_in(), 5)

    teacher.ask("delete")
    teacher.ask("restore", **copy)
    assert teacher.ask("board")["gone"] == "deleted"


def test_the_classes_of_version_1_open_whole(new_school, set_clock, tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(ROOT / "tests/fixtures/classes-1.sqlite3", tmp_path / "data/classes.sqlite3")
    set_clock(1_800_000_000)
    teacher = Visitor(new_school(), key="1" * 32)
    board = teacher.ask("board")
    assert (board["code"], board["is_open"], len(board["removed"])) == ("ABC234", True, 1)
    row = marks(teacher)["Ada"]
    assert (row["part_1_result"], row["part_1_answer"]) == ("passed", "Because.")
    class_id = Visitor(teacher.school).ask("find", code="ABC234")["class_id"]
    ada = Visitor(teacher.school, class_id=class_id, token="2" * 32)
    assert ada.ask("join", name="") != ada.ask("join", name="Anyone") == {"name": "Ada"}


def test_a_newer_or_damaged_file_is_refused_and_left_alone(teacher, new_school, tmp_path):
    path = teacher.school.store.database.path
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (database.VERSION,)
        connection.execute(f"PRAGMA user_version = {database.VERSION + 1}")
    assert "newer" in Visitor(new_school(), **teacher.secrets).ask("board")["error"]
    (tmp_path / "damaged").mkdir()
    (damaged := tmp_path / "damaged" / path.name).write_bytes(content := secrets.token_bytes(4096))
    reply = Visitor(new_school("damaged"), **teacher.secrets).ask("board")
    assert reply.keys() == {"error"}
    assert damaged.read_bytes() == content
