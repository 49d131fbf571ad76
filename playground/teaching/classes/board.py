"""The teacher's board: how each student stands, with those who are stuck first."""

import json
from base64 import b64encode
from collections.abc import Sequence
from sqlite3 import Row

from playground.live.common.wire import Json
from playground.wording import counted

STATUSES = ("stuck", "working", "goal met", "handed in", "away")  # in the board's order
AWAY_AFTER = 10  # seconds without a report
STUCK_AFTER = 5  # minutes at one exercise without meeting its goal


def cards(students: Sequence[Row], since: int, now: float) -> list[Json]:
    """`students` are in the order of joining, which numbers them while the names are hidden."""
    present = (row for row in students if row["name"] is not None)
    numbers = {row["id"]: number for number, row in enumerate(students, start=1)}
    found = [_card(row, since, now) | {"number": numbers[row["id"]]} for row in present]
    return sorted(found, key=lambda card: STATUSES.index(card["status"]))


def _card(student: Row, since: int, now: float) -> Json:
    report = json.loads(student["report"] or "{}")
    status, remark = _status(report, now - student["seen_at"] < AWAY_AFTER, student["handed_at"])
    card = {name: student[name] for name in ("id", "name", "joined_at", "handed_at")}
    card |= {name: report.get(name) for name in ("part", "minutes", "done", "step", "score")}
    if student["revision"] > since:
        card |= {"link": student["link"], "picture": b64encode(student["picture"] or b"").decode()}
    return card | {"status": status, "remark": remark}


def _status(report: Json, is_here: bool, handed_at: float | None) -> tuple[str, str]:
    """With the sentence beside it."""
    shortfall, minutes = report.get("shortfall"), report.get("minutes", 0)
    is_met = report.get("is_met")
    if is_here and not is_met:
        if report.get("diagnosis"):
            return "stuck", report["diagnosis"]
        if shortfall and minutes >= STUCK_AFTER and not handed_at:
            return "stuck", f"After {counted(minutes, 'minute')} here, {shortfall}."
    if handed_at:
        return "handed in", ""
    if not is_here:
        return "away", ""
    return "goal met" if is_met else "working", ""
