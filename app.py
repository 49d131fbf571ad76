"""Neural Playground. Start it with `streamlit run app.py`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from playground.lessons.common.routes import LESSON_ROUTES
from playground.live.server import startup
from playground.live.server.socket import stage_route
from playground.shell.navigation import LOGO, WORDMARK, run_chosen_page
from playground.shell.script_cache import KeepScripts
from playground.teaching.server.component import worksheet_bar
from playground.teaching.server.connection import TeachingConnection
from playground.teaching.server.school import expiring_classes, school

PAGES = Path(__file__).with_name("pages")
SCHOOL = school(PAGES)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    async with startup.lifespan(app), expiring_classes(SCHOOL):
        yield


def main() -> None:
    st.set_page_config(page_title="Neural Playground", page_icon=str(LOGO), layout="wide")
    st.logo(WORDMARK)
    with worksheet_bar(SCHOOL):
        run_chosen_page(PAGES)


app = st.App(
    main,
    routes=[stage_route({"teaching": partial(TeachingConnection, SCHOOL)}), *LESSON_ROUTES],
    middleware=[Middleware(KeepScripts)],
    lifespan=lifespan,
)
