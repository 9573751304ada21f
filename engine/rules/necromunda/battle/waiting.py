"""Outside the order of the actions, a gang still fights one battle at a time."""

from engine.model.battle import Battle, BattleKind, Stage
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import battle_at, lane_of, nobody_to_rescue


def claim_lane(battle: int) -> str:
    """Where a declared battle waits until it is known who fights it."""
    return f"claim {battle}"


def gangs_involved(scene: Scene, battle: Battle) -> set[int]:
    """The gangs that may fight this battle, including whoever now holds a Takeover's territory."""
    stake = scene.game.territories.get(battle.territory)
    return {*battle.gangs, *([stake.holder] if stake and stake.holder else [])}


def _precedence(battle: Battle) -> tuple[bool, bool, int]:
    return battle.stage is Stage.QUEUED, battle.kind is BattleKind.RESCUE, battle.id


class AwaitBothGangs(Step, frozen=True):
    """Wait until both gangs are free. An extra battle does not count as keeping them busy."""

    battle: int

    def ready(self, turn: Turn) -> bool:
        battle, lanes = battle_at(turn, self.battle, Stage.QUEUED), turn.game.flow.lanes
        if battle is None or nobody_to_rescue(turn, battle):
            return True
        return not any(
            other.holds_the_cycle
            and (lane_of(other) in lanes or claim_lane(other.id) in lanes)
            and _precedence(other) < _precedence(battle)
            and gangs_involved(turn, other) & gangs_involved(turn, battle)
            for other in turn.game.battles.values()
        )
