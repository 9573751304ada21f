"""Putting a postponed battle on again, at the next reveal or when the Arbitrator says."""

from engine.model.actions import Action, ActionKind, Declaration
from engine.model.battle import Battle, BattleKind, Stage
from engine.model.game import Phase
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.course import begin_battle
from engine.rules.necromunda.battle.rescue import begin_rescue
from engine.rules.underhive.actions.claims import begin_when_free


def cannot_resume(turn: Turn, battle: Battle) -> str:
    """Why a postponed battle cannot be resumed now, if it cannot: it awaits the next reveal or another battle."""
    if turn.game.phase is Phase.DECLARATIONS and (battle.declared or battle.kind is BattleKind.RESCUE):
        return "It comes first once every gang has declared."
    for other in turn.game.battles.values():
        if battle.territory and other.territory == battle.territory and other.id < battle.id and not other.over:
            return f"{other.title} has the earlier claim on {battle.stake}. Finish or void that battle first."
    return ""


def resume(turn: Turn, battle: Battle, place: int | None) -> None:
    """Resume a battle. A declared one takes the given place among the actions or, if the actions are over, waits until
    its gangs are free.
    """
    game, battle.stage = turn.game, Stage.QUEUED
    if battle.kind is BattleKind.RESCUE:
        begin_rescue(turn, battle)
    elif not battle.declared:
        begin_battle(turn, battle)
    elif place is None:
        begin_when_free(turn, battle)
    else:
        kind = ActionKind.TAKEOVER if battle.territory else ActionKind.SKIRMISH
        game.actions.insert(place, Action(battle.sides[0].gang, Declaration(kind, battle.territory), battle.id))


def play_now(turn: Turn, battle: Battle) -> None:
    """Resume a postponed battle, next after the actions that are already open."""
    game = turn.game
    actions_over = not game.actions
    game.actions = [action for action in game.actions if action.battle != battle.id]
    last_open = max((place for place, action in enumerate(game.actions, 1) if action.opened), default=0)
    resume(turn, battle, None if actions_over else last_open)
    announce_battle(turn, battle)
