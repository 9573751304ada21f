"""The Heat check that ends a cycle, and the raid that it can bring."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from engine.model.bends import Bend
from engine.model.gang import Alignment, Gang, HeatCharge
from engine.model.names import listed
from engine.model.odds import total_chances
from engine.model.story import Kind
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.alignment import outlaw
from engine.rules.necromunda.gangs.books import add_credits, add_reputation
from engine.rules.necromunda.gangs.fighters import leave_to_player, remove_fighter, send_to_recovery
from engine.rules.necromunda.gangs.flavour import gang_flavour
from engine.rules.necromunda.gangs.holdings import reputation_of, type_of
from engine.rules.necromunda.gangs.influences import bend_value
from engine.rules.running.inventions.occasions import apply_house_rules
from engine.rules.underhive.fighter_rolls import single_out
from engine.rules.underhive.heat import REPUTATION_PER_HEAT, SAFE_HEAT, set_heat
from engine.rules.underhive.inventing import RAID

_OUTLAWED_UP_TO = 3


class HeatCheck(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        for gang in turn.playing():
            if gang.heat > SAFE_HEAT:
                _raid(turn, gang)
            elif gang.heat:
                set_heat(turn, gang, 0, "No raid comes, and the Heat dies down")


def _raid(turn: Turn, gang: Gang) -> None:
    with turn.story(Kind.RAID, f"Raid on {gang.name}", [gang_flavour(turn, "raid", gang)]) as card:
        card.folds = card.kind is Kind.RAID
        turn.tell(gang, f"At Heat {gang.heat}, the law has seen enough.")
        turn.headline(gang, f"Raided, at Heat {gang.heat}.")
        _face_the_law(turn, gang)
        _take_casualties(turn, gang)
        notoriety = turn.roll(gang, "D6", "raid reputation")
        add_reputation(turn, gang, notoriety.total, "The whole sector hears of it", notoriety)
        add_credits(turn, gang, -(gang.credits // 2), "Half the credits are seized")
        set_heat(turn, gang, 0, "The law moves on")
        apply_house_rules(turn, gang, RAID)


def _face_the_law(turn: Turn, gang: Gang) -> None:
    kind = type_of(turn, gang)
    if gang.alignment is Alignment.OUTLAW or kind.fixed_alignment or kind.ignores_alignment:
        return
    roll = turn.roll(gang, "D6", "raid alignment")
    if roll.total <= _OUTLAWED_UP_TO:
        outlaw(turn, gang, roll)
    else:
        turn.tell(gang, "No charge sticks: the gang is still Law-Abiding.", roll)


def _take_casualties(turn: Turn, gang: Gang) -> None:
    if not gang.fighters:
        task = "Raid: roll a D10 for each fighter. On a 1, roll a D6: 1 is dead, and 2+ is Recovery."
        leave_to_player(turn, gang, task)
        return
    present = [fighter for fighter in gang.fighters.values() if fighter.member and not fighter.captivity]
    roll, hurt = single_out(turn, gang, present, "D10", "raid casualties")
    turn.tell(gang, f"Hurt in the fighting: {listed(fighter.name for fighter in hurt)}.", roll)
    for fighter in hurt:
        wounds = turn.roll(gang, "D6", "raid wounds")
        fatal = wounds.total == 1
        turn.tell(gang, "is past saving." if fatal else "will live.", wounds, lead=fighter.name)
        if fatal:
            remove_fighter(turn, gang, fighter, "is killed in the raid", "salvaged")
        else:
            send_to_recovery(turn, gang, fighter)


def raid_chance(scene: Scene, gang: Gang) -> Fraction:
    """The chance that next cycle's Heat bill brings a raid, if the gang neither adds to it nor Lies Low."""
    for_reputation = str(reputation_of(scene, gang) // REPUTATION_PER_HEAT)
    return _too_much((*gang.heat_due, HeatCharge("", for_reputation, bend_value(scene, gang, Bend.HEAT_PERCENT, 100))))


@lru_cache(maxsize=512)
def _too_much(bill: tuple[HeatCharge, ...]) -> Fraction:
    safe = {0: Fraction(1)}  # the chance of each total that is not yet too much
    for charge in bill:
        earlier, safe = safe, defaultdict(Fraction)
        for amount, chance in total_chances(charge.amount).items():
            for heat, so_far in earlier.items():
                if (total := heat + amount * charge.percent // 100) <= SAFE_HEAT:
                    safe[total] += so_far * chance
    return 1 - sum(safe.values(), Fraction(0))
