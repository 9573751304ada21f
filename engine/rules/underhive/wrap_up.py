"""A gang's walk through the Wrap-Up. Titles and the Heat check follow for everyone together."""

from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.rules.kernel.steps import GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.report.amendments import CallForCrews, CallForEarners
from engine.rules.necromunda.battle.rescue import RescueMissions, see_rescues_through
from engine.rules.necromunda.gangs.influences import event_in_force, own_influences
from engine.rules.necromunda.gangs.useful_lies import PayWhisperMerchant
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.necromunda.post_battle.boons import CollectBoons
from engine.rules.necromunda.post_battle.consignment import PayForConsignments
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.post_battle.recovery import EndRecovery, HealNaturally, ReturnMissing
from engine.rules.necromunda.tables.effects import ApplyEffects, ResumeChoices
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.people.contacts import CheckPeople
from engine.rules.underhive.people.survivor import SurvivorTraining


class WrapUp(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        sources = [
            source for source in (event_in_force(turn), *own_influences(turn, gang)) if source and source.wrap_up
        ]
        turn.then_for(gang, *(ApplyEffects(source.wrap_up, Subject(source.name)) for source in sources))
        turn.then_for(gang, ReturnMissing(), CollectBoons(), EndRecovery(), HealNaturally(), VisitDoc())
        turn.then_for(gang, RescueMissions())
        see_rescues_through(turn, gang)
        turn.then_for(gang, PayForConsignments(), PayWhisperMerchant(), ResumeChoices())
        turn.then_for(gang, CallForEarners(), TradingPost(), CallForCrews())
        turn.then_for(gang, SurvivorTraining(), ApplyExperience(), CheckPeople())
