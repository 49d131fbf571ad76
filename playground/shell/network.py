"""The address at which other computers reach this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from streamlit import config, net_util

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


def _is_this_computer(host: str | None) -> bool:
    try:
        address = ip_address(host or "")
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified
