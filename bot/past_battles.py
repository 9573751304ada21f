"""Naming a battle in a slash command, when it may have left the state for the log."""

from collections.abc import Callable, Iterable
from functools import partial

from discord import app_commands

from bot.exchange import Exchange
from bot.finding import Interaction, campaigns_in_reach
from bot.options import Completer, suggestions
from engine.model.battle import Battle
from engine.model.copying import copied
from engine.model.correction import Income
from engine.model.history import BATTLE, INCOME
from engine.model.story import Record
from engine.rules.kernel.scene import Scene
from engine.views.battles import battle_among, battle_number, incomes

Among = Callable[[Scene, Iterable[Record]], dict[str, Battle]]

_RECENT_RECORDS = 120  # older battles are named by their number, which the log gives


def completing_battles(among: Among) -> Completer:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        referee, records = interaction.client.referee, {}
        for campaign in campaigns_in_reach(interaction):
            recent = partial(referee.history.records, campaign, BATTLE, newest=_RECENT_RECORDS)
            records[campaign] = await referee.recall(campaign, "recent battles", recent)

        def names(scene: Scene) -> list[tuple[str, str]]:
            battles = among(scene, records[scene.campaign.id])
            return [(name, f"cycle {battle.cycle}, {battle.stage}") for name, battle in battles.items()]

        return await suggestions(interaction, text, names)

    return complete


async def battle_named(exchange: Exchange, name: str, among: Among) -> Battle:
    wanted = {number} if (number := battle_number(name)) else None
    records = await exchange.referee.history.records(exchange.campaign, BATTLE, wanted, newest=_RECENT_RECORDS)
    return await exchange.read(lambda scene: copied(battle_among(among(scene, records), name)))


async def income_since(exchange: Exchange, battle: Battle) -> tuple[Income, ...]:
    return incomes(await exchange.referee.history.records(exchange.campaign, INCOME)) if battle.territory else ()
