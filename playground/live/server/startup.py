"""What the server does once, for all pages."""

import asyncio
import ctypes
import gc
import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

from threadpoolctl import threadpool_limits

from playground.live.common.catalog import catalog
from playground.live.server.shared import HUB


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    # At these sizes more threads only get in each other's way, and in other students'.
    threadpool_limits(1)
    # Now, and not while a class waits. Streamlit imports pandas for the first menu that it draws.
    catalog()
    import_module("pandas")
    # The modules live for ever, so the collector need not walk them between two frames.
    gc.freeze()

    tidying = asyncio.create_task(tidy_up())
    yield
    tidying.cancel()


async def tidy_up() -> None:
    """Gives back the memory of students who have left, even if nobody comes after them."""
    while True:
        await asyncio.sleep(10)
        if HUB.take_stock():
            gc.collect()
            if platform.libc_ver()[0] == "glibc":  # it keeps freed memory until it is asked
                ctypes.CDLL(None).malloc_trim(0)
