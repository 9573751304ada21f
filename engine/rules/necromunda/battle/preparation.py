"""Before the first round: dice that can be rolled beforehand, hired guns, doses, traps and tactics cards."""

from functools import partial
from itertools import filterfalse

from engine.model.battle import Battle, Side
from engine.model.bends import Bend
from engine.model.effects import Effect, RollOn, Subject
from engine.model.fighter import Item
from engine.model.gang import Fortification, Gang
from engine.model.limits import clean_name, read_number
from engine.model.names import listed
from engine.model.questions import Field, Form, Number, Option, PickSome, Question
from engine.model.story import Kind, Line, Lines
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import REAL_TRAPS, TRAP_MARKERS, announce_battle, fortification_in
from engine.rules.necromunda.battle.sides import event_over, gang_sides, scenario_of
from engine.rules.necromunda.battle.tactics import hand_of, tactics_options
from engine.rules.necromunda.battle.toll import toll_options
from engine.rules.necromunda.gangs.books import add_credits, cannot_afford, spend, stashed
from engine.rules.necromunda.gangs.fighters import fighter_option, picked
from engine.rules.necromunda.gangs.influences import bender, own_influences
from engine.rules.necromunda.gangs.mung_vase import VASE, show_the_vase
from engine.rules.necromunda.tables.effects import apply, apply_row
from engine.rules.necromunda.tables.rolling import lead_of, roll_row

BOUNTY_HUNTER_FEE = 80
HIVE_SCUM = "Hive Scum"
_SCUM_FEE = 30
_SCUM_GEAR = 60
_MOST_SCUM = 5
_HIVERS = "hivers"


def prepare(turn: Turn, battle: Battle) -> None:
    turn.topic = Kind.BATTLE
    sides = list(gang_sides(turn, battle))
    battle.prepared, battle.hivers, battle.hivers_about = [], [], False
    with turn.dice_of(battle.dice_scope(f"preparation in cycle {battle.cycle}")):
        if sides and (event := event_over(turn, battle)):
            with turn.noting(battle.prepared):
                apply(turn, sides[0][1], filterfalse(_brings_hivers, event.before_battle), Subject(event.name))
        for side, gang in sides:
            if side.prepared_in == battle.cycle:
                continue
            side.prepared, side.prepared_in = [], battle.cycle
            side.spent = [ability for ability in side.spent if ability != "doses"]
            with turn.noting(side.prepared):
                for source in list(own_influences(turn, gang)):
                    apply(turn, gang, source.before_battle, Subject(source.name))
                _lend_scum(turn, side, gang)
    for _, gang in sides:
        lay_traps(turn, battle, gang)
    bring_hivers(turn, battle)


def _lend_scum(turn: Turn, side: Side, gang: Gang) -> None:
    count = 0
    for source in own_influences(turn, gang):
        if source.free_scum:
            roll = turn.roll(gang, source.free_scum, source.name.lower())
            turn.tell(gang, f"The {source.name} brings {roll.total} {HIVE_SCUM}.", roll if roll.faces else None)
            count += roll.total
    side.free_scum = Item(f"{count} free {HIVE_SCUM}", count * _SCUM_FEE) if count else None


def _brings_hivers(effect: Effect) -> bool:
    return isinstance(effect, RollOn) and effect.table == _HIVERS


def bring_hivers(turn: Turn, battle: Battle) -> None:
    """The event's hivers, unless the scenario has its own. They follow a change of scenario, with the same dice."""
    event, gangs = event_over(turn, battle), [gang for _, gang in gang_sides(turn, battle)]
    if scenario_of(turn, battle).has_hivers:
        battle.hivers, battle.hivers_about = [], False
    elif event and gangs and not battle.hivers and any(map(_brings_hivers, event.before_battle)):
        with turn.dice_of(battle.dice_scope(f"hivers in cycle {battle.cycle}")), turn.noting(battle.hivers):
            roll, row = roll_row(turn, gangs[0], _HIVERS)
            apply_row(turn, gangs[0], row, roll, Subject(event.name))
        battle.hivers_about = bool(row.effects)


def lay_traps(turn: Turn, battle: Battle, gang: Gang) -> None:
    if fortification_in(battle, gang) is Fortification.TRAPPED and battle.id not in gang.secrets.traps:
        with turn.dice_of(battle.dice_scope("traps")):
            real = turn.draw(gang, range(1, TRAP_MARKERS + 1), REAL_TRAPS, "real traps", secret=True)
        gang.secrets.traps[battle.id] = sorted(real)


def secret_briefing(turn: Turn, battle: Battle, gang: Gang) -> Lines:
    lines: Lines = []
    if turn.sees_secrets_of(gang):
        if traps := gang.secrets.traps.get(battle.id):
            lines.append(Line(f"markers {listed(map(str, traps))}. Only you know this.", lead="Your real traps:"))
        if hand := hand_of(turn, battle, gang):
            lines.append(Line(listed(hand), lead="Your tactics cards:"))
    return lines


def preparation_options(turn: Turn, battle: Battle, side: Side, gang: Gang) -> list[Option]:
    options = [Option("hire", "Hire guns", more=partial(_hire, turn, battle, side, gang))]
    if "doses" not in side.spent and bender(turn, gang, Bend.BATTLE_DOSES) and gang.fit_fighters:
        options.append(Option("dose", "Dose fighters", more=partial(_dose, turn, battle, side, gang)))
    return [*options, *tactics_options(turn, battle, gang), *toll_options(turn, battle, side, gang)]


def _dose(turn: Turn, battle: Battle, side: Side, gang: Gang) -> Question:
    def dose(keys: list[str]) -> None:
        turn.topic = Kind.BATTLE
        side.spent.append("doses")
        with turn.noting(side.prepared):
            for fighter in picked(gang, keys):
                roll, row = roll_row(turn, gang, "doses")
                turn.tell(gang, row.text, roll, lead=lead_of(row, fighter))
        announce_battle(turn, battle)

    odds: Lines = [Line(row.text, lead=f"{row.roll} {row.name}:") for row in turn.tables["doses"].rows]
    choices = [fighter_option(fighter) for fighter in gang.fit_fighters]
    return Question(
        "Who takes a dose?", ["One D6 each, for this battle.", *odds], entry=PickSome("fighter", choices, dose)
    )


def _hire(turn: Turn, battle: Battle, side: Side, gang: Gang) -> Question:
    scum = sum(gun.name == HIVE_SCUM for gun in side.hired)

    def hire(name: str, fee: int, value: int) -> None:
        turn.topic = Kind.BATTLE
        spend(turn, gang, fee, f"Hired {name} for one battle")
        side.hired.append(Item(name, value, paid=fee))
        announce_battle(turn, battle)

    def hunter(values: list[str]) -> None:
        name, value = clean_name(values[0]), read_number(values[1], "Their full value", least=1)
        hire(f"{name} the hunter" if name == HIVE_SCUM else name, BOUNTY_HUNTER_FEE, value)

    hunter_form = Form("Bounty Hunter", [Field("Name", "Bounty Hunter"), Field("Full value, with gear", "200")], hunter)
    scum_gear = Number(
        "Credits of gear", lambda gear: hire(HIVE_SCUM, _SCUM_FEE + gear, _SCUM_FEE + gear), most=_SCUM_GEAR
    )

    def revalue(free: Item, value: int) -> None:
        turn.topic, free.value = Kind.BATTLE, value
        turn.tell(gang, f"counts its {free.name} as {value} credits.", lead=gang.name)
        announce_battle(turn, battle)

    lent = []
    if free := side.free_scum:
        worth = Number("Their value in all, or 0 to leave them", partial(revalue, free))
        asking = partial(Question, f"Free {HIVE_SCUM}", entry=worth)
        lent.append(Option("free", f"Free {HIVE_SCUM}", more=asking, detail=f"They add {free.value} to crew value."))

    def impress() -> None:
        turn.topic = Kind.BATTLE
        side.spent.append(VASE)
        with turn.dice_of(battle.dice_scope("vase")):
            show_the_vase(turn, gang, max(side.hired, key=lambda gun: gun.paid or 0))

    if side.hired and VASE not in side.spent and stashed(gang, VASE):
        lent.append(Option("vase", f"Show the {VASE}", impress, detail="D6×10 off one fee. It is stolen on a 1."))
    one_hunter = "A crew can have one Bounty Hunter." if len(side.hired) > scum else ""
    enough_scum = f"A crew can have {_MOST_SCUM} Hive Scum at most." if scum >= _MOST_SCUM else ""
    return Question(
        "Hire guns for this battle",
        [
            f"You have {gang.credits:,} credits.",
            f"Any Bounty Hunter costs {BOUNTY_HUNTER_FEE}, gear included, but counts in full towards crew value.",
            f"Hive Scum cost {_SCUM_FEE} each, plus up to {_SCUM_GEAR} of gear.",
        ],
        [
            Option(
                "hunter",
                "Bounty Hunter",
                more=lambda: Question("Hire a Bounty Hunter", entry=hunter_form),
                barred=one_hunter or cannot_afford(gang, BOUNTY_HUNTER_FEE),
            ),
            Option(
                f"scum{scum}",  # counted, so that a form sent twice hires one
                HIVE_SCUM,
                more=lambda: Question("Hire Hive Scum", entry=scum_gear),
                barred=enough_scum or cannot_afford(gang, _SCUM_FEE),
            ),
            *lent,
        ],
    )


def refund_hired_guns(turn: Turn, battle: Battle, side: Side) -> None:
    gang = turn.game.gangs.get(side.gang)
    if gang and side.hired:
        add_credits(turn, gang, sum(gun.paid or 0 for gun in side.hired), f"Hired guns not needed for {battle.title}")
    side.hired = []
