"""The battle that killed a fighter counts on their record."""

from collections.abc import Container

from engine.model.battle import Battle
from engine.model.fighter import FighterRecord
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.details.deeds import was_killed
from engine.rules.necromunda.battle.sides import gang_sides


def note_last_battles(scene: Scene, battle: Battle, gone_before: Container[tuple[int, int]] = ()) -> None:
    """It is kept apart from their card, to which a correction that spares them adds the same battle.

    `gone_before` has the gang and id of each who had left before a correction. It changes nobody's cause of death.
    """
    for side, gang in gang_sides(scene, battle):
        for gone in gang.memory.departed:
            fell_here = gone.killed_in == battle.id or (gang.id, gone.id) not in gone_before
            if fell_here and was_killed(battle, gang, gone.id):
                gone.killed_in = battle.id
                gone.last_battle = FighterRecord(1, list((side.report.takedowns or {}).values()).count(gone.id))
