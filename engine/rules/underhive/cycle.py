"""The cycle from end to end, and the three points at which everyone waits for everyone."""

from engine.model.game import Phase
from engine.rules.kernel.lanes import Gather
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.post_battle.boons import CollectLateBoons, LandWindfalls
from engine.rules.running.cycles import finish_cycle, open_cycle
from engine.rules.running.standings import digest
from engine.rules.underhive.actions.attendance import AwaitPlayers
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
        turn.game.club_night = False
        open_cycle(turn, Phase.DECLARATIONS, settle_newcomer)
        initiative_phase(turn)
        for gang in turn.playing():
            with turn.in_lane(gang_lane(gang.id)):
                turn.then_for(gang, Declare())
        turn.then(Gather(), AwaitPlayers(), Gather(), Reveal(), ResolveActions())
        turn.then(Gather(), BeginDowntime(), Gather(), CollectLateBoons())
        turn.then(Gather(), LandWindfalls(), LandRumours(), AwardTitles(), HeatCheck(), Gather(), EndCycle())


class BeginDowntime(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        if turn.game.phase is not Phase.DOWNTIME:
            begin_downtime(turn)


class EndCycle(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        if turn.playing():
            turn.announce(digest(turn))
        finish_cycle(turn)
        turn.game.gone_ahead = []
        turn.then(BeginCycle())
