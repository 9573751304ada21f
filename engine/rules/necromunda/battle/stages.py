"""Moving a battle to another stage, and the two ways in which it can end unplayed."""

from functools import partial

from engine.model.battle import Battle, Stage
from engine.model.questions import Default
from engine.model.story import Kind
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.crews.secrecy import forget_crews
from engine.rules.necromunda.battle.preparation import refund_hired_guns
from engine.rules.necromunda.battle.settlement.settling import close_battle
from engine.rules.necromunda.battle.sides import forget_report
from engine.rules.necromunda.battle.toll import refund_toll

UNDER_WAY = (Stage.OPEN, Stage.REPORTED, Stage.DISPUTED)


def move_to(turn: Turn, battle: Battle, stage: Stage) -> None:
    if stage in (Stage.QUEUED, Stage.POSTPONED) and not (battle.tracker.round or battle.result):
        forget_crews(turn, battle)
    battle.stage = stage
    announce_battle(turn, battle)


def postpone(turn: Turn, battle: Battle) -> None:
    """The stake stays locked, a rescue's captives stay safe, and the tracker and any draft report are kept."""
    turn.topic = Kind.BATTLE
    turn.tell(None, "Postponed.", lead=f"{battle.kind}: {battle.title}.")
    battle.called = False
    move_to(turn, battle, Stage.POSTPONED)


def postponement(turn: Turn, battle: Battle) -> Default:
    """What becomes of a battle that nobody settles."""
    honour = ruleset_of(turn.game).honour
    finale = f" The cycle then ends without its finale, and {honour}s can change hands." if battle.finale else ""
    return Default(f"{battle.title} is postponed.{finale}", partial(postpone, turn, battle), risky=bool(finale))


def call_off_rescue(turn: Turn, battle: Battle) -> None:
    turn.tell(None, "Called off, with nobody left to free.", lead=f"{battle.kind}: {battle.title}.")
    void(turn, battle)


def void(turn: Turn, battle: Battle) -> None:
    forget_report(battle)
    for side in battle.sides:
        refund_hired_guns(turn, battle, side)
        refund_toll(turn, battle, side)
    close_battle(turn, battle, Stage.VOID)
