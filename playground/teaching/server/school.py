"""What all the teaching pages of one server process share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cache
from pathlib import Path

from playground.errors import InputError
from playground.live.server.hub import Hub
from playground.live.server.shared import HUB
from playground.teaching.classes.codes import Codes
from playground.teaching.classes.database import Database, data_folder
from playground.teaching.classes.store import Store


class School:
    def __init__(self, folder: Path, hub: Hub, pages: Path) -> None:
        self.store = Store(Database(folder))
        self.codes, self.hub, self.pages = Codes(self.store), hub, pages


@cache
def school(pages: Path) -> School:
    return School(data_folder(), HUB, pages)


@asynccontextmanager
async def expiring_classes(school: School) -> AsyncIterator[None]:
    """Deletes each class within an hour of its date, even if nobody comes."""

    async def every_hour() -> None:
        while True:
            with suppress(InputError):  # it is in the log
                await asyncio.to_thread(school.store.delete_expired)
            await asyncio.sleep(3600)

    task = asyncio.create_task(every_hour())
    yield
    task.cancel()
