"""Downtime's four steps: Recovery ends, captives go home, Juves and Prospects are promoted, and gangs recruit."""

from engine.model.gang import Gang
from engine.model.story import Kind, Link
from engine.model.trade import Budget
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.necromunda.gangs.budgets import grant_budget
from engine.rules.necromunda.post_battle.advancement import SpendExperience, promotion_for
from engine.rules.necromunda.post_battle.captives import captives_of, half_cost, set_free
from engine.rules.necromunda.post_battle.recovery import end_recovery
from engine.rules.necromunda.trade.trading_post import TradingPost

FRESH_RECRUITMENT = Budget("Fresh recruitment", 250, "house list", recruits=True, one_visit=True)


def begin_downtime(turn: Turn) -> None:
    with turn.story(Kind.DOWNTIME, f"Cycle {turn.game.cycle}: Downtime") as card:
        turn.tell(None, "There are no challenges. Recovery ends, and captives go home.")
        turn.tell(None, f"Each gang may promote, and has {FRESH_RECRUITMENT.credits} credits to spend now.")
        card.links = [Link("My move")]
        for gang in turn.playing():
            _return_captives(turn, gang)
    for gang in turn.playing():
        gang.battle_order.append(0)
        end_recovery(turn, gang, gang.fighters.values())
        grant_budget(turn, gang, FRESH_RECRUITMENT)
        with turn.in_lane(gang_lane(gang.id)):
            if any(promotion_for(turn, fighter) for fighter in gang.fighters.values()):
                turn.then_for(gang, SpendExperience())
            turn.then_for(gang, TradingPost())


def _return_captives(turn: Turn, captor: Gang) -> None:
    for captive in captives_of(turn, captor):
        set_free(turn, captor, captive)
        add_credits(turn, captor, half_cost(captive.fighter), f"{captor.name} is paid for {captive.fighter.name}")
