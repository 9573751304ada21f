"""The battle that killed a fighter counts on their record."""

from engine.model.battle import Battle
from engine.model.fighter import FighterRecord
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.details.deeds import was_killed
from engine.rules.necromunda.battle.sides import gang_sides


def note_last_battles(scene: Scene, battle: Battle) -> None:
    """It is kept apart from their card, to which a correction that spares them adds the same battle."""
    for side, gang in gang_sides(scene, battle):
        for gone in gang.memory.departed:
            if was_killed(battle, gang, gone.id):
                gone.last_battle = FighterRecord(1, list((side.report.takedowns or {}).values()).count(gone.id))
