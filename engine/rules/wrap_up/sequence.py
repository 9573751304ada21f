"""A gang's walk through the Wrap-Up. Titles and the Heat check follow for everyone together."""

from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.rules.battle.amendments import CallForCrews
from engine.rules.effects import ApplyEffects
from engine.rules.influences import event_in_force, own_influences
from engine.rules.people.contacts import CheckPeople
from engine.rules.people.survivor import SurvivorTraining
from engine.rules.steps import GangStep
from engine.rules.turn import Turn
from engine.rules.wrap_up.advancement import ApplyExperience
from engine.rules.wrap_up.boons import CollectBoons
from engine.rules.wrap_up.doc import VisitDoc
from engine.rules.wrap_up.recovery import EndRecovery, ReturnMissing
from engine.rules.wrap_up.rescue import RescueMissions, see_rescues_through
from engine.rules.wrap_up.trading_post import TradingPost


class WrapUp(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        sources = [
            source for source in (event_in_force(turn), *own_influences(turn, gang)) if source and source.wrap_up
        ]
        turn.then_for(gang, *(ApplyEffects(source.wrap_up, Subject(source.name)) for source in sources))
        turn.then_for(gang, ReturnMissing(), CollectBoons(), EndRecovery(), VisitDoc())
        turn.then_for(gang, RescueMissions())
        see_rescues_through(turn, gang)
        turn.then_for(gang, TradingPost(), CallForCrews())
        turn.then_for(gang, SurvivorTraining(), ApplyExperience(), CheckPeople())
