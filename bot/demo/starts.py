"""The ways in which the demo can start. The page offers each of `STARTS`, and opens with the first."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from bot.demo.club import Club, actor_of, empty_club
from bot.demo.seat import is_prompt
from bot.demo.slash import Typing
from engine.autoplay.rivals import FoundRival
from engine.model.campaign import Actor
from engine.model.game import DEFAULT_RULESET
from engine.model.pace import Stretch
from engine.model.questions import typed
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import holding_decisions, take_default
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.deadlines import Deadlines
from engine.rules.running.starting import StartCampaign

_DEADLINES = {Stretch.BATTLES: "7 days", Stretch.REST: "3 days"}
_TO_CHOOSE = "3 days"


class Start(NamedTuple):
    name: str
    welcome: str
    commands: tuple[str, ...]  # offered as things to try
    arrange: Callable[[Club], Awaitable[None]] | None = None


class _ForgetNews(Command, frozen=True):
    access = Access.ANYONE

    def run(self, turn: Turn) -> None:
        for gang in turn.game.gangs.values():
            gang.news = []


class _EndPastCycle(Command, frozen=True):
    """In some campaigns a cycle waits for the Arbitrator's word."""

    access = Access.ARBITRATOR
    last: int

    def run(self, turn: Turn) -> None:
        for decision in holding_decisions(turn) if turn.game.cycle <= self.last else ():
            take_default(turn, decision)


def _is_awaited(scene: Scene, player: Actor) -> bool:
    gang = scene.campaign.gang_of(player.user)
    return any(decision.pending.gang == gang for decision in holding_decisions(scene))


async def play_the_past(club: Club, cycles: int = 2, ruleset: str = DEFAULT_RULESET) -> None:
    """Everyone plays these cycles by script, and on until it is the visitor's move."""
    bot, people = club.bot, [actor_of(member) for member in club.people]
    assert club.channel.guild
    campaign = await bot.referee.create(
        club.channel.guild.id, club.channel.id, people[0], "Hive Sector 7", ruleset=ruleset
    )
    for person in people:
        await bot.give(campaign, person, FoundRival())
    await bot.give(campaign, people[0], StartCampaign())
    own = {stretch: _TO_CHOOSE for stretch in rulesets()[ruleset].stretches if stretch is not Stretch.DRAFT}
    for stretch, allowed in (own | _DEADLINES).items():
        await bot.give(campaign, people[0], Answer(Deadlines().ref, (typed(stretch),), (allowed,)))
    for _ in range(cycles + 1):
        await bot.play_for(campaign, people, lambda scene: scene.game.cycle > cycles and _is_awaited(scene, people[0]))
        await bot.give(campaign, people[0], _EndPastCycle(cycles))
    await bot.give(campaign, people[0], _ForgetNews())
    await bot.delivery.finish()
    club.old_dms = {dm.id for member in club.people for dm in member.user.dm_channel.history() if not is_prompt(dm)}
    await Typing(club, club.rivals[0], club.channel, "map").send({"share": "True"})


UNDER_WAY = Start(
    "A campaign under way",
    "You are the Arbitrator too. Rivals move by themselves, and you say who wins.",
    ("gang show", "map", "rules"),
    play_the_past,
)
EMPTY = Start(
    "An empty server",
    "Type these three commands in the channel. Four rivals will found their gangs by themselves.",
    ("campaign create", "gang found", "campaign start"),
)
_OTHER_KINDS = (
    UNDER_WAY._replace(name=f"A {name} Campaign under way", arrange=partial(play_the_past, ruleset=name))
    for name in sorted(rulesets().keys() - {DEFAULT_RULESET})
)
STARTS = (UNDER_WAY, *_OTHER_KINDS, EMPTY)


@asynccontextmanager
async def club_at(start: Start = STARTS[0], seed: int | None = None) -> AsyncIterator[Club]:
    async with empty_club(seed) as club:
        if start.arrange:
            await start.arrange(club)
        yield club
