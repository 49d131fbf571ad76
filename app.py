"""Neural Playground. Start it with `streamlit run app.py`."""

import streamlit as st

from playground.ui.shell import LOGO, WORDMARK, lifespan
from playground.ui.stage.socket import stage_route


def main() -> None:
    st.set_page_config(page_title="Neural Playground", page_icon=str(LOGO), layout="wide")
    st.logo(WORDMARK)
    pages = [
        st.Page("pages/train.py", title="Playground", default=True),
        st.Page("pages/barron.py", title="Barron rates", url_path="barron"),
    ]
    st.navigation(pages, position="top").run()


app = st.App(main, routes=[stage_route()], lifespan=lifespan)
