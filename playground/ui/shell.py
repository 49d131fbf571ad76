"""What the server does once, for all pages."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from threadpoolctl import threadpool_limits

from playground.live.catalog import catalog

LOGO = Path(__file__).with_name("logo.svg")
WORDMARK = LOGO.with_name("wordmark.svg")


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # At these sizes more threads only get in each other's way, and in other students'.
    threadpool_limits(1)
    catalog()  # now, not while the first student waits
    # The modules live for ever, so the collector need not walk them between two frames.
    gc.freeze()
    yield
