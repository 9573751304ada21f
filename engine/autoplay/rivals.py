"""Made-up gangs for scripted players."""

from random import Random

from engine.model.fighter import Rank
from engine.model.gang import Alignment
from engine.model.gang_types import GangTypes
from engine.model.names import unused_name
from engine.model.story import Kind
from engine.model.tables import Catalogue, Data
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.gangs.founding import found_gang
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.roster_sync.paying import settle_founding

_LEADERS = (Rank.LEADER, Rank.CHAMPION, Rank.CHAMPION)
_SHARES = {Rank.LEADER: 4, Rank.CHAMPION: 3, Rank.GANGER: 2, Rank.JUVE: 1}


class Rival(Data, frozen=True):
    name: str
    type: str


class Rivals(Catalogue, frozen=True):
    file = "rivals.toml"

    gangs: tuple[Rival, ...]
    fighters: tuple[str, ...]
    recruits: tuple[str, ...]
    wins: tuple[str, ...]
    losses: tuple[str, ...]
    draws: tuple[str, ...]


class FoundRival(Command, frozen=True):
    """Found the next made-up gang, played by the actor."""

    access = Access.ANYONE

    fighters: int = 9
    seed: int = 0

    def run(self, turn: Turn) -> None:
        names, number = turn.tables.of(Rivals), len(turn.game.gangs)
        chance, rival = Random(f"{self.seed} {number}"), names.gangs[number % len(names.gangs)]
        name = unused_name(rival.name, (gang.name for gang in turn.game.gangs.values()))
        alignment = turn.tables.of(GangTypes).named(rival.type).fixed_alignment or chance.choice(list(Alignment))
        with turn.story(Kind.GANG, f"{name} enters the underhive"):
            gang = found_gang(turn, name, rival.type, alignment, turn.actor.user)
            has_juves = bool(type_of(turn, gang).juve_cost)
            rest = (Rank.JUVE if has_juves and n % 3 == 2 else Rank.GANGER for n in range(self.fighters))
            ranks = [*_LEADERS, *rest][: self.fighters]
            share = (gang.credits - chance.randrange(0, 100, 5)) / (sum(_SHARES[rank] for rank in ranks) or 1)
            taken = {fighter.name for other in turn.game.gangs.values() for fighter in other.fighters.values()}
            called = [*chance.sample(names.fighters, len(names.fighters)), *names.recruits]
            called.sort(key=taken.__contains__)  # namesakes on both sides would muddle a battle's card
            for place, rank in enumerate(ranks):
                enlist(gang, called[place % len(called)], rank, int(share * _SHARES[rank]) // 5 * 5)
            if gang.leader:
                gang.leader.profile["Cl"] = type_of(turn, gang).leader_cool or 6
            settle_founding(turn, gang, -gang.rating, "Fighters and their gear")
