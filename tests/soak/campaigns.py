"""Simulated campaigns that check the books after every command. `make soak` runs 200 of them, of 20 cycles each."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import chain, islice

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.campaign import CLOCK
from engine.model.copying import copied
from engine.model.gang import Alignment
from engine.model.pace import Stretch
from engine.model.refusal import Refusal
from engine.model.tables import Table, shipped_tables
from engine.model.territory import TerritoryKind
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import ask, holding_decisions
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Ruling, rules_by_name
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.gangs.holdings import held_reputation
from engine.rules.running.pace.tick import Tick
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.rules.underhive.setup.moving_in import MoveIn
from engine.store.parts import split, watch
from tests.soak.club_life import ClubLife

_HOUSES = ("Orlock", "Escher", "Goliath", "Van Saar", "Cawdor", "Delaque", "Genestealer Cult", "Helot Chaos Cult")
_EVENTFUL = 0.04  # of the moves in one campaign in four


class CheckedSimulation(Simulation):
    """The seed also picks the size, the Houses, the house rules, and whether life gets in the way."""

    def __init__(self, seed):
        super().__init__(gangs=2 + seed % 7, seed=seed)
        self.reached = set()  # kinds of decision, and (table, roll) of rows
        self._credits = Counter()
        self._hqs = {}
        self._life = ClubLife(self) if seed % 4 == 3 else None
        settings = self.campaign.game.settings
        settings.club_night_order = settings.adjacent_takeovers = settings.people_skip_first_check = seed % 3 == 1
        if self._life:
            self.campaign.pace.allowed = dict.fromkeys(Stretch, "3 days")

    def set_up(self):
        steps = super().set_up()
        yield from islice(steps, 1 + self._gangs)  # all but the start
        for gang in self.campaign.game.gangs.values():
            gang.type, gang.event_vote = self.chance.choice(_HOUSES), True
            gang.alignment = self.chance.choices(list(Alignment), [4, 1])[0]
        yield from [self.play(ARBITRATOR, MoveIn(1))] if self._seed % 20 == 19 else steps

    def move(self):
        with suppress(Refusal):
            if self._life and self.chance.random() < _EVENTFUL and (happening := self._life.happening()):
                return self.play(*happening)
            if appeal := self._appeal():
                return self.play(*appeal)
        if not holding_decisions(Scene(self.campaign, CLOCK, self.now)) and self.campaign.wake_at:
            self.now = self.campaign.wake_at  # everyone is away
            return self.play(CLOCK, Tick(0))
        return super().move()

    def _appeal(self):
        """Only the gang with the best rating can roll a 2 on a Favours table, so it appeals more than most."""
        game = self.campaign.game
        best = max(game.gangs, key=lambda gang: game.ratings.get(gang, 0))
        asked = (each for each in game.flow.decisions.values() if each.pending.kind == ChooseDowntime.__name__)
        if any(decision.pending.gang == best for decision in asked) and self.chance.random() < 0.7:
            return self.player_of(best), Answer(ChooseDowntime.__name__, ("appeal",))
        return None

    def play(self, actor, command):
        before = split(self.campaign)
        watch(self.campaign)
        outcome = super().play(actor, command)
        assert split(self.campaign, before) == split(self.campaign), "a change would not be stored"
        game = self.campaign.game
        assert list(map(copied, outcome.announcements)) == outcome.announcements, "the outbox could not read it back"
        for line in outcome.lines:
            if line.change and line.change.stat == "Credits":
                assert line.change.before == self._credits[line.gang], f"unexplained credits before: {line}"
                assert line.text
                self._credits[line.gang] = line.change.after
        scene = Scene(self.campaign, CLOCK, self.now)
        for gang in game.gangs.values():
            assert gang.credits == self._credits[gang.id] >= 0
            assert gang.heat >= 0
            assert gang.earned_reputation + held_reputation(scene, gang) >= 1
            assert all(f.captivity.captor in game.gangs for f in gang.fighters.values() if f.captivity)
        for territory in game.territories.values():
            assert territory.holder in game.gangs or not game.cycle
            if territory.kind is TerritoryKind.HQ:
                assert self._hqs.setdefault(territory.id, territory.holder) == territory.holder
        assert all(
            game.territories[hq].kind is TerritoryKind.HQ for hq, gang in self._hqs.items() if gang in game.gangs
        )
        assert all(ask(looking(scene), decision.pending) for decision in game.flow.decisions.values())
        self.reached |= {decision.pending.kind for decision in game.flow.decisions.values()}
        return outcome


def play_campaign(seed, cycles):
    simulation = CheckedSimulation(seed)
    tables = {id(table): name for name, table in shipped_tables().items()}
    look_up = Table.row

    def watched(table, total):
        row = look_up(table, total)
        if sys._getframe(1).f_code.co_name in _ROLLERS:
            simulation.reached.add((tables[id(table)], row.roll))
        return row

    Table.row = watched
    try:
        for _ in chain(simulation.set_up(), simulation.play_until(cycles)):
            pass
    except Exception as error:
        error.add_note(f"In the campaign with seed {seed}")
        raise
    finally:
        Table.row = look_up
    return simulation.reached


# A row counts as reached when it is rolled, not when it is only shown or used for odds.
_ROLLERS = ("roll_row", "roll_scenario")


def everything():
    rows = {(name, row.roll) for name, table in shipped_tables().items() for row in table.rows}
    kinds = {
        name
        for name, kind in rules_by_name().items()
        if issubclass(kind, Decision | Ruling) and kind.ask not in (Decision.ask, Ruling.ask)
    }
    return rows | kinds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=200)
    parser.add_argument("--cycles", type=int, default=20)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        seeds = range(options.campaigns)
        reached = set().union(*pool.map(play_campaign, seeds, [options.cycles] * len(seeds)))
    missed = everything() - reached
    print(f"{options.campaigns} campaigns of {options.cycles} cycles: no stall, and every invariant held.")
    print(f"Reached {len(everything()) - len(missed)} of {len(everything())} table rows and kinds of decision.")
    if missed:
        sys.exit(f"Not reached: {sorted(map(str, missed))}")


if __name__ == "__main__":
    main()
