"""Effects in words, for the rulebook and for the preview of an invention."""

from collections.abc import Iterable

from engine.model import effects as do
from engine.model.names import listed
from engine.model.tables import Tables

_UNITS = {do.Credits: "credits", do.Reputation: "reputation", do.Heat: "Heat", do.Xp: "XP"}
_CONDITIONS = {
    "convalescence": "Convalescence",
    "recovery": "Recovery",
    "critical": "must see the Doc",
    "captured": "may be captured",
}


def effects_in_words(tables: Tables, effects: Iterable[do.Effect]) -> str:
    return "; ".join(filter(None, (effect_in_words(tables, effect) for effect in effects)))


def unit_of(effect: do.FigureEffect) -> str:
    return effect.name if isinstance(effect, do.Resource) else _UNITS[type(effect)]


def _signed(amount: do.Amount) -> str:
    return str(amount) if str(amount).startswith("-") else f"+{amount}"


def _times(count: do.Amount) -> str:
    return "" if count == 1 else f" × {count}"


def effect_in_words(tables: Tables, effect: do.Effect) -> str:
    """Nothing for notes and special rules, which the row's own text describes."""
    if isinstance(effect, do.FigureEffect):
        return f"{_signed(effect.amount)} {unit_of(effect)}"
    match effect:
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
            return effects_in_words(tables, then)
        case do.Either(choices):
            return listed((choice.label for choice in choices), "or")
        case do.Fighters(pick, then, count) if each := effects_in_words(tables, then):
            who = "each fighter" if pick == "each" else f"{count} {pick} fighter{'s' if count != 1 else ''}"
            return f"{'up to ' if effect.optional else ''}{who}: {each}"
    return ""
