"""Neural Playground. Start it with `streamlit run app.py`."""

import streamlit as st

from playground.ui.shell import LOGO, lifespan


def main() -> None:
    st.set_page_config(page_title="Neural Playground", page_icon=str(LOGO), layout="wide")
    st.logo(LOGO)
    pages = [
        st.Page("pages/train.py", title="Playground", default=True),
    ]
    st.navigation(pages, position="top").run()


app = st.App(main, lifespan=lifespan)
