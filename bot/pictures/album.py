"""A campaign's uploaded pictures, fetched from its records when something is to be drawn."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import msgspec

from bot.embeds.message import Attachment
from bot.pictures.emblems import emblems
from bot.pictures.files import draw_emblem, draw_map
from engine.model.campaign import CLOCK
from engine.model.pictures import PICTURE, Picture, emblem_key
from engine.model.sector import Holder, Sector
from engine.model.sector_snapshot import holders
from engine.referee import Referee


class Album(NamedTuple):
    referee: Referee
    campaign: int

    async def images(self, keys: Iterable[str]) -> dict[str, bytes]:
        """The pictures now under these keys, by their digests."""
        wanted = frozenset(keys)
        return (
            await self.referee.recall(self.campaign, (PICTURE, wanted), partial(self._read, wanted)) if wanted else {}
        )

    async def map(self, sector: Sector) -> Attachment:
        return await draw_map(sector, await self._uploads(sector.gangs))

    async def picture(self, key: str, description: str) -> Attachment | None:
        """None once it has been undone."""
        found = (await self.images([key])).values()
        return next((Attachment("picture.webp", image, description) for image in found), None)

    async def emblem(self, gang: int) -> Attachment | None:
        """None for a gang that has left."""
        gangs = await self.referee.read(self.campaign, CLOCK, lambda scene: holders(scene.game))
        mark = emblems(gangs, await self._uploads(each for each in gangs if each.id == gang)).get(gang)
        return await draw_emblem(gang, mark) if mark else None

    async def _uploads(self, gangs: Iterable[Holder]) -> dict[str, bytes]:
        return await self.images(emblem_key(gang.id) for gang in gangs if gang.emblem)

    async def _read(self, keys: frozenset[str]) -> dict[str, bytes]:
        records = await self.referee.history.records(self.campaign, PICTURE, keys)
        pictures = (msgspec.json.decode(record.body, type=Picture) for record in records)
        return {picture.digest: picture.image for picture in pictures}
