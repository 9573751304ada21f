"""Resolving the actions: one at a time in initiative order or, on a club night, as soon as they cannot clash."""

from typing import ClassVar

from engine.model.actions import Action
from engine.model.battle import Stage
from engine.model.game import Phase
from engine.model.questions import Question, confirm
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, Step
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.rescue import in_a_rescue
from engine.rules.necromunda.battle.sides import battle_at, lane_of
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.necromunda.battle.waiting import claim_lane, gangs_involved
from engine.rules.underhive.actions.claims import open_battle
from engine.rules.underhive.actions.reveal import Redeclare
from engine.rules.underhive.downtime.choice import TakeDowntime


def _lane(turn: Turn, action: Action) -> str:
    battle = turn.game.battles.get(action.battle)
    return lane_of(battle) if battle else f"develop {action.gang}"


def _resolved(turn: Turn, action: Action) -> bool:
    if action.opened:
        lanes = turn.game.flow.lanes
        return _lane(turn, action) not in lanes and claim_lane(action.battle) not in lanes
    if action.battle:
        return battle_at(turn, action.battle, Stage.QUEUED) is None
    return action.gang not in turn.game.gangs


def _touches(turn: Turn, action: Action) -> set[tuple[str, int]]:
    """The gangs and the territory that an action may involve."""
    battle = turn.game.battles.get(action.battle)
    touched = {("gang", gang) for gang in (gangs_involved(turn, battle) if battle else [action.gang])}
    if battle and battle.territory:
        touched.add(("territory", battle.territory))
    return touched


def _due(turn: Turn) -> list[Action]:
    """The unopened actions whose time has come. A gang in a rescue finishes that first."""
    game = turn.game
    due, claimed = [], {("gang", gang) for gang in in_a_rescue(turn)}
    for action in game.actions if game.club_night or game.settings.club_night_order else game.actions[:1]:
        touched = _touches(turn, action)
        if not action.opened and claimed.isdisjoint(touched):
            due.append(action)
        claimed |= touched
    return due


def _postpone_locked_claims(turn: Turn) -> None:
    """A postponed Takeover locks its stake against the claims that come after it."""
    locked = set()
    for battle in filter(None, (turn.game.battles.get(action.battle) for action in turn.game.actions)):
        if battle.stage is Stage.QUEUED and battle.territory in locked:
            postpone(turn, battle)
        elif battle.stage is Stage.POSTPONED and battle.territory:
            locked.add(battle.territory)


class ResolveActions(Step, frozen=True):
    def ready(self, turn: Turn) -> bool:
        game = turn.game
        if turn.open_decisions(Redeclare) or any(gang_lane(gang) in game.flow.lanes for gang in game.order):
            return False
        return not game.actions or any(_resolved(turn, action) for action in game.actions) or bool(_due(turn))

    def run(self, turn: Turn) -> None:
        game = turn.game
        _postpone_locked_claims(turn)
        game.actions = [action for action in game.actions if not _resolved(turn, action)]
        for action in _due(turn):
            action.opened = True
            if battle := game.battles.get(action.battle):
                open_battle(turn, battle)
            else:
                with turn.in_lane(_lane(turn, action)):
                    turn.then_for(game.gangs[action.gang], TakeDowntime(action.declaration.downtime, True))
        if game.actions:
            turn.then(self)
        else:
            game.ratings = {gang.id: gang.rating for gang in game.gangs.values()}


class ClubNight(Menu, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        game = turn.game
        if game.club_night or game.settings.club_night_order:
            return Question("Club-night order is on", ["Actions open as soon as no earlier one could affect them."])
        if game.phase not in (Phase.DECLARATIONS, Phase.ACTIONS):
            raise Refusal("Club-night order applies to a cycle's actions. Make it the rule with /campaign settings.")

        def switch_on() -> None:
            with turn.override("Club-night order, for this cycle", "Several battles can be played at once."):
                game.club_night = True

        lines = [
            "An action opens as soon as no earlier one shares a gang or a territory with it. Outcomes are the same."
        ]
        return confirm("Use club-night order for this cycle?", [*lines], switch_on)
