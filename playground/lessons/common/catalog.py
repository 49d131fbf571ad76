"""Every lesson's views: the VIEWS of its script, which draws nothing unless it is the page."""

from functools import cache
from pathlib import Path
from runpy import run_path

from playground.lessons.common.frame import View
from playground.shell.navigation import entries

LESSON_FOLDERS = ("represent", "learn")


@cache
def views_by_lesson(pages: Path) -> dict[str, dict[str, View]]:
    return {
        name: run_path(str(entry.script))["VIEWS"]
        for name, entry in entries(pages).items()
        if entry.script.parent.name in LESSON_FOLDERS
    }
