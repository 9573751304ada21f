"""Group commit: writes that arrive together share one transaction."""

import asyncio
import logging
import time
from typing import NamedTuple

from engine.store.failures import Clash, Unavailable, cause, unavailable
from engine.store.schema import Write
from engine.store.write_connection import CLASHES, Rows, WriteConnection

log = logging.getLogger(__name__)

_SLOW_FAILURE_SECONDS = 0.5


class _Job(NamedTuple):
    writes: list[Write]
    durable: bool
    result: asyncio.Future[Unavailable | None]


class Writer:
    def __init__(self, writing: WriteConnection) -> None:
        self._connection = writing
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, writes: list[Write], durable: bool) -> asyncio.Future[Unavailable | None]:
        """All of the writes are made, or none; the result is None, or why not."""
        job = _Job(writes, durable, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="database writer")
        return job.result

    async def close(self) -> None:
        if self._task and not self._task.done():
            await asyncio.wait([self._task])
        await self._connection.close()

    async def _drain(self) -> None:
        batch: list[_Job] = []
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                if error := await self._commit(batch):
                    await self._recover(batch, error)
                # Yield, so that commands just answered and those waiting on their locks can join the next batch.
                await asyncio.sleep(0)
                await asyncio.sleep(0)
        finally:
            abandoned, self._waiting = [*batch, *self._waiting], []
            for job in abandoned:
                job.result.cancel()

    async def _commit(self, batch: list[_Job]) -> Exception | None:
        rows: Rows = {}
        for job in batch:
            for do, row in job.writes:
                rows.setdefault(do, []).append(row)
        try:
            await self._connection.write(rows, any(job.durable for job in batch))
        except Exception as error:
            return error
        _answer(batch, None)
        return None

    async def _recover(self, batch: list[_Job], first: Exception) -> None:
        """Each job is tried once more alone, unless the server has stopped answering."""
        if isinstance(first, TimeoutError):
            _refuse(batch, first)
            return
        for position, job in enumerate(batch):
            began = time.monotonic()
            error = await self._commit([job])
            if isinstance(error, CLASHES):
                _answer([job], Clash("The campaign changed at the same moment, so nothing was done. Try again."))
            elif error:
                # After a timeout the fault is the database's, and the rest would only wait as long again, each.
                timed_out = time.monotonic() - began > _SLOW_FAILURE_SECONDS
                _refuse(batch[position:] if timed_out else [job], error)
                if timed_out:
                    return


def _refuse(jobs: list[_Job], error: Exception) -> None:
    if any(job.writes for job in jobs):
        log.error("Cannot write to the database: %s", cause(error))
    for job in jobs:
        _answer([job], unavailable(error))


def _answer(jobs: list[_Job], failure: Unavailable | None) -> None:
    for job in jobs:
        if not job.result.done():
            job.result.set_result(failure)
