"""The page's address, and the links and QR codes that Share offers."""

from functools import cache

import numpy as np
import segno

from playground.experiment.presets import preset
from playground.files.links import OWN_TABLE, TOO_LARGE, Link, write_link
from playground.files.links.settings import TooLargeError
from playground.live.requests import Share
from playground.live.wire import Json
from playground.live.workbench import Workbench

LONGEST_IN_A_QR_CODE = 1_500  # characters; a phone cannot read finer squares from a screen


@cache
def _opening_link() -> Link:
    return Link(preset())


def query_if_it_fits(link: Link) -> str | None:
    try:
        return write_link(link)
    except TooLargeError:
        return None


def address(bench: Workbench) -> str:
    """An address ends up in histories and logs, so an own table enters one only through Share."""
    link = bench.link()
    if link.experiment.data.kind == "table" and link.experiment.data != bench.linked_data:
        return f"{OWN_TABLE}=1"
    return "" if link == _opening_link() else query_if_it_fits(link) or f"{TOO_LARGE}=1"


def shared(bench: Workbench, share: Share) -> Json:
    given = bench.work.given
    link = given if share.what == "exercise" and given else bench.link(share.what == "step")
    try:
        url = f"{share.page}?{write_link(link)}"
    except TooLargeError as reason:
        return {"too_large": str(reason)}
    if len(url) > LONGEST_IN_A_QR_CODE:
        return {"url": url}
    return {"url": url, "squares": np.array(segno.make_qr(url, error="L").matrix, np.uint8)}
