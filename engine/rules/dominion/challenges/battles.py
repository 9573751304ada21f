"""The battles that challenges lead to. A gang fights one at a time, with its post-battle sequence in between."""

from engine.model.battle import Battle, Stage
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.territory import Territory
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.course import Conduct, OpenBattle, begin_battle
from engine.rules.necromunda.battle.running_order import RunningOrder
from engine.rules.necromunda.battle.sides import battle_at, gang_sides, lane_of, nobody_to_rescue
from engine.rules.necromunda.battle.stages import call_off_rescue, move_to, postpone
from engine.rules.necromunda.gangs.holdings import held_by

_MIDDLE_OF_THE_TABLE = 7


def _sharing_a_gang(scene: Scene, battle: Battle) -> list[Battle]:
    """The other battles of its gangs that are waiting or being played."""
    return [
        other
        for other in scene.game.battles.values()
        if other is not battle and other.holds_the_cycle and lane_of(other) in scene.game.flow.lanes
        if not set(other.gangs).isdisjoint(battle.gangs)
    ]


def _still_busy(scene: Scene, battle: Battle) -> list[str]:
    return [gang.name for _, gang in gang_sides(scene, battle) if gang_lane(gang.id) in scene.game.flow.lanes]


def put_on(turn: Turn, battle: Battle) -> None:
    """Queue a battle, new or carried over, for when both gangs are free."""
    battle.stage = Stage.QUEUED
    if not battle.holds_the_cycle:
        begin_battle(turn, battle)
        return
    with turn.in_lane(lane_of(battle)):
        turn.then(OpenWhenFree(battle.id))


class OpenWhenFree(Step, frozen=True):
    battle: int

    def ready(self, turn: Turn) -> bool:
        battle = battle_at(turn, self.battle, Stage.QUEUED)
        if battle is None or nobody_to_rescue(turn, battle):
            return True
        others = _sharing_a_gang(turn, battle)
        ahead = any(other.stage is not Stage.QUEUED or (other.called and not battle.called) for other in others)
        return not (ahead or _still_busy(turn, battle))

    def run(self, turn: Turn) -> None:
        OpenBattle(self.battle).run(turn)  # at once, so that no other battle of these gangs opens in between
        turn.then(Conduct(self.battle))


class AsGangsAreFree(RunningOrder, frozen=True):
    def held_up_by(self, scene: Scene, battle: Battle) -> str:
        busy = _still_busy(scene, battle)
        return f"the post-battle sequence of {listed(busy)}" if busy else ""

    def bring_forward(self, turn: Turn, battle: Battle) -> None:
        for other in _sharing_a_gang(turn, battle):
            if other.stage is Stage.OPEN:
                turn.drop_lane(lane_of(other))
                move_to(turn, other, Stage.QUEUED)
                put_on(turn, other)


def unplayed(scene: Scene) -> list[Battle]:
    battles = scene.game.battles.values()
    return [each for each in battles if each.holds_the_cycle and each.stage in (Stage.QUEUED, Stage.OPEN)]


def carry_over(turn: Turn) -> None:
    for battle in unplayed(turn):
        postpone(turn, battle)


def cannot_resume(turn: Turn, battle: Battle) -> str:
    if away := [gang.name for _, gang in gang_sides(turn, battle) if gang.away_until]:
        return f"It waits for {listed(away)} to come back."
    if battle.holds_the_cycle and turn.game.phase is not Phase.BATTLES:
        return "It is played once the next challenges are in."
    return ""


def resume_carried_over(turn: Turn) -> None:
    for battle in list(turn.game.battles.values()):
        if battle.stage is Stage.POSTPONED and not cannot_resume(turn, battle):
            turn.tell(None, "Carried over, and on again.", lead=f"{battle.kind}: {battle.title}.")
            put_on(turn, battle)


def call_off_needless_rescues(turn: Turn) -> None:
    for battle in list(turn.game.battles.values()):
        if battle.stage is Stage.POSTPONED and nobody_to_rescue(turn, battle):
            call_off_rescue(turn, battle)


def warn_of_lost_stake(turn: Turn, territory: Territory) -> None:
    """A correction has moved a territory that another battle is for."""
    for battle in turn.game.battles.values():
        if battle.territory == territory.id and not battle.over and territory.holder not in (0, battle.sides[1].gang):
            advice = "Play it for its other rewards, or void it with /arbitrator battle."
            turn.tell(None, f"It can no longer decide who holds {territory.name}. {advice}", lead=f"{battle.title}.")


def scenario_chooser(turn: Turn, battle: Battle) -> int:
    """A low roll gives the choice to the gang with more territories, and a high one to the gang with fewer."""
    low = battle.scenario_roll + sum(side.shift for side in battle.sides) < _MIDDLE_OF_THE_TABLE

    def claim(gang: Gang) -> int:
        return len(held_by(turn, gang)) * (1 if low else -1)

    gangs = [gang for _, gang in gang_sides(turn, battle)]
    tied = [gang for gang in gangs if claim(gang) == max(map(claim, gangs))]
    with turn.dice_of(battle.dice_scope(f"chooser {battle.scenario_rolls}")):
        return next((gang.id for gang in turn.draw(None, tied, 1, "scenario chooser")), 0)
