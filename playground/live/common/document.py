"""The server's side of the document in which a tab keeps its student's work.

A document is a set of parts, each named by the digest of its bytes, so a table is stored once
however many runs use it. The tab stores the parts without reading them, and sends one back when it
is asked for. The server keeps only a small cache.
"""

import hashlib
from collections.abc import Collection, Mapping
from typing import Annotated

import numpy as np
from pydantic import Field

from playground.errors import InputError
from playground.live.common.wire import Json

Digest = Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
CACHED_BYTES = 1_000_000


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


class MissingPartsError(Exception):
    """The tab has these parts, and must repeat its request with them."""

    def __init__(self, digests: Collection[str]) -> None:
        self.digests = sorted(digests)


class Document:
    def __init__(self) -> None:
        self.root: str | None = None  # the part that names all the others, as the tab has it
        self.in_tab: set[str] = set()
        self._parts: dict[str, bytes] = {}
        self._asked_for: set[str] = set()

    def __contains__(self, digest: str) -> bool:
        return digest in self._parts or digest in self.in_tab

    def footprint(self) -> int:
        return sum(map(len, self._parts.values()))

    def add(self, content: bytes) -> str:
        digest = digest_of(content)
        self._parts[digest] = content
        return digest

    def receive(self, parts: Mapping[str, bytes]) -> None:
        for digest in self._asked_for & parts.keys():
            if self.add(parts[digest]) != digest:
                raise InputError("A part of the saved work is damaged.")

    def fetch(self, digests: Collection[str]) -> None:
        """Asks the tab for all of these at once, unless they are here."""
        self._asked_for = (self.in_tab & set(digests)) - self._parts.keys()
        if self._asked_for:
            raise MissingPartsError(self._asked_for)

    def read(self, digest: str) -> bytes:
        self.fetch([digest])
        if digest not in self._parts:
            raise InputError("A part of the saved work is missing.")
        return self._parts[digest]

    def update(self, root: str, used: Collection[str], held_back: Collection[str]) -> Json:
        """What the tab must add and remove to hold these parts."""
        used = {root, *used}
        added = (used & self._parts.keys()) - self.in_tab - set(held_back)
        removed = self.in_tab - used
        parts = {digest: np.frombuffer(self._parts[digest], np.uint8) for digest in added}
        self.root, self.in_tab = root, (self.in_tab - removed) | added
        self._trim_cache(used)
        return {"root": root, "added": parts, "removed": sorted(removed)}

    def _trim_cache(self, used: Collection[str]) -> None:
        room = CACHED_BYTES
        for digest, content in reversed(self._parts.copy().items()):
            if digest not in used or (digest in self.in_tab and len(content) > room):
                del self._parts[digest]
            else:
                room -= len(content)
