"""The menu is the folder `pages`: 3_warping.py is at /warping, and its docstring is its title."""

import ast
from functools import cache
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from playground.shell.address import visit

HOME = "train"
GROUPS = {
    "": "",
    "What networks represent": "represent",
    "How networks learn": "learn",
    "Teach": "teach",
}
IN_TOP_MENU = ("barron",)  # a lesson that keeps its place in the course, but not in its group
STYLE = Path(__file__).with_name("pages.css")
MENU_SCRIPT = STYLE.with_name("menu.js")
LOGO, WORDMARK = STYLE.with_name("logo.svg"), STYLE.with_name("wordmark.svg")


class Entry(NamedTuple):
    group: str
    title: str
    script: Path


@cache
def entries(folder: Path) -> dict[str, Entry]:
    """By the page's name in its address."""
    return {
        script.stem.partition("_")[2]: Entry(group, _title(script), script)
        for group, subfolder in GROUPS.items()
        for script in sorted((folder / subfolder).glob("[0-9]*_*.py"))
    }


def _title(script: Path) -> str:
    return ast.get_docstring(ast.parse(script.read_bytes())) or script.stem


class HomeLink(st.Page):
    """Streamlit gives a link to the first page no path, so in a new tab it would stay put."""

    url_path = "./"


def run_chosen_page(folder: Path) -> None:
    menu: dict[str, list[st.Page]] = {}
    pages = st.session_state["pages"] = {}
    st.session_state["pages_folder"] = folder
    for name, (group, title, script) in entries(folder).items():
        pages[name] = st.Page(script, title=title, url_path=name, default=name == HOME)
        menu.setdefault("" if name in IN_TOP_MENU else group, []).append(pages[name])
    pages[HOME] = HomeLink(entries(folder)[HOME].script, url_path=HOME, default=True)
    chosen = st.navigation(menu, position="top")
    st.html(STYLE)
    closer = f"<script>{MENU_SCRIPT.read_text()}</script>"
    st.container(key="menu_script").html(closer, unsafe_allow_javascript=True)
    with visit(chosen.url_path, chosen.title):
        chosen.run()


def pages_folder() -> Path:
    return st.session_state["pages_folder"]


def hide_menu() -> None:
    st.html("<style>.stApp { --menu-height: 0.5rem } .stAppHeader { display: none }</style>")


def go_to(name: str, fields: dict[str, str] | None = None) -> None:
    st.switch_page(entries(pages_folder())[name].script, query_params=fields)


def link_to(name: str, label: str, fields: dict[str, str] | None = None) -> None:
    page = st.session_state["pages"][name]
    st.page_link(page, label=label, icon=":material/arrow_forward:", query_params=fields)
