"""Keeps the shapes, two databases and the exports of this release: python -m tests.engine.store.releasing"""

import asyncio
import lzma
import sys
from importlib.metadata import version
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.autoplay.player import random_answer
from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.copying import copied
from engine.model.game import DEFAULT_RULESET, Phase
from engine.model.questions import typed
from engine.referee import Referee
from engine.rules.dominion.challenges.issuing import ChallengeMenu
from engine.rules.dominion.cycle import CallTime
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import looking
from engine.rules.running.ending import EndCampaign
from engine.rules.running.starting import StartCampaign
from engine.store.address import DatabaseAddress
from engine.store.backups import back_up
from engine.store.formats import current_format
from engine.transfer.exporting import export
from tests.engine.store import shapes
from tests.engine.store.pausing import paused_campaigns

RELEASES = Path(__file__).with_name("releases")

_MOVES_INTO_A_PHASE = 2
DOMINION_PHASES = {Phase.CHALLENGES, Phase.BATTLES, Phase.CLOSING, Phase.RESPITE}


class Refereed(Simulation):
    """Scripted players, whose commands `sync` also gives to a stored campaign."""

    def __init__(self, referee, seed, ruleset=DEFAULT_RULESET):
        super().__init__(gangs=4, seed=seed, fighters=6, ruleset=ruleset)
        self._referee, self._given = referee, []

    def play(self, actor, command):
        outcome = super().play(actor, command)
        self._given.append((actor, command))
        return outcome

    def scene(self, actor):
        return Scene(self.campaign, actor, self.now)

    async def sync(self):
        for actor, command in self._given:
            await self._referee.run(self.campaign.id, actor, command, None, lambda *_: None)
        self._given.clear()


async def open_referee(file):
    now = Simulation(2, 0).now
    return await Referee.open(f"sqlite:///{file}", lambda: now)


def _call_time_on_a_challenge(table):
    """A cycle lingers at its close only while a challenge waits for its answer."""
    while not (rulings := looking(table.scene(ARBITRATOR)).open_decisions(CallTime)):
        table.move()
    challenger = table.player_of(next(iter(table.campaign.game.gangs)))
    table.play(challenger, random_answer(table.scene(challenger), ChallengeMenu().ref, table.chance))
    table.play(ARBITRATOR, Answer(rulings[0].id, ("end",)))


async def _pause_in(referee, phase, number):
    table = Refereed(referee, number, "Dominion" if phase in DOMINION_PHASES else DEFAULT_RULESET)
    table.campaign.channel = number
    table.campaign.id = await referee.adopt(copied(table.campaign), ARBITRATOR)
    founding = table.set_up()
    for _ in range(5):  # the welcome and four gangs
        next(founding)
    if phase is not Phase.SETUP:
        table.play(ARBITRATOR, StartCampaign())
    if phase not in (Phase.SETUP, Phase.DRAFT):
        list(table.play_until(1))
        if phase is Phase.ENDED:
            table.play(ARBITRATOR, Answer(EndCampaign().ref, (typed("Confirm the end"),)))
        if phase is Phase.CLOSING:
            _call_time_on_a_challenge(table)
        while table.campaign.game.phase is not phase:
            table.move()
    for _ in range(0 if phase in (Phase.SETUP, Phase.CLOSING, Phase.ENDED) else _MOVES_INTO_A_PHASE):
        table.move()
    assert table.campaign.game.phase is phase
    await table.sync()


async def _keep_export(folder, ruleset):
    referee = await open_referee(folder / f"{ruleset}.db")
    try:
        table = Refereed(referee, seed=3, ruleset=ruleset)
        table.campaign.id = await referee.adopt(copied(table.campaign), ARBITRATOR)
        list(chain(table.set_up(), table.play_until(3)))
        await table.sync()
        made = await export(referee, table.campaign.id, ARBITRATOR)
    finally:
        await referee.close()
    name = version("underhive") + ("" if ruleset == DEFAULT_RULESET else f"-{ruleset.lower()}")
    (RELEASES / f"{name}.json.xz").write_bytes(lzma.compress(made.body))


async def _in_each_phase(referee):
    for number, phase in enumerate(Phase, 1):
        await _pause_in(referee, phase, number)


async def _at_each_decision(referee):
    for channel, (kind, campaign) in enumerate(sorted(paused_campaigns().items()), 1):
        campaign.channel, campaign.game.name = channel, kind
        await referee.adopt(campaign, ARBITRATOR)


async def _keep_database(folder, suffix, fill):
    referee = await open_referee(folder / f"played.{suffix}")
    try:
        await fill(referee)
    finally:
        await referee.close()
    backup = await back_up(DatabaseAddress.of_file(folder / f"played.{suffix}"), folder / f"backup.{suffix}")
    (RELEASES / f"{version('underhive')}.{suffix}.xz").write_bytes(lzma.compress(backup.read_bytes()))


def _keep_shapes():
    kept, now = RELEASES / f"{version('underhive')}.shapes", shapes.everything()
    if kept.exists() and shapes.read(kept.read_text())[0] != now:
        sys.exit(f"{kept.name} has other shapes. Raise the version, so that its guard is not lost.")
    kept.write_text(shapes.written(now, current_format()))


async def keep(folder):
    _keep_shapes()
    for ruleset in rulesets():
        await _keep_export(folder, ruleset)
    await _keep_database(folder, "db", _in_each_phase)
    await _keep_database(folder, "paused", _at_each_decision)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(keep(Path(scratch)))
