import gc
import json
import tracemalloc

import pytest

from playground.live.common.wire import unpack
from playground.live.server import connection
from playground.live.server import hub as hub_module
from playground.live.server.connection import Connection


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "must be JSON"),
        ("[]", "object"),
        ('{"command": {"kind": "fly"}}', "fly"),
        ('{"command": {"kind": "play", "frames": 999, "steps_per_frame": 1}}', "60"),
        ('{"command": {"kind": "model", "content": "a"}}', "base64"),
        ("[" * 5_000, "too many parts"),
        (json.dumps({"command": {"kind": "preset", "name": "x" * 9_000}}), "8,000 characters"),
    ],
    ids=range(7),
)
def test_a_bad_request_is_refused_with_its_cause(hub, text, cause):
    assert cause in unpack(Connection(hub).reply(text))["error"]


def test_an_oversized_file_is_refused_unread(hub):
    text = "x" * (connection.LONGEST_WITH_A_FILE + 1)
    assert "16 MB" in unpack(Connection(hub).reply(text))["error"]


def test_a_flood_is_refused_until_it_has_waited(hub, monkeypatch):
    now = 0.0
    monkeypatch.setattr(connection, "monotonic", lambda: now)
    line, text = Connection(hub), '{"command": {"kind": "show"}}'
    replies = [unpack(line.reply(text)) for _ in range(connection.BURST + 50)]
    assert sum("again" in reply for reply in replies) in (50, 51)
    assert "100 requests a second" in replies[-1]["error"]
    now += replies[-1]["again"] + 1e-9
    assert "again" not in unpack(line.reply(text))


def test_the_longest_idle_student_gives_way_and_is_told_so(new_student, monkeypatch):
    monkeypatch.setattr(hub_module, "MOST_SESSIONS", 2)
    active, idle = new_student(), new_student()
    active.ask("step")
    new_student()
    assert idle.ask("show") == {"lost": True}
    assert active.ask("show")["still"]["step"] == 1


def test_students_do_not_share_a_run(student, new_student):
    other = new_student()
    student.train(5)
    assert other.ask("show")["still"]["step"] == 0


def test_memory_stays_level_over_a_long_run(student, hub):
    student.ask("preset", name="xor")
    hub.seats[student.session].session.run.checkpoints.capacity = 16  # so that it fills sooner
    sizes = []
    tracemalloc.start()
    for steps in (4_000, 12_000):
        student.train(steps)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 100_000  # 8 bytes a step would be this much
