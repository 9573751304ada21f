"""Changing any fighter, at no cost to the gang: figures, lists, condition, life and death."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from engine.model.fighter import STATS, Captivity, Departed, Fighter, Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE, clean_name, read_number
from engine.model.names import find, fold
from engine.model.questions import Field, Option, PickOne, Question, Tone
from engine.model.story import Change
from engine.readers import cells
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.beasts import return_to_owner
from engine.rules.necromunda.gangs.fighters import (
    Succession,
    enlist,
    fighter_option,
    free_name,
    remove_fighter,
    send_to_recovery,
)
from engine.rules.necromunda.roster_sync.baselines import note_healed
from engine.rules.necromunda.roster_sync.unknowns import set_rank
from engine.rules.running.revival import revive, take_back_proceeds


class FighterOverride(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        gangs = [Option(str(g.id), g.name, more=partial(_roster, turn, g)) for g in turn.game.gangs.values()]
        return Question("A fighter of which gang?", entry=PickOne("gang", gangs))


def _roster(turn: Turn, gang: Gang) -> Question:
    choices = [fighter_option(f, more=partial(_changes, turn, gang, f), detail=f.unfit) for f in gang.fighters.values()]
    options = [
        override_option(
            turn, "add", "Add a fighter", f"A fighter for {gang.name}", partial(_add, turn, gang), *_figures(None)
        )
    ]
    choices += _departed(turn, gang)
    return Question(
        f"Which fighter of {gang.name}?", options=options, entry=PickOne("fighter", choices) if choices else None
    )


def _departed(turn: Turn, gang: Gang) -> list[Option]:
    living = {fold(fighter.name) for fighter in gang.fighters.values()}
    return [
        override_option(
            turn,
            str(gone.id),
            gone.name,
            f"{gone.name} returns",
            partial(_bring_back, turn, gang, gone),
            *_figures(gone.fighter, gone.name),
            detail=f"Bring back: {gone.how}, cycle {gone.cycle}",
        )
        for gone in {fold(each.name): each for each in gang.memory.departed if fold(each.name) not in living}.values()
    ]


def _figures(fighter: Fighter | None, name: str = "") -> list[Field]:
    now = (fighter.name, fighter.rank.label, str(fighter.cost), str(fighter.xp)) if fighter else (name, "", "", "0")
    asked = zip(("Name", "Rank", "Cost", "XP"), ("Grub", "Ganger", "50", "0"), now, strict=True)
    return [Field(label, initial or example, initial) for label, example, initial in asked]


def _add(turn: Turn, gang: Gang, name: str, *figures: str) -> None:
    fighter = enlist(gang, clean_name(name), Rank.GANGER, 0)
    turn.tell(gang, "joins the roster.", lead=fighter.name, headline=True)
    _set_figures(turn, gang, fighter, fighter.name, *figures)


def _bring_back(turn: Turn, gang: Gang, gone: Departed, name: str, rank: str, cost: str, xp: str) -> None:
    """Revive a fighter as they were, without the condition that removed them. If no card was kept, use the typed
    figures.
    """
    fighter = gone.fighter or Fighter(gone.id, gone.name, Rank.GANGER, 0, source_id=gone.source_id)
    fighter.captivity, fighter.critical, fighter.missing = None, False, False
    fighter.rank = _read_rank(rank)  # first, so that a successor steps down only for a Leader
    unchanged = cost == str(fighter.cost)
    revive(turn, gang, fighter)  # which may take a beast's price off
    return_to_owner(gang, gone, fighter)
    if gone.proceeds and (gainer := turn.game.gangs.get(gone.proceeds.gang)):
        take_back_proceeds(turn, gainer, gone.proceeds, fighter.name)
    _set_figures(turn, gang, fighter, name, rank, str(fighter.cost) if unchanged else cost, xp)


def _read_rank(typed: str) -> Rank:
    return find(typed, Rank, lambda each: each.label, "rank")


def _set_figures(turn: Turn, gang: Gang, fighter: Fighter, name: str, rank: str, cost: str, xp: str) -> None:
    name, new_rank = free_name(gang, name, fighter), _read_rank(rank)
    if name != fighter.name:
        turn.tell(gang, f"is now called {name}.", lead=fighter.name)
        fighter.name = name
    if new_rank is not fighter.rank:
        if fighter.rank is Rank.LEADER:
            turn.then_for(gang, Succession())
        set_rank(turn, gang, fighter, new_rank)
    for label, field, typed in (("Cost", "cost", cost), ("XP", "xp", xp)):
        before, after = getattr(fighter, field), read_number(typed, label)
        if after != before:
            setattr(fighter, field, after)
            turn.tell(gang, "", change=Change(label, before, after), lead=name)


def _set_lists(turn: Turn, gang: Gang, fighter: Fighter, injuries: str, skills: str, gear: str, profile: str) -> None:
    before = _lists(fighter)
    values = {fold(item.name): item for item in fighter.gear}
    note_healed(gang, fighter, (Counter(fighter.injuries) - Counter(cells.entries(injuries))).elements())
    fighter.injuries, fighter.skills, fighter.gear = cells.entries(injuries), cells.entries(skills), cells.items(gear)
    for item in fighter.gear:
        if known := values.get(fold(item.name)):
            item.value, item.paid, item.bound = known.value, known.paid, known.bound
    pairs = (entry.rpartition(" ") for entry in cells.entries(profile))
    fighter.profile = {
        find(stat or value, STATS, str, "characteristic"): read_number(value.rstrip('+"″'), stat, 1, 12)
        for stat, _, value in pairs
    }
    for was, now in zip(before, _lists(fighter), strict=True):
        if was.initial != now.initial:
            turn.tell(gang, f"{now.label}: {was.initial or 'none'} → {now.initial or 'none'}", lead=fighter.name)


def _lists(fighter: Fighter) -> list[Field]:
    lists = {
        "Injuries": ("Hobbled", fighter.injuries),
        "Skills": ("Dodge", fighter.skills),
        "Gear": ("Lasgun, Flak Armour", [cells.item_text(item) for item in fighter.gear]),
        "Profile": ("M 5, Cl 6", [f"{stat} {value}" for stat, value in fighter.profile.items()]),
    }
    return [Field(label, example, ", ".join(now), False, 2 * MAX_NOTE) for label, (example, now) in lists.items()]


def _changes(turn: Turn, gang: Gang, fighter: Fighter) -> Question:
    what = f"{fighter.name} of {gang.name}"

    def option(key: str, label: str, act: Callable[..., object], *fields: Field, tone: Tone = Tone.PLAIN) -> Option:
        return override_option(turn, key, label, what, act, *fields, tone=tone)

    def make_fit() -> None:
        fighter.recovery_until, fighter.captivity = 0, None
        fighter.critical = fighter.convalescing = fighter.diseased = fighter.missing = False
        turn.tell(gang, "is free, and fit to fight.", lead=fighter.name)

    def make_critical() -> None:
        fighter.critical = True
        turn.tell(gang, "has a Critical Injury, and needs the Doc.", lead=fighter.name)

    def capture(captor: Gang) -> None:
        fighter.captivity = Captivity(captor.id, turn.game.cycle)
        turn.tell(gang, f"is a captive of {captor.name}.", lead=fighter.name)

    captors = [
        option(str(rival.id), rival.name, partial(capture, rival))
        for rival in turn.game.gangs.values()
        if rival is not gang
    ]
    return Question(
        what,
        [f"{fighter.rank.label}, {fighter.cost} credits, {fighter.xp} XP, {fighter.unfit or 'fit'}."],
        [
            option("figures", "Name, rank, cost, XP", partial(_set_figures, turn, gang, fighter), *_figures(fighter)),
            option(
                "lists", "Injuries, skills, gear, profile", partial(_set_lists, turn, gang, fighter), *_lists(fighter)
            ),
            option("fit", "Make fit and free", make_fit),
            option("recovery", "Send to Recovery", partial(send_to_recovery, turn, gang, fighter)),
            option("critical", "Critically injure", make_critical),
            Option(
                "captive", "Make captive", more=partial(Question, "Held by whom?", entry=PickOne("captor", captors))
            ),
            option(
                "kill", "Kill", partial(remove_fighter, turn, gang, fighter, "is killed", "salvaged"), tone=Tone.DANGER
            ),
            option(
                "remove",
                "Remove",
                partial(remove_fighter, turn, gang, fighter, "is struck off", dead=False),
                tone=Tone.DANGER,
            ),
        ],
    )
