"""A cache of a limited size in bytes, which drops the least recently used results first."""

import pickle
from typing import Any

from cachetools import LRUCache


def sized_cache(most_bytes: int) -> LRUCache[Any, Any]:
    # A result larger than the cache counts as filling it, and so stays until the next arrives.
    # If it were refused, its job would be run again without end.
    return LRUCache(most_bytes, lambda result: min(len(pickle.dumps(result)), most_bytes))
