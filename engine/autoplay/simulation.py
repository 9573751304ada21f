"""A whole campaign played in memory by scripted players. The same seed gives the same campaign."""

from collections.abc import Iterator
from itertools import chain
from random import Random

import msgspec

from engine.autoplay.player import random_answer
from engine.autoplay.rivals import FoundRival
from engine.autoplay.sideshows import Sideshows
from engine.model.campaign import Actor, Campaign
from engine.model.game import DEFAULT_RULESET, Phase
from engine.model.limits import MAX_GANGS, check_number
from engine.model.refusal import Refusal
from engine.model.story import Announcement, Audience, Outcome
from engine.rules.kernel.play import play
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Command
from engine.rules.running.creation import Welcome, new_campaign
from engine.rules.running.gang_matters import GangMatters
from engine.rules.running.starting import StartCampaign

ARBITRATOR = Actor(1_000, "The Arbitrator")

_START = 1_800_000_000
_MOST_REFUSALS = 500  # in a row, before the campaign counts as stuck
_SIDE_BUSINESS = 0.03  # how often a player does something unasked
_SECOND_THOUGHTS = 0.08  # how often a decision that could wait is answered, however many of them are open


class Stalled(Exception):
    """Nobody can move the campaign on."""


class Simulation:
    """A refusal goes back to the last copy of the campaign, and plays again the commands that were given since."""

    _copy_every = 1  # commands

    def __init__(self, gangs: int, seed: int, fighters: int = 9, ruleset: str = DEFAULT_RULESET) -> None:
        self._gangs = check_number(gangs, "The number of gangs", 2, MAX_GANGS)
        self._seed, self._fighters = seed, fighters
        self.chance = Random(seed)
        self.campaign = new_campaign(1, 1, 1, ARBITRATOR, "Hive Sector 7", ruleset)
        self.campaign.dice_key = self.chance.randbytes(32)
        self.now = _START
        self._sideshows = Sideshows(self.chance)
        self._copy = b""
        self._played_since: list[tuple[Actor, Command]] = []

    def play(self, actor: Actor, command: Command) -> Outcome:
        if len(self._played_since) % self._copy_every == 0:
            self._copy, self._played_since = msgspec.msgpack.encode(self.campaign), []
        try:
            outcome = play(self.campaign, actor, command, self.now)
        except Refusal:
            self.campaign = msgspec.msgpack.decode(self._copy, type=Campaign)
            for earlier in self._played_since:
                play(self.campaign, *earlier, self.now)
            raise
        self._played_since.append((actor, command))
        return outcome

    def player_of(self, gang: int) -> Actor:
        user = self.campaign.seats.get(gang)
        return Actor(user, f"Player {user}") if user else Actor(ARBITRATOR.user, ARBITRATOR.name, gang)

    def set_up(self) -> Iterator[Outcome]:
        yield self.play(ARBITRATOR, Welcome())
        for user in range(1, self._gangs + 1):
            yield self.play(Actor(user, f"Player {user}"), FoundRival(self._fighters, self._seed))
        yield self.play(ARBITRATOR, StartCampaign())

    def play_until(self, cycle: int) -> Iterator[Outcome]:
        """Until that cycle, or the campaign, has ended."""
        while self.campaign.game.cycle <= cycle and self.campaign.game.phase is not Phase.ENDED:
            yield self.move()

    def move(self) -> Outcome:
        """Have one scripted player make one move."""
        for _ in range(_MOST_REFUSALS):
            gang, ref = self._next_prompt()
            actor = self.player_of(gang)
            try:
                if answer := random_answer(Scene(self.campaign, actor, self.now), ref, self.chance):
                    return self.play(actor, answer)
            except Refusal:
                continue
        raise Stalled(f"No answer is accepted in cycle {self.campaign.game.cycle}")

    def _next_prompt(self) -> tuple[int, str]:
        game, chance = self.campaign.game, self.chance
        if sideshow := self._sideshows.next_prompt(game):
            return sideshow
        if chance.random() < _SIDE_BUSINESS:
            return chance.choice(list(game.gangs)), GangMatters().ref
        decisions = list(game.flow.decisions.values())
        if not decisions:
            raise Stalled(f"Nobody has anything to decide in cycle {game.cycle}")
        quiet = chance.random() < _SECOND_THOUGHTS
        decision = chance.choice([each for each in decisions if each.quiet == quiet] or decisions)
        return decision.pending.gang, decision.id


class ReplayingSimulation(Simulation):
    """Quicker, but only for a campaign that nothing except its commands will change."""

    _copy_every = 12


def simulate(gangs: int, cycles: int, seed: int, ruleset: str = DEFAULT_RULESET) -> Iterator[Announcement]:
    """Play a campaign and give its announcements, cycle by cycle. An edited card appears once, in its final form."""
    simulation = ReplayingSimulation(gangs, seed, ruleset=ruleset)
    for cycle in range(1, cycles + 1):
        channel: dict[object, Announcement] = {}
        for outcome in chain(simulation.set_up() if cycle == 1 else (), simulation.play_until(cycle)):
            for announcement in outcome.announcements:
                if announcement.audience is Audience.CHANNEL:
                    channel[announcement.key or len(channel)] = announcement
        yield from channel.values()
        if simulation.campaign.game.phase is Phase.ENDED:
            return
