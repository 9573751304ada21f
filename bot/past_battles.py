"""Naming a battle in a slash command, when it may have left the state for the log."""

from collections.abc import Callable, Iterable
from functools import partial

import msgspec
from discord import app_commands

from bot.exchange import Exchange
from bot.finding import Interaction, campaigns_in_reach
from bot.options import Completer, suggestions
from engine.model.battle import Battle
from engine.model.copying import copied
from engine.model.correction import Income
from engine.model.history import BATTLE, INCOME
from engine.model.refusal import Refusal
from engine.referee import Referee
from engine.rules.kernel.scene import Scene
from engine.views.battles import battle_among, battle_number, incomes, outline_of

Among = Callable[[Scene, Iterable[Battle]], dict[str, Battle]]

_RECENT_RECORDS = 120  # older battles are named by their number, which the log gives


async def _outlines(referee: Referee, campaign: int, number: str | None = None) -> list[Battle]:
    """Of the battle with this number, or else of the recent ones, newest first."""
    records = await referee.history.each_record(campaign, BATTLE, {number} if number else None, newest=_RECENT_RECORDS)
    return [*map(outline_of, records)][::-1]


def completing_battles(among: Among) -> Completer:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        referee, past = interaction.client.referee, {}
        for campaign in campaigns_in_reach(interaction):
            past[campaign] = await referee.recall(campaign, "recent battles", partial(_outlines, referee, campaign))

        def names(scene: Scene) -> list[tuple[str, str]]:
            battles = among(scene, past[scene.campaign.id])
            return [(name, f"cycle {battle.cycle}, {battle.stage}") for name, battle in battles.items()]

        return await suggestions(interaction, text, names)

    return complete


async def battle_named(exchange: Exchange, name: str, among: Among) -> Battle:
    past = await _outlines(exchange.referee, exchange.campaign, battle_number(name))
    meant = await exchange.read(lambda scene: copied(battle_among(among(scene, past), name)))
    if meant not in past:  # it is still in the state, and so whole
        return meant
    for record in await exchange.referee.history.each_record(exchange.campaign, BATTLE, {str(meant.id)}):
        return msgspec.json.decode(record.body, type=Battle)
    raise Refusal("That battle has just been undone.")


async def income_since(exchange: Exchange, battle: Battle) -> tuple[Income, ...]:
    return incomes(await exchange.referee.history.records(exchange.campaign, INCOME)) if battle.territory else ()
