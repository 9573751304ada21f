"""The cycle from end to end, and the three points at which everyone waits for everyone."""

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.trade import TradingVisit
from engine.rules.kernel.lanes import Gather
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.post_battle.boons import LandWindfalls
from engine.rules.necromunda.roster_sync.changes import close_cycle, open_books
from engine.rules.running.pace.attendance import AwaitPlayers
from engine.rules.running.standings import digest, record_cycle, standings
from engine.rules.underhive.actions.declaration import Declare
from engine.rules.underhive.actions.moving_on import begin_downtime
from engine.rules.underhive.actions.order import ResolveActions
from engine.rules.underhive.actions.reveal import Reveal
from engine.rules.underhive.initiative import initiative_phase
from engine.rules.underhive.people.rumours import LandRumours
from engine.rules.underhive.raid import HeatCheck
from engine.rules.underhive.territory_pool import settle_newcomer
from engine.rules.underhive.titles import AwardTitles


class BeginCycle(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        game = turn.game
        turn.enter_cycle(game.cycle + 1)
        game.phase, game.dice_thrown, game.attacks, game.club_night = Phase.DECLARATIONS, {}, [], False
        for gang in turn.playing():
            if gang.plays_from == game.cycle or not held_by(turn, gang):
                settle_newcomer(turn, gang)
            if gang.id not in game.opening or gang.plays_from == game.cycle:
                open_books(turn, gang)
        lay_out(turn)
        game.opening = standings(turn)
        initiative_phase(turn)
        for gang in turn.playing():
            with turn.in_lane(gang_lane(gang.id)):
                turn.then_for(gang, Declare())
        turn.then(Gather(), AwaitPlayers(), Gather(), Reveal(), ResolveActions())
        turn.then(Gather(), BeginDowntime())
        turn.then(Gather(), LandWindfalls(), LandRumours(), AwardTitles(), HeatCheck(), Gather(), EndCycle())


class BeginDowntime(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        if turn.game.phase is not Phase.DOWNTIME:
            begin_downtime(turn)


class EndCycle(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        game = turn.game
        if turn.playing():
            turn.announce(digest(turn))
        record_cycle(turn)
        for gang in turn.playing():
            close_cycle(turn, gang)
        for gang in game.gangs.values():
            _expire(gang, game.cycle)
        game.gone_ahead = []
        game.battles = {id: battle for id, battle in game.battles.items() if not battle.over}
        turn.then(BeginCycle())


def _expire(gang: Gang, cycle: int) -> None:
    gang.used, gang.headlines, gang.developed_with, gang.visit = [], [], "", TradingVisit()
    gang.notes = [note for note in gang.notes if not note.until or note.until > cycle]
    for fighter in gang.fighters.values():
        fighter.convalescing = fighter.diseased = False
