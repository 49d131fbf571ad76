"""The page's address, and the links and QR codes that Share offers."""

from collections.abc import Callable
from functools import cache

import numpy as np
import segno

from playground.experiment.presets import preset
from playground.files.links import OWN_TABLE, TOO_LARGE, Link, write_link
from playground.files.links.settings import TooLargeError
from playground.files.links.views import View
from playground.files.queries import as_query
from playground.live.common.wire import Json
from playground.live.train.requests import Share
from playground.live.train.workbench import Workbench

LONGEST_IN_A_QR_CODE = 1_500  # characters; a phone cannot read finer squares from a screen


@cache
def _opening_link() -> Link:
    return Link(preset())


def query_if_it_fits(link: Link, view: View | None = None) -> str | None:
    try:
        return write_link(link, view)
    except TooLargeError:
        return None


def address(bench: Workbench, view: View) -> str:
    """An address ends up in histories and logs, so an own table enters one only through Share."""
    link = bench.link()
    has_table = any(each and each.experiment.data.kind == "table" for each in (link, link.start))
    if has_table and not bench.work.has_linked_table:
        return as_query({OWN_TABLE: "1"} | view.link_fields())
    if link == _opening_link():
        return as_query(view.link_fields())
    return query_if_it_fits(link, view) or as_query({TOO_LARGE: "1"} | view.link_fields())


def shared(bench: Workbench, share: Share, for_others: Callable[[str], str | None]) -> Json:
    """`for_others` gives the page's address for other computers, if they can reach it."""
    given, page = bench.work.given, for_others(share.page)
    link = given if share.what == "exercise" and given else bench.link(share.what == "step")
    try:
        url = f"{page or share.page}?{write_link(link, share.shown)}"
    except TooLargeError as reason:
        return {"too_large": str(reason)}
    if not page or len(url) > LONGEST_IN_A_QR_CODE:
        return {"url": url, "is_local": not page}
    return {"url": url, "squares": np.array(segno.make_qr(url, error="L").matrix, np.uint8)}
