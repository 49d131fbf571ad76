"""Looking up a typed code, with a limit on guesses. A class's link and QR code need no code."""

import re
from threading import Lock
from time import monotonic

from cachetools import TTLCache

from playground.errors import InputError
from playground.teaching import limits
from playground.teaching.classes.store import Store


class Codes:
    def __init__(self, store: Store) -> None:
        self._store, self._turn = store, Lock()
        # Each list holds one count, so that counting does not put off the end of its minute.
        self._wrong = TTLCache[object, list[int]](10_000, ttl=60, timer=lambda: monotonic())

    def class_id(self, typed: str, page: object, address: str) -> str:
        most = {page: limits.WRONG_CODES_OF_A_PAGE, address: limits.WRONG_CODES_OF_AN_ADDRESS}
        with self._turn:
            if any(self._wrong.get(who, [0])[0] >= limit for who, limit in most.items()):
                raise InputError(
                    "Too many wrong codes were tried. Wait a minute, or scan the QR code."
                )
            if found := self._store.id_for(re.sub(r"[\s-]", "", typed).upper()):
                return found
            for who in most:
                self._wrong.setdefault(who, [0])[0] += 1
        raise InputError("No class has that code. Check it, and try again.")
