"""A gang as it leaves one campaign for the next. Only what is named here goes with it."""

from msgspec.structs import replace

from engine.model.copying import copied
from engine.model.fighter import NO_RECORD, Departed, Fighter
from engine.model.gang import Gang
from engine.model.memory import Memory
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.roster_sync.marks import mark_gang


def veteran(scene: Scene, gang: Gang) -> Gang:
    """A copy of the gang for the next campaign, with no id yet. It keeps only the reputation that it earned."""
    sold = [each for each in gang.fighters.values() if _is_lost(each)]
    gone: list[Departed | Fighter] = [*gang.memory.departed, *sold]
    # What its player's app last showed, so that the next roster is read as an update and brings nobody back.
    memory = Memory(
        departed=[Departed(each.id, each.name, "was already gone", 0, each.source_id, dead=False) for each in gone],
        imported=gang.memory.imported,
        reimported=gang.memory.reimported,
        mark=gang.memory.mark or mark_gang(scene, gang),
    )
    carried = Gang(
        0,
        gang.name,
        gang.type,
        gang.alignment,
        gang.credits,
        max(1, gang.earned_reputation),
        fighters_made=gang.fighters_made,
        sync=replace(gang.sync, veteran=gang.sync.costed or bool(gang.fighters), imported_in=0),
        fighters={id: _rested(fighter) for id, fighter in gang.fighters.items() if fighter not in sold},
        stash=gang.stash,
        memory=memory,
    )
    return copied(carried)


def _is_lost(fighter: Fighter) -> bool:
    return bool(fighter.captivity and fighter.captivity.fate and not fighter.captivity.released)


def _rested(fighter: Fighter) -> Fighter:
    """Free and fit, with their Lasting Injuries."""
    return replace(
        fighter,
        recovery_until=0,
        convalescing=False,
        critical=False,
        diseased=False,
        missing=False,
        terms=[],
        services=0,
        captivity=None,
        proceeds=None,
        record=NO_RECORD,
    )
