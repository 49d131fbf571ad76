"""The page's title, and the choice of view."""

import streamlit as st

from playground.ui.barron import arithmetic_view, controls, fits_view, practice_view, rates_view

VIEWS = {
    "Error against h": rates_view.against_h,
    "Error against p": rates_view.against_p,
    "See the fits": fits_view.show,
    "The arithmetic": arithmetic_view.show,
    "In practice": practice_view.show,
}
# Close enough together that the charts and their conclusions share a projector's screen.
STYLE = """<style>
.stMainBlockContainer { padding-top: 3.75rem; }
.st-key-barron_table { overflow-x: auto; white-space: nowrap; }
</style>"""


def show() -> None:
    st.html(STYLE)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("How fast does the error fall?", anchor=False)
        names = {name: name for name in VIEWS}
        view = controls.choice(
            "View", "view", names, next(iter(VIEWS)), label_visibility="collapsed"
        )
    VIEWS[view]()
