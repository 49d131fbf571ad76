"""Every lesson's views: the VIEWS of its script, which draws nothing unless it is the page."""

from functools import cache
from pathlib import Path
from runpy import run_path

from playground.lessons.common.scene import View
from playground.shell.navigation import Entry, entries

LESSON_FOLDERS = ("represent", "learn")


def lesson_entries(pages: Path) -> dict[str, Entry]:
    """In the order of the course."""
    return {
        name: entry
        for name, entry in entries(pages).items()
        if entry.script.parent.name in LESSON_FOLDERS
    }


@cache
def views_of(lesson: Entry) -> dict[str, View]:
    return run_path(str(lesson.script))["VIEWS"]


def views_by_lesson(pages: Path) -> dict[str, dict[str, View]]:
    return {name: views_of(entry) for name, entry in lesson_entries(pages).items()}
