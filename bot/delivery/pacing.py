"""Keeping DMs that go out together within Discord's limits."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

_PEOPLE_AT_ONCE = 16
_WINDOW_SECONDS = 1.25  # over a second, since a request can arrive later than its turn, and bunch with the next


class Pacer:
    """Lets at most so many requests begin in any one second, in the order that they asked."""

    def __init__(self, a_second: int) -> None:
        self._starts = deque[float](maxlen=a_second)

    async def wait(self) -> None:
        now, starts = asyncio.get_running_loop().time(), self._starts
        start = max(now, starts[0] + _WINDOW_SECONDS) if len(starts) == starts.maxlen else now
        starts.append(start)
        if start > now:
            await asyncio.sleep(start - now)


async def together(work: Callable[[T], Awaitable[None]], things: Iterable[T]) -> list[Exception]:
    """Do the work for several at once, and give the failures. One that fails holds up no other."""
    waiting, failures = deque(things), list[Exception]()

    async def worker() -> None:
        while waiting:
            try:
                await work(waiting.popleft())
            except Exception as error:
                failures.append(error)
            await asyncio.sleep(0)  # lets an interaction in between two people

    await asyncio.gather(*(worker() for _ in range(min(len(waiting), _PEOPLE_AT_ONCE))))
    return failures
