"""Resolving the actions: one at a time in initiative order or, on a club night, as soon as they cannot clash."""

from itertools import takewhile
from typing import ClassVar

from engine.model.actions import Action
from engine.model.battle import Battle, Stage
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Question, confirm
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, kind_of
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.rescue import in_a_rescue
from engine.rules.necromunda.battle.running_order import RunningOrder
from engine.rules.necromunda.battle.sides import battle_at, lane_of
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.necromunda.battle.waiting import claim_lane, gangs_involved
from engine.rules.underhive.actions.claims import back_to_the_queue, open_battle
from engine.rules.underhive.actions.moving_on import begin_downtime, go_ahead
from engine.rules.underhive.actions.reveal import Redeclare
from engine.rules.underhive.downtime.choice import TakeDowntime


def in_club_night_order(scene: Scene) -> bool:
    return scene.game.club_night or scene.game.settings.club_night_order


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
    if in_club_night_order(turn):
        claimed.update(*(_touches(turn, action) for action in game.actions if action.opened))
    for action in game.actions if in_club_night_order(turn) else game.actions[:1]:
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


def _done(turn: Turn) -> list[Gang]:
    """The gangs that can go on to Downtime while others still have battles."""
    game = turn.game
    if not (in_club_night_order(turn) and any(action.battle for action in game.actions)):
        return []
    busy = set[tuple[str, int]]().union(*(_touches(turn, action) for action in game.actions))
    return [gang for gang in turn.playing() if gang.id not in game.gone_ahead and ("gang", gang.id) not in busy]


def _open(turn: Turn, action: Action) -> None:
    action.opened = True
    if battle := turn.game.battles.get(action.battle):
        open_battle(turn, battle)
    else:
        with turn.in_lane(_lane(turn, action)):
            turn.then_for(turn.game.gangs[action.gang], TakeDowntime(action.declaration.downtime, True))


def _stand_aside(turn: Turn, action: Action) -> None:
    """A gang has one declared battle open at a time, so that a report cannot go to the wrong one."""
    battle, action.opened = turn.game.battles[action.battle], False
    turn.drop_lane(claim_lane(battle.id))
    if battle.stage is Stage.OPEN:
        back_to_the_queue(turn, battle)
    else:
        turn.drop_lane(lane_of(battle))


def _develops_before(scene: Scene, battle: Battle) -> list[Action]:
    """Those of the battle's own gangs."""
    earlier = takewhile(lambda action: action.battle != battle.id, scene.game.actions)
    return [action for action in earlier if not action.battle and action.gang in gangs_involved(scene, battle)]


class ResolveActions(RunningOrder, frozen=True):
    def ready(self, turn: Turn) -> bool:
        game = turn.game
        choosing = (gang_lane(gang) in game.flow.lanes for gang in game.order if gang not in game.gone_ahead)
        if turn.open_decisions(Redeclare) or any(choosing):
            return False
        return (
            not game.actions or any(_resolved(turn, each) for each in game.actions) or bool(_due(turn) or _done(turn))
        )

    def run(self, turn: Turn) -> None:
        game = turn.game
        _postpone_locked_claims(turn)
        game.actions = [action for action in game.actions if not _resolved(turn, action)]
        for action in _due(turn):
            _open(turn, action)
        for gang in _done(turn):
            go_ahead(turn, gang)
        if game.actions:
            turn.then(self)
        elif game.gone_ahead:
            begin_downtime(turn)  # Appeals keep the ratings of the reveal, since some gangs have been shopping
        else:
            game.ratings = {gang.id: gang.rating for gang in game.gangs.values()}

    def ranked(self, scene: Scene) -> list[Battle]:
        """Rescues come before the actions."""
        places = {action.battle: place for place, action in enumerate(scene.game.actions)}
        return sorted(super().ranked(scene), key=lambda battle: places.get(battle.id, -1))

    def is_strict(self, scene: Scene) -> bool:
        return not in_club_night_order(scene)

    def held_up_by(self, scene: Scene, battle: Battle) -> str:
        choosing = (each.pending for each in scene.game.flow.decisions.values())
        names = [scene.game.gangs[each.gang].name for each in choosing if kind_of(each) is Redeclare]
        return f"{listed(names)} to choose another action" if names else ""

    def comes_after(self, scene: Scene, battle: Battle) -> str:
        first = scene.game.actions[:1] if self.is_strict(scene) else _develops_before(scene, battle)
        gangs = [scene.game.gangs[each.gang] for each in first if not each.battle and each.gang in scene.game.gangs]
        return f"{listed(gang.name for gang in gangs)} to Develop" if gangs else ""

    def bring_forward(self, turn: Turn, battle: Battle) -> None:
        """A Develop that comes before it comes forward with it, so that a Fortify still counts."""
        game, gangs = turn.game, gangs_involved(turn, battle)
        own = [action for action in game.actions if action.battle == battle.id]
        for action in game.actions:
            other = battle_at(turn, action.battle, Stage.QUEUED, Stage.OPEN)
            if other and action.opened and other is not battle and gangs & gangs_involved(turn, other):
                _stand_aside(turn, action)
        for action in [*_develops_before(turn, battle), *own] if own else ():
            if not action.opened:
                _open(turn, action)


class ClubNight(Menu, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        game = turn.game
        if in_club_night_order(turn):
            return Question("Club-night order is on", ["Actions open as soon as no earlier one could affect them."])
        if game.phase not in (Phase.DECLARATIONS, Phase.ACTIONS):
            raise Refusal("Club-night order applies to a cycle's actions. Make it the rule with /campaign settings.")

        def switch_on() -> None:
            with turn.override("Club-night order, for this cycle", "Several battles can be played at once."):
                game.club_night = True

        lines = [
            "An action opens as soon as no earlier one shares a gang or a territory with it.",
            "Two players can agree to play sooner, and a gang with nothing left to fight goes on to its Downtime.",
        ]
        return confirm("Use club-night order for this cycle?", [*lines], switch_on)
