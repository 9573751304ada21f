"""Taking a lasting injury off a fighter, with what it did to them."""

from collections.abc import Iterable

from engine.model import effects as fx
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import change_stat
from engine.rules.necromunda.roster_sync.baselines import note_healed
from engine.rules.necromunda.tables.injury_reroll import INJURIES


def _latest_harm(scene: Scene, fighter: Fighter, injury: str) -> Iterable[fx.Effect]:
    """What the last such injury did to the fighter."""
    row = scene.tables[INJURIES].named(injury)
    for scar in row.effects if row else ():
        if isinstance(scar, fx.Scar):
            return scar.again if scar.again and fighter.injuries.count(injury) > 1 else scar.then
    return ()


def mend(turn: Turn, gang: Gang, fighter: Fighter, injury: str) -> None:
    for effect in _latest_harm(turn, fighter, injury):
        if isinstance(effect, fx.Stat):
            change_stat(turn, gang, fighter, effect.stat, -effect.better)
        elif isinstance(effect, fx.Skill):
            skill = effect.name.partition("{")[0]
            fighter.skills = [known for known in fighter.skills if not known.startswith(skill)]
    fighter.injuries.remove(injury)
    note_healed(gang, fighter, [injury])
