"""A table's result in words, from the effects that the rules would apply."""

from collections.abc import Iterable

from engine.model import effects as do
from engine.model.names import listed
from engine.model.tables import Row, Tables

_LOOT = (do.GainItem, do.ChooseItem, do.Credits)
_CONDITIONS = {
    "convalescence": "Convalescence",
    "recovery": "Recovery",
    "critical": "must see the Doc",
    "captured": "may be captured",
}


def result_text(tables: Tables, row: Row) -> str:
    """A row that is only loot is named after it, and needs no more."""
    if not row.text and all(isinstance(effect, _LOOT) for effect in row.effects):
        return ""
    unsaid = (effect for effect in row.effects if _words(tables, effect) not in row.text)
    effects = _all(tables, unsaid)
    return f"{row.text} ({effects})".lstrip() if effects else row.text


def _all(tables: Tables, effects: Iterable[do.Effect]) -> str:
    return "; ".join(filter(None, (_words(tables, effect) for effect in effects)))


def _signed(amount: do.Amount) -> str:
    return str(amount) if str(amount).startswith("-") else f"+{amount}"


def _times(count: do.Amount) -> str:
    return "" if count == 1 else f" × {count}"


def _words(tables: Tables, effect: do.Effect) -> str:
    """Nothing for notes and special rules, which the row's own text describes."""
    match effect:
        case do.Credits(amount):
            return f"{_signed(amount)} credits"
        case do.Reputation(amount):
            return f"{_signed(amount)} reputation"
        case do.Heat(amount):
            return f"{_signed(amount)} Heat"
        case do.Xp(amount):
            return f"{_signed(amount)} XP"
        case do.GainItem(name, count):
            return name + _times(count)
        case do.ChooseItem(tagged, count, common):
            return f"any {'Common ' if common else ''}{tagged}{_times(count)}"
        case do.CommonGoods(budget):
            return f"Common goods worth {budget}"
        case do.GearBudget(amount):
            return f"free gear worth {amount}"
        case do.RollOn(table, times):
            return f"roll on {tables[table].name}{_times(times)}"
        case do.Recruit(rank, count):
            return f"a free {effect.type or rank.label}{_times(count)}"
        case do.Learn(named, chosen):
            return f"a {'chosen' if chosen else 'random'} {f'one of {named}' if named else f'{effect.sets} skill'}"
        case do.Gear(name):
            return name
        case do.Upgrade(upgrades):
            return f"a choice of {upgrades}"
        case do.UseUp():
            return "the item is lost"
        case do.ForACycle(survivor_xp, stays):
            terms = [f"{_signed(survivor_xp)} XP for each battle ended standing"] if survivor_xp else []
            return "; ".join([*terms, "cannot be retired this cycle"] if stays else terms)
        case do.Stat(stat, better):
            return f"{stat} {'better' if better > 0 else 'worse'} by {abs(better)}"
        case do.Skill(name):
            return name.replace("{enemy}", "that enemy")
        case do.Condition(state):
            return _CONDITIONS[state]
        case do.Lose(dead=dead):
            return "dies" if dead else "leaves the gang"
        case do.Scar(then):
            return _all(tables, then)
        case do.Either(choices):
            return listed((choice.label for choice in choices), "or")
        case do.Fighters(pick, then, count) if each := _all(tables, then):
            who = "each fighter" if pick == "each" else f"{count} {pick} fighter{'s' if count != 1 else ''}"
            return f"{'up to ' if effect.optional else ''}{who}: {each}"
    return ""
