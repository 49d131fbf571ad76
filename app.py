"""Neural Playground. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from playground.lessons.common.routes import LESSON_ROUTES
from playground.live.server.socket import stage_route
from playground.live.server.startup import lifespan
from playground.shell.navigation import LOGO, WORDMARK, run_chosen_page
from playground.shell.script_cache import KeepScripts


def main() -> None:
    st.set_page_config(page_title="Neural Playground", page_icon=str(LOGO), layout="wide")
    st.logo(WORDMARK)
    run_chosen_page(Path(__file__).with_name("pages"))


app = st.App(
    main,
    routes=[stage_route(), *LESSON_ROUTES],
    middleware=[Middleware(KeepScripts)],
    lifespan=lifespan,
)
