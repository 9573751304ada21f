"""A new campaign that starts from an earlier one, or from a file of house rules."""

import asyncio
from typing import NamedTuple

import msgspec

from engine.model.campaign import Actor
from engine.model.game import Game
from engine.model.limits import clean_name
from engine.model.pictures import PICTURE, Picture, emblem_key
from engine.model.refusal import Refusal
from engine.referee import Referee
from engine.rules.kernel.scene import Access, Scene
from engine.rules.running.carrying_over.house_rules import house_rules, left_behind
from engine.rules.running.carrying_over.opening import Arrival, CarryOver, arrivals
from engine.rules.running.creation import new_campaign
from engine.transfer.document import PublicCampaign
from engine.transfer.exporting import Export, write
from engine.transfer.reading import read


class Source(NamedTuple):
    rules: Game  # with nothing but its house rules
    gangs: tuple[Arrival, ...] = ()


def house_rules_file(scene: Scene) -> Export:
    """An export of a campaign that has these house rules and has not begun, so that it is read as any export is."""
    scene.require(Access.ARBITRATOR)
    return write(PublicCampaign(0, house_rules(scene.game)), [], [], "house-rules")


async def from_file(body: bytes) -> Source:
    return Source(house_rules((await asyncio.to_thread(read, body)).campaign.game))


async def from_campaign(referee: Referee, campaign: int, actor: Actor, guild: int, *, with_gangs: bool) -> Source:
    """`guild` is the server of the new campaign."""

    def emblem_keys(earlier: Scene) -> set[str]:
        return {emblem_key(gang.id) for gang in earlier.game.gangs.values() if gang.emblem}

    def source(earlier: Scene) -> Source:
        if not earlier.is_arbitrator:
            raise Refusal("Only an Arbitrator of the earlier campaign can start from it.")
        return Source(house_rules(earlier.game), arrivals(earlier, guild, emblems) if with_gangs else ())

    records = await referee.history.records(campaign, PICTURE, await referee.read(campaign, actor, emblem_keys))
    emblems = {record.key: msgspec.json.decode(record.body, type=Picture) for record in records}
    return await referee.read(campaign, actor, source)


async def start_from(
    referee: Referee,
    source: Source,
    guild: int,
    channel: int,
    actor: Actor,
    name: str,
    *,
    ruleset: str = "",
    budget: int | None = None,
    request: int | None = None,
) -> int:
    """With no `ruleset`, it is the same kind of campaign as its source."""
    campaign = new_campaign(0, guild, channel, actor, name)
    game = campaign.game = house_rules(source.rules, ruleset)
    game.name = clean_name(name)
    opening = CarryOver(source.rules.name, tuple(left_behind(source.rules, game)), source.gangs, budget)
    return await referee.adopt(campaign, actor, opening, request)
