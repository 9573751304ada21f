"""/campaign standings and chronicle: the commands that draw on the campaign's past."""

import asyncio
from dataclasses import replace
from functools import partial
from io import BytesIO

import discord
from cachetools import LRUCache

from bot.cogs import Commands, command
from bot.embeds.cards import embeds_of
from bot.embeds.message import Message
from bot.exchange import Exchange
from bot.finding import EARLIER_TOO, Interaction
from bot.options import option
from bot.pictures.files import draw_chart, write_chronicle
from bot.services import Services
from engine.model.copying import copied
from engine.model.history import AMENDMENT, CYCLE
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.scene import Scene
from engine.views.history import Trends, history, trends
from engine.views.standings import chart_key, standings

_SHARE = "Show it to everyone in the channel"
_MOST_CHARTS = 64
_WORKING = Card(Kind.DIGEST, "Working on the chronicle…", [Line("It will appear here in a moment.")])


def _snapshot(scene: Scene) -> Scene:
    """A scene that no command will change, and so one that another thread may read."""
    return Scene(copied(scene.campaign), scene.actor, scene.now)


class ChronicleCommands(Commands):
    def __init__(self, bot: Services) -> None:
        super().__init__(bot)
        self._charted = LRUCache[int, tuple[object, Trends]](_MOST_CHARTS)
        self._writing = asyncio.Lock()  # one chronicle at a time, so that a crowd cannot take every thread

    @command(description="Every gang's wealth, reputation, territory and honours, with a chart")
    @option("share", _SHARE)
    async def standings(self, interaction: Interaction, share: bool = False) -> None:
        exchange = await Exchange.begin(interaction)
        exchange.reply.shared = share
        *messages, last = await exchange.drawn(standings)
        if key := await exchange.read(chart_key):
            # Not in the embed, which would shrink so tall a picture.
            last = replace(last, attachments=[await draw_chart(await self._trends(exchange, key))])
        await exchange.reply.send(*messages, last)

    async def _trends(self, exchange: Exchange, key: object) -> Trends:
        known = self._charted.get(exchange.campaign)
        if known is None or known[0] != key:
            scene = await exchange.read(_snapshot)
            read = partial(self.bot.referee.history.records, exchange.campaign)
            records = await read(CYCLE) + await read(AMENDMENT)
            known = chart_key(scene), await asyncio.to_thread(trends, scene, records)
            self._charted[exchange.campaign] = known
        return known[1]

    @command(
        description="The campaign's whole story, with its maps and battles, as one page to keep", extras=EARLIER_TOO
    )
    @option("share", _SHARE)
    async def chronicle(self, interaction: Interaction, share: bool = False) -> None:
        exchange = await Exchange.begin(interaction)
        exchange.reply.shared = share
        await exchange.reply.send(Message(embeds_of(_WORKING)))
        async with self._writing:
            scene = await exchange.read(_snapshot)
            records = await self.bot.referee.history.records(exchange.campaign)
            page = await write_chronicle(await asyncio.to_thread(history, scene, records))
        advice = Line("Download it and open it in a browser. It needs no connection, and holds no secrets.")
        [embed] = embeds_of(Card(Kind.DIGEST, f"The chronicle of {scene.game.name}", [advice]))
        await interaction.edit_original_response(
            embed=discord.Embed.from_dict(embed),
            attachments=[discord.File(BytesIO(page.body), page.name, description=page.description)],
        )
