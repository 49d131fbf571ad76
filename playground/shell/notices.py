"""Messages that may quote a link or a file. Streamlit's own would read them as Markdown."""

from html import escape

import streamlit as st

STYLE = "padding: .6rem 1rem; border-radius: .5rem; background: #d55e0026; overflow-wrap: anywhere"


def notice(text: str) -> None:
    st.html(f'<div role="alert" style="{STYLE}">{escape(text)}</div>')
