"""A gang's post-battle sequence. It walks through it at its own pace, and only its own next battle waits."""

from functools import partial

from engine.model.battle import Battle, BattleKind
from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.model.questions import Default, Option, Question
from engine.model.trade import TradingVisit
from engine.rules.dominion.phases import CampaignPhase, phase_in
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep, pending
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.report.amendments import AddDetails, CallForEarners, NameCrew, invite_details
from engine.rules.necromunda.gangs.influences import own_influences
from engine.rules.necromunda.gangs.useful_lies import WRAP_UP_LIE, PayWhisperMerchant
from engine.rules.necromunda.post_battle.actions import able_to_act
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.necromunda.post_battle.boons import CollectBoons, LandWindfalls
from engine.rules.necromunda.post_battle.captives import ManageCaptives
from engine.rules.necromunda.post_battle.consignment import PayForConsignments
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.post_battle.recovery import HealNaturally, end_recovery
from engine.rules.necromunda.tables.effects import ApplyEffects, ResumeChoices
from engine.rules.necromunda.trade.trading_post import TradingPost

_MOST_ACTIONS = 4  # that a gang with no roster is offered


def is_side_battle(scene: Scene, battle: Battle) -> bool:
    """One that is staged in Downtime. XP and injuries count, but no income, credits or reputation."""
    return not battle.holds_the_cycle and phase_in(scene.game.settings, battle.cycle) is CampaignPhase.DOWNTIME


def follow_battle(turn: Turn, battle: Battle, gang: Gang) -> None:
    if not battle.was_fought:
        return
    _end_recovery(turn, battle, gang)
    earns = battle.kind is not BattleKind.PICK_UP and not is_side_battle(turn, battle)
    with turn.in_lane(gang_lane(gang.id)):
        turn.then_for(gang, PostBattle(battle.id, earns))


def is_following_up(scene: Scene, gang: Gang, battle: int) -> bool:
    """Whether the gang is still in the sequence that follows this battle."""
    lane = scene.game.flow.lanes.get(gang_lane(gang.id))
    return bool(lane and gang.visit.after_battle == battle and pending(EndPostBattle(), gang.id) in lane.steps)


def _end_recovery(turn: Turn, battle: Battle, gang: Gang) -> None:
    """Those who sat this battle out are fit again. Those whom it hurt miss the next."""
    gang.battle_order.append(battle.id)
    changes = battle.applied[gang.id].fighters if gang.id in battle.applied else []
    hurt = {each.before.id for each in changes if each.after and each.after.recovery_until > each.before.recovery_until}
    took_part = {*hurt, *battle.side_of(gang.id).fit}
    end_recovery(turn, gang, (fighter for fighter in gang.fighters.values() if fighter.id not in took_part))


class PostBattle(GangStep, frozen=True):
    battle: int
    earns: bool

    def run(self, turn: Turn, gang: Gang) -> None:
        gang.visit = TradingVisit(late_corpses=gang.visit.late_corpses, after_battle=self.battle)
        gang.used = [each for each in gang.used if each != WRAP_UP_LIE]
        sources = [source for source in own_influences(turn, gang) if source.wrap_up]
        turn.then_for(gang, *(ApplyEffects(source.wrap_up, Subject(source.name)) for source in sources))
        if self.earns:
            turn.then_for(gang, CollectBoons())
        turn.then_for(gang, HealNaturally(), CountActions(), VisitDoc(), ManageCaptives())
        turn.then_for(gang, PayForConsignments(), PayWhisperMerchant(), ResumeChoices(), CallForEarners())
        turn.then_for(gang, TradingPost(), NameCrew(self.battle), ApplyExperience(), EndPostBattle())
        turn.then(LandWindfalls())


class CountActions(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        gang.visit.actions = len(able_to_act(gang))
        if not gang.fighters:
            turn.then_for(gang, SayWhoCanAct())


class SayWhoCanAct(Decision, frozen=True):
    """With no roster, only the player knows."""

    def ask(self, turn: Turn, gang: Gang) -> Question:
        act = partial(setattr, gang.visit, "actions")
        return Question(
            "How many can take a post-battle action?",
            ["Count your Leader, and each Champion who is fit and not convalescing."],
            [Option(str(count), str(count), partial(act, count)) for count in range(_MOST_ACTIONS + 1)],
            default=Default("Its Leader takes a post-battle action.", partial(act, 1)),
        )


class EndPostBattle(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        gang.visit.actions = None
        for fighter in gang.fighters.values():
            fighter.convalescing = False
        # The crew has been named by now, so the rest of the report may no longer be worth a prompt.
        for decision in turn.open_decisions(AddDetails, battle=gang.visit.after_battle):
            if decision.pending.gang == gang.id and not decision.quiet:
                del turn.game.flow.decisions[decision.id]
                if battle := turn.game.battles.get(gang.visit.after_battle):
                    invite_details(turn, battle, gang)
