"""Effects as an Arbitrator types them, one to a line: "D6x10 credits", "random fighter: D3 XP"."""

import re
from collections.abc import Iterable

from engine.model import effects as fx
from engine.model.dice import parse
from engine.model.effect_words import unit_of
from engine.model.effects import Effect
from engine.model.fighter import Rank
from engine.model.inventions import MAX_EFFECTS
from engine.model.item_lists import count_and_name
from engine.model.limits import MAX_NAME, clean_name, clean_note
from engine.model.names import find, fold, listed
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.wares import all_wares, ware_named
from engine.rules.necromunda.tables.injury_reroll import INJURIES
from engine.rules.running.inventions.checks import gang_tables

_AMOUNT_FIRST = re.compile(r"((?:[-+−]\s*)?(?:\d|d\d)\S*(?:\s*[-+−x×*]\s*(?:\d|d\d)\S*)*)\s+(.+)", re.IGNORECASE)
_FIGHTERS = re.compile(r"(?:(\S+) )??(each|every|random|chosen) fighters?", re.IGNORECASE)
_WORDS = r"item|gear|recruit|roll|note|(?:each|every|random|chosen) fighter"
_AND = re.compile(rf"(?:,|;| and) +(?=(?:[-+−]|loses? )?d?\d|(?:{_WORDS}):)", re.IGNORECASE)
_WHOLE_LINE = re.compile(rf"(?:note|{_FIGHTERS.pattern}):", re.IGNORECASE)
_LOSS = re.compile(r"^(?:loses? +|[–—]\s*)", re.IGNORECASE)  # a phone may turn a minus into a dash
_EACH_CYCLE = re.compile(r" (?:a|each|every|per) cycle$", re.IGNORECASE)
_FIGURES: dict[str, type[fx.Credits | fx.Reputation | fx.Heat | fx.Xp]] = {
    "credits": fx.Credits,
    "credit": fx.Credits,
    "creds": fx.Credits,
    "reputation": fx.Reputation,
    "rep": fx.Reputation,
    "heat": fx.Heat,
    "xp": fx.Xp,
}
_FATES: dict[str, Effect] = {
    "injury": fx.RollOn(INJURIES),
    "recovery": fx.Condition("recovery"),
    "convalescence": fx.Condition("convalescence"),
    "dies": fx.Lose(),
}
_RECRUITS = (Rank.JUVE, Rank.GANGER)


def read_amount(text: str) -> str:
    """Dice or a number, in the spelling of the game's own tables."""
    parse(text)
    return "".join(text.split()).upper().translate(str.maketrans("X×*−", "xxx-")).removeprefix("+")


def read_effects(scene: Scene, text: str) -> tuple[Effect, ...]:
    # A dash that begins a line is a minus, never a bullet.
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    entries = [entry for line in lines for entry in _entries(line)]
    if len(entries) > MAX_EFFECTS:
        raise Refusal(f"An invention can have {MAX_EFFECTS} effects at most.")
    effects = []
    for entry in entries:
        try:
            effects.append(_read(scene, entry))
        except Refusal as refusal:
            raise Refusal(f"In “{entry[:MAX_NAME]}”: {refusal}") from None
    return tuple(effects)


def _entries(line: str) -> list[str]:
    """Whatever follows “fighter:” or “note:” is theirs, to the end of the line."""
    entries = []
    while not _WHOLE_LINE.match(line) and (joint := _AND.search(line)):
        entries.append(line[: joint.start()])
        line = line[joint.end() :]
    return [*entries, line]


def _read(scene: Scene, entry: str, *, of_a_fighter: bool = False) -> Effect:
    head, colon, rest = (part.strip() for part in entry.partition(":"))
    if not colon:
        return _FATES.get(fold(entry)) or _read_figure(scene, entry)
    if (who := _FIGHTERS.fullmatch(head)) and not of_a_fighter:
        then = (_read(scene, rest, of_a_fighter=True),)
        if who[2].lower() in ("each", "every"):
            return fx.Fighters("each", then)
        count = read_amount(who[1]) if who[1] and fold(who[1]) not in ("a", "one", "1") else 1
        return fx.Fighters("random" if who[2].lower() == "random" else "chosen", then, count)
    match fold(head):
        case "item":
            number, name = count_and_name(rest)
            return fx.GainItem(find(name, all_wares(scene), lambda ware: ware.name, "item").name, number)
        case "roll":
            tables = gang_tables(scene.game)
            return fx.RollOn(find(rest, tables, tables.__getitem__, "table for a gang to roll on"))
        case "recruit":
            return fx.Recruit(find(rest, _RECRUITS, lambda rank: rank.label, "recruit, like Juve or Ganger,"))
        case "gear":
            return fx.GearBudget(read_amount(rest))
        case "skill":
            return fx.Skill(clean_name(rest, "A skill"))
        case "note" if rest:
            return fx.KeepNote(clean_note(rest), lasts="cycle", at_table=True)
    raise Refusal("I do not know that effect. Leave it out, and pick from “Add an effect” in the preview.")


def _read_figure(scene: Scene, entry: str) -> Effect:
    if not (found := _AMOUNT_FIRST.fullmatch(_EACH_CYCLE.sub("", _LOSS.sub("-", entry.rstrip("."))))):
        raise Refusal("Write an amount and then what it is, like D6x10 credits or -1 reputation.")
    amount, what, resources = read_amount(found[1]), found[2], scene.game.inventions.resources
    if figure := _FIGURES.get(fold(what)):
        return figure(amount)
    if name := next((name for name in resources if fold(name) == fold(what)), None):
        return fx.Resource(name, amount)
    if ware := ware_named(scene, what):
        raise Refusal(f"Write an item like this: “item: {ware.name} x2”.")
    known = listed(["credits", "reputation", *resources], "or")
    raise Refusal(f"There is no resource called “{what[:MAX_NAME]}”. Invent it first, or use one such as {known}.")


def written(scene: Scene, effects: Iterable[Effect]) -> str:
    return "\n".join(_written(scene, effect) for effect in effects)


def _written(scene: Scene, effect: Effect) -> str:
    """An effect from a file may have no shorthand. Its line then cannot be read back, so it is never lost unseen."""
    for word, fate in _FATES.items():
        if effect == fate:
            return word
    if isinstance(effect, fx.FigureEffect):
        return f"{effect.amount} {unit_of(effect)}"
    match effect:
        case fx.GainItem(name, count):
            return f"item: {name} x{count}"
        case fx.Skill(name):
            return f"skill: {name}"
        case fx.RollOn(table) if effect == fx.RollOn(table):
            return f"roll: {gang_tables(scene.game).get(table, table)}"
        case fx.Recruit(rank) if effect == fx.Recruit(rank):
            return f"recruit: {rank.label}"
        case fx.GearBudget(amount) if effect == fx.GearBudget(amount):
            return f"gear: {amount}"
        case fx.KeepNote(text) if effect == fx.KeepNote(text, lasts="cycle", at_table=True):
            return f"note: {text}"
        case fx.Fighters(pick, (then,), count) if effect == fx.Fighters(pick, (then,), count):
            who = f"{pick} fighter" if count == 1 else f"{count} {pick} fighters"
            return f"{who}: {_written(scene, then)}"
    return "(an effect that cannot be typed)"
