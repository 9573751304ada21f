"""The two forms of each kind of invention: what it needs, and what else it can have."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from engine.model.invented_tables import Boons, ware_of
from engine.model.inventions import (
    MAX_EVENT_CYCLES,
    MAX_STORY,
    MAX_TABLE_RULE,
    HouseRule,
    InventedCrew,
    InventedEvent,
    InventedItem,
    InventedResource,
    InventedScenario,
    InventedTerritory,
    Invention,
)
from engine.model.limits import MAX_NOTE, clean_name, clean_note, read_number
from engine.model.names import fold
from engine.model.questions import Field, Option, Select, picks
from engine.model.refusal import Refusal
from engine.model.scenarios import Scenarios
from engine.model.tables import Tables
from engine.model.trade import read_availability
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.running.inventions.checks import conditions, has_room_for_scenarios, occasions, usual_scenarios
from engine.rules.running.inventions.shorthand import read_amount, read_effects, written
from engine.rules.running.inventions.terms import terms_of

_CYCLES_AHEAD = 12
_NO_OCCASION = "text"
_NEW_ROW, _NO_ROW = "new", "none"
_CREW = re.compile(r"(.*?)\s*((?:at )?random|chosen)?", re.IGNORECASE)


class Part(NamedTuple):
    field: Field | Select
    read: Callable[[str], dict[str, Any]]  # gives the invention's fields that the answer sets


class Forms(NamedTuple):
    main: list[Part]
    further: list[Part]


def forms_of(scene: Scene, it: Invention) -> Forms:
    """The main form leaves room for a name."""
    story = _text("story", "Its story", it.story, MAX_STORY, "What the players are told.")
    at_table = _text("at_table", "Its rule at the table", it.at_table, MAX_TABLE_RULE, "Shown on battle cards.")
    match it:
        case InventedTerritory():
            gives = _effects(scene, it, f"In each {ruleset_of(scene.game).wrap_up}, its holder gets", "D6x10 credits")
            held = _number("reputation", "Reputation while it is held", it.reputation)
            return Forms([gives, held, story, at_table], [_boons(scene, it)])
        case InventedEvent():
            gives = _effects(scene, it, "In each of its cycles, each gang gets", "-D3x10 credits")
            lasts = _number("cycles", "How many cycles it lasts", it.cycles, 1, MAX_EVENT_CYCLES)
            gangs = [_gangs(scene, it)] if scene.game.gangs else []
            return Forms(
                [gives, _start(scene, it), lasts, _event_ticks(scene, it)],
                [story, at_table, *gangs, _boons(scene, it)],
            )
        case HouseRule():
            moments = {_NO_OCCASION: "No effect: only text on battle cards", **occasions(scene.game)}
            when = _one_of("When, and who", moments, it.when or _NO_OCCASION)
            limits = conditions(scene.game, scene.game.inventions)
            only = _one_of("Only for", dict(zip(limits, limits, strict=True)), it.only, least=0)
            only.hint = "Leave it empty for every gang."
            return Forms(
                [
                    Part(when, lambda key: {"when": "" if key == _NO_OCCASION else key}),
                    _effects(scene, it, "What they get", "2D6x5 credits"),
                    Part(only, lambda key: {"only": key}),
                    at_table,
                ],
                [story, _boons(scene, it)],
            )
        case InventedResource():
            box = Field("A title for the gang with the most", "Scrap King", it.title, required=False)
            title = Part(box, lambda text: {"title": text and clean_name(text, "A title")})
            titles = [title] if terms_of(scene.game).awards_titles else []
            return Forms([*titles, story, at_table], [_effects(scene, it, "Each cycle, every gang gets", "5 credits")])
        case InventedItem():
            box = Field("Availability", "Rare 9", ware_of(it).availability, hint="Common, Rare 9 or Illegal 12.")
            found = Part(box, lambda text: dict(zip(("rarity", "illegal"), read_availability(text), strict=True)))
            used = _effects(scene, it, "If it is used up, its taker gets", "D3 XP")
            return Forms([_number("cost", "Price in credits", it.cost), found, story, at_table], [used])
        case InventedScenario():
            credits = _payout("credits", it.credits, "2D6x10, D3x10, D6x10")
            return Forms(
                [_crews(it), credits, _payout("reputation", it.reputation, "2, 0, 1"), at_table],
                [story, _effects(scene, it, "The winner also gets", "item: Lasgun"), _place(scene, it)],
            )


def name_part(it: Invention) -> Part:
    box = Field("Name", _EXAMPLES[type(it)], it.name, hint="It cannot be changed once it is in play.")
    return Part(box, lambda text: {"name": clean_name(text)})


_EXAMPLES: dict[type[Invention], str] = {
    InventedTerritory: "Weeping Cistern",
    InventedEvent: "The Flood",
    HouseRule: "Hard Lessons",
    InventedResource: "Scrap",
    InventedItem: "Sump Charm",
    InventedScenario: "Pump House",
}


def _text(field: str, label: str, initial: str, longest: int, hint: str) -> Part:
    return Part(Field(label, "", initial, False, longest, hint), lambda text: {field: clean_note(text)})


def _number(field: str, label: str, initial: int, least: int = 0, most: int = 10_000) -> Part:
    box = Field(label, str(least), str(initial) if initial else "", required=False)
    return Part(box, lambda text: {field: read_number(text or str(least), label, least, most)})


def _effects(scene: Scene, it: Invention, label: str, example: str) -> Part:
    now = written(scene, it.effects)
    hint = "One to a line, with a minus for a loss. The preview offers more."
    box = Field(label, example, now, False, 2 * MAX_NOTE, hint)
    return Part(box, lambda text: {} if text == now else {"effects": read_effects(scene, text)})


def _options(labels: Mapping[str, str]) -> list[Option]:
    return [Option(key, label) for key, label in labels.items()]


def _one_of(label: str, labels: Mapping[str, str], picked: str, least: int = 1) -> Select:
    return Select(label, _options(labels), [picked] if picked else [], least, 1)


def _boons(scene: Scene, it: InventedTerritory | InventedEvent | HouseRule) -> Part:
    labels = {key: boon.name for key, boon in scene.tables.of(Boons).boons.items()}
    return Part(Select("Boons", _options(labels), it.boons, ticks=True), lambda keys: {"boons": tuple(picks(keys))})


def _start(scene: Scene, it: InventedEvent) -> Part:
    now = scene.game.cycle
    cycles = sorted({it.first_cycle, *range(now, now + _CYCLES_AHEAD + 1)} - {0})
    labels = {str(cycle): f"Now, in cycle {now}" if cycle == now else f"In cycle {cycle}" for cycle in cycles}
    if terms_of(scene.game).rolls_events:
        labels["0"] = "When it is rolled: add it to the event table"
    return Part(_one_of("When it begins", labels, str(it.first_cycle)), lambda key: {"first_cycle": int(key)})


def _event_ticks(scene: Scene, it: InventedEvent) -> Part:
    labels = {"secret": "Keep it secret until it begins"}
    if terms_of(scene.game).rolls_events:
        labels["instead"] = "It takes the place of the rolled event"
    ticks = Select("Tick any that apply", _options(labels), [key for key in labels if getattr(it, key)], ticks=True)
    return Part(ticks, lambda keys: {key: key in picks(keys) for key in labels})


def _gangs(scene: Scene, it: InventedEvent) -> Part:
    labels = {str(gang.id): gang.name for gang in scene.game.gangs.values()}
    picked = [str(id) for id in it.gangs if str(id) in labels]
    select = Select("Only these gangs", _options(labels), picked, hint="Pick none for every gang.")
    return Part(select, lambda keys: {"gangs": tuple(map(int, picks(keys)))})


def _place(scene: Scene, it: InventedScenario) -> Part:
    table, free_choice = usual_scenarios(scene.game), scene.tables.of(Scenarios).free_choice
    names = (row.name for row in Tables(scene.game.tables)[table].rows if row.name != free_choice)
    rows = {f"row {name}": (table, name) for name in names}
    labels = {_NEW_ROW: "A new row"} if has_room_for_scenarios(scene.game) else {}
    labels |= {_NO_ROW: "None: it can only be chosen"} | {key: f"In place of {row[1]}" for key, row in rows.items()}
    now = next((key for key, row in rows.items() if row == it.replaces), _NEW_ROW if it.rolled else _NO_ROW)
    select = _one_of("Its place on the scenario table", labels, now if now in labels else _NO_ROW)
    return Part(select, lambda key: {"rolled": key == _NEW_ROW, "replaces": rows.get(key)})


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in re.split("[,;/]", text)]


def _crews(it: InventedScenario) -> Part:
    def crew(text: str) -> InventedCrew:
        found = _CREW.fullmatch(text)
        size, how = (found[1], found[2] or "") if found else (text, "")
        return InventedCrew("" if fold(size) in ("", "any") else read_amount(size), "random" in how.lower())

    def read(text: str) -> dict[str, Any]:
        if len(crews := [crew(entry) for entry in _entries(text)]) > 2:
            raise Refusal("Give one crew for both sides, or the Attacker's and then the Defender's.")
        return {"attacker": crews[0], "defender": crews[-1]}

    both = (f"{each.size or 'any'}{' random' if each.random else ''}" for each in (it.attacker, it.defender))
    hint = "Each is a number, dice or “any”. Add “random” if they are not chosen."
    return Part(Field("Crews: Attacker, Defender", "6, D3+4 random", ", ".join(both), False, hint=hint), read)


def _payout(field: str, initial: Iterable[str], example: str) -> Part:
    label = f"{field.capitalize()} for a win, a loss, a draw"

    def read(text: str) -> dict[str, Any]:
        if len(amounts := _entries(text or "0, 0, 0")) != 3:
            raise Refusal(f"{label}: give three amounts, like {example}.")
        return {field: tuple(map(read_amount, amounts))}

    shown = ", ".join(initial)
    return Part(Field(label, example, "" if shown == "0, 0, 0" else shown, required=False), read)
