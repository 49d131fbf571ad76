"""Every lesson's views. The lesson at /beyond-dense defines them in the module beyond_dense."""

from importlib import import_module
from pathlib import Path

from playground.ui.lessons.frame import View
from playground.ui.navigation import entries

LESSON_FOLDERS = ("represent", "learn")


def views_by_lesson(pages: Path) -> dict[str, dict[str, View]]:
    return {
        name: import_module(f"{__package__}.{name.replace('-', '_')}").VIEWS
        for name, entry in entries(pages).items()
        if entry.script.parent.name in LESSON_FOLDERS
    }
