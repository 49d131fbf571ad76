"""Neural Playground. Start it with `streamlit run app.py`."""

from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware

from playground.ui.caching import KeepScripts
from playground.ui.navigation import run_chosen_page
from playground.ui.shell import LOGO, WORDMARK, lifespan
from playground.ui.stage.socket import stage_route


def main() -> None:
    st.set_page_config(page_title="Neural Playground", page_icon=str(LOGO), layout="wide")
    st.logo(WORDMARK)
    run_chosen_page(Path(__file__).with_name("pages"))


app = st.App(main, routes=[stage_route()], middleware=[Middleware(KeepScripts)], lifespan=lifespan)
