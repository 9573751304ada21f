"""The real bot in a simulated Discord, served as a page on this machine, with scripted rivals."""

import asyncio
import webbrowser
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import ClassVar, NamedTuple

import discord
import simcord

from bot.client import Underhive
from bot.delivery.rounds import Rounds
from bot.serving import stop_on_signal
from engine.autoplay.regulars import Regulars
from engine.autoplay.rivals import FoundRival
from engine.model.campaign import CLOCK, Actor
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line, Link, Outcome
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.underhive.setup.draft import StartCampaign

_RIVALS = ("Mara", "Osric", "Tam", "Yelena")
_CYCLES_PLAYED = 3
_MOST_MOVES = 5_000  # in one go
_MOST_TRIES = 40  # in a row: the page waits for the rivals, so one who cannot answer must give up quickly
_CANNOT_DM = 50007
_SETTLING_SECONDS = 9  # simcord sits out any timer shorter than this, such as a retry


class _Greet(Command, frozen=True):
    access: ClassVar[Access] = Access.PLAYER

    def run(self, turn: Turn) -> None:
        gang = turn.acting_gang()
        gang.news = []
        lines = [
            Line(f"You play {gang.name}, and you are the Arbitrator. Your rivals answer by themselves."),
            Line("Press My move to play, or type / for the commands. Report your battles however you like."),
            Line("Scroll up for the story so far. After each move, scroll down for what happens next."),
            Line("If I say that I am waiting for a rival, press Check again. If nothing responds, press Refresh."),
        ]
        turn.announce(Card(Kind.CAMPAIGN, "Welcome to the demo", lines, links=[Link("My move")]))


class DemoBot(Underhive):
    """After every commit, the scripted rivals answer whatever is theirs."""

    def __init__(self, database_url: str, seed: int | None = None) -> None:
        super().__init__(database_url)
        self.rivals: Collection[int] = ()
        self.people: dict[int, Actor] = {}
        self._regulars = Regulars(Random(seed))
        self._moves = Rounds("moving the rivals", self._move_rivals, lambda: asyncio.sleep(0))

    async def setup_hook(self) -> None:
        await super().setup_hook()
        self.delivery.gathering_seconds = 0.02

    def committed(self, campaign: int, actor: Actor, outcome: Outcome) -> None:
        super().committed(campaign, actor, outcome)
        if self.rivals:
            self._moves.wake(campaign)

    async def give(self, campaign: int, actor: Actor, command: Command) -> None:
        await self.referee.run(campaign, actor, command, None, lambda *_: None)

    async def play_for(self, campaign: int, gangs: Collection[int], last_cycle: int | None = None) -> None:
        """Until those gangs have nothing to answer, or that cycle is over."""

        def next_move(scene: Scene) -> tuple[Actor, Answer | None] | None:
            over = last_cycle is not None and scene.game.cycle > last_cycle
            if over or not (move := self._regulars.next_move(scene, gangs)):
                return None
            return self.people.get(scene.campaign.seats.get(move[0], 0), CLOCK), move[1]

        fruitless = 0
        for _ in range(_MOST_MOVES):
            fruitless += 1
            with suppress(Refusal):
                move = await self.referee.read(campaign, CLOCK, next_move)
                if move is None:
                    return
                if answer := move[1]:
                    await self.give(campaign, move[0], answer)
                    fruitless = 0
            if fruitless == _MOST_TRIES:
                return

    async def _move_rivals(self, campaign: int) -> None:
        await self.play_for(campaign, self.rivals)


class Demo(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    visitor: simcord.MemberActor


@asynccontextmanager
async def demo_campaign(folder: Path, seed: int | None = None, cycles: int = _CYCLES_PLAYED) -> AsyncIterator[Demo]:
    bot = DemoBot(f"sqlite:///{folder / 'demo.db'}", seed)
    async with simcord.run(bot, settle_timeout=_SETTLING_SECONDS, check_errors=False) as env:
        try:
            env.backend.bot_user.name = "Underhive"
            guild = env.create_guild("Sump City Wargamers")
            channel = guild.create_text_channel("underhive", topic="A demo: nothing here reaches Discord, or is kept.")
            organiser = guild.create_role("Organiser", permissions=discord.Permissions(manage_channels=True))
            visitor = guild.add_member(env.create_user("Visitor"), roles=[organiser])
            # The page shows no DMs, so the visitor is called in the channel, as anyone with closed DMs is.
            dms = f"/channels/{visitor.user.dm_channel.id}/messages"
            env.inject_error("POST", dms, status=403, code=_CANNOT_DM, times=None)
            members = [visitor, *(guild.add_member(env.create_user(name)) for name in _RIVALS)]
            bot.people = {member.id: Actor(member.id, member.name) for member in members}
            await _play_the_past(bot, guild.id, channel.id, cycles)
            yield Demo(env, channel, visitor)
        finally:
            await bot.close()


async def _play_the_past(bot: DemoBot, guild: int, channel: int, cycles: int) -> None:
    visitor, *_ = bot.people.values()
    campaign = await bot.referee.create(guild, channel, visitor, "Hive Sector 7")
    for person in bot.people.values():
        await bot.give(campaign, person, FoundRival())
    await bot.give(campaign, visitor, StartCampaign())
    gangs = range(1, len(bot.people) + 1)
    await bot.play_for(campaign, gangs, cycles)
    await bot.play_for(campaign, gangs[1:])
    await bot.delivery.finish()
    async with bot.delivery.letters.collecting(campaign, visitor.user):
        await bot.give(campaign, visitor, _Greet())  # the visitor starts with no old news
    await bot.delivery.finish()
    bot.rivals = gangs[1:]


def run_demo(port: int, *, browser: bool) -> None:
    with TemporaryDirectory() as folder:
        asyncio.run(_serve(Path(folder), port, browser=browser))


async def _serve(folder: Path, port: int, *, browser: bool) -> None:
    stop = stop_on_signal()
    print(f"Playing the first {_CYCLES_PLAYED} cycles…", flush=True)
    async with (
        demo_campaign(folder) as (env, channel, visitor),
        env.preview(channel, viewers=[visitor], layout="channel", port=port or None) as page,
    ):
        print(f"The demo is at {page.url}\nPress Ctrl+C to end it.", flush=True)
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, page.url)
        endings = [asyncio.create_task(stop.wait()), asyncio.create_task(page.wait_closed())]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        for ending in endings:
            ending.cancel()
