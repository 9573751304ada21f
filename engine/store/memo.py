"""Small facts that delivery keeps, such as the id of the board's message. An undo never touches them."""

from collections.abc import Mapping

from cachetools import LRUCache
from sqlalchemy import bindparam, select

from engine.store.database import Database
from engine.store.directory import Directory
from engine.store.schema import Do, Write, memos

GLOBAL = 0  # in place of a campaign, for the bot's own facts

_MOST_CACHED = 10_000
_VALUE = select(memos.c.value).filter_by(campaign=bindparam("campaign"), key=bindparam("key"))


class Memo:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database = database
        self._directory = directory
        self._cache = LRUCache[tuple[int, str], bytes](_MOST_CACHED)

    async def get(self, campaign: int, key: str) -> bytes | None:
        if not self._exists(campaign):
            return None
        if self._cache.get((campaign, key)) is None:
            rows = await self._database.rows(_VALUE, campaign=campaign, key=key)
            if self._cache.get((campaign, key)) is None:  # unless it was set meanwhile
                self._cache[campaign, key] = (rows and rows[0].value) or b""
        return self._cache.get((campaign, key)) or None

    async def campaigns_with(self, key: str) -> list[int]:
        """The campaigns that have this memo. It scans every memo, so use it only at start-up."""
        query = select(memos.c.campaign).where(memos.c.key == key, memos.c.value.is_not(None))
        return [row.campaign for row in await self._database.rows(query)]

    async def set(self, campaign: int, key: str, value: bytes | None) -> None:
        """None, or no bytes, forgets it."""
        if writes := self.stage(campaign, {key: value}):
            await self._database.jot(writes)

    def stage(self, campaign: int, values: Mapping[str, bytes | None]) -> list[Write]:
        """Set them in memory, and give the writes that keep them."""
        if not self._exists(campaign):
            return []
        for key, value in values.items():
            self._cache[campaign, key] = value or b""
        return [(Do.NOTE, {"campaign": campaign, "key": key, "value": value}) for key, value in values.items()]

    def _exists(self, campaign: int) -> bool:
        return campaign == GLOBAL or self._directory.get(campaign) is not None
