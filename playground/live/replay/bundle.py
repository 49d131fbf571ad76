"""The replay's JavaScript and styles as text, so that its page needs no other file."""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from pathlib import Path

WEB = Path(__file__).parents[1] / "web"
RELATIVE_IMPORT = re.compile(r'(?<= from ")\.[^"]+(?=";)')


@cache
def import_map() -> str:
    """Each module as a data address. That has no folder, so imports name modules by their paths."""
    addresses: dict[str, str] = {}

    def add(path: str) -> str:
        path = posixpath.normpath(path)
        if path not in addresses:
            addresses[path] = ""  # modules may import each other
            folder, source = posixpath.dirname(path), (WEB / path).read_text("utf-8")
            source = RELATIVE_IMPORT.sub(lambda name: add(posixpath.join(folder, name[0])), source)
            addresses[path] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
        return path

    add("replay/main.js")
    return json.dumps({"imports": addresses})


@cache
def style_sheet() -> str:
    names = (
        "frame",
        "controls",
        "toolbar",
        "network",
        "result",
        "views",
        "fit",
        "embedded",
        "replay",
    )
    return "".join((WEB / f"styles/{name}.css").read_text("utf-8") for name in names)
