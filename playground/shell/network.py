"""The address at which other computers reach this server, and which pages may call it."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from streamlit import config, net_util
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

EVERY_INTERFACE = (None, "", "0.0.0.0", "::")


def address_for_others(page: str) -> str | None:
    """`page` is the address in the teacher's browser. None: only this computer can open it."""
    url = urlsplit(page)
    if not _is_this_computer(url.hostname):
        return page
    # On another port, the page came through a proxy or a tunnel that we know nothing of.
    is_direct = url.netloc.endswith(f":{st.get_option('server.port')}")
    if not is_direct or st.get_option("server.address") not in EVERY_INTERFACE:
        return None
    if config.is_manually_set("browser.serverAddress"):
        host = st.get_option("browser.serverAddress")
    else:
        host = net_util.get_internal_ip()  # what Streamlit prints as the Network URL
    return None if _is_this_computer(host) else url._replace(netloc=f"{host}:{url.port}").geturl()


def is_own_page(origin: str | None, host: str | None) -> bool:
    """For a websocket route. Streamlit's check would ask an outside service for our address."""
    if not is_host_allowed(host):
        return False
    if origin is None:  # not a browser, so not another site acting through a student
        return True
    listed = {allowed.rstrip("/") for allowed in st.get_option("server.corsAllowedOrigins")}
    with suppress(ValueError):
        return origin in listed or urlsplit(origin).netloc == host
    return False


def _is_this_computer(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified
