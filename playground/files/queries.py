"""The part of an address after its question mark."""

from collections.abc import Mapping
from urllib.parse import urlencode

FOREIGN = ("utm_", "fbclid", "gclid", "mc_", "embed")


def as_query(fields: Mapping[str, str]) -> str:
    return urlencode(fields, safe=",:")


def is_foreign(name: str) -> bool:
    """Added on the way, by a mail program or a course site, or meant for Streamlit."""
    return name.startswith(FOREIGN)
