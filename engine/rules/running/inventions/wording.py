"""What an invention does, in plain words: for its preview, its announcement, /rules and the chronicle."""

from collections.abc import Iterator

from engine.model import effects as fx
from engine.model.effect_words import effect_in_words
from engine.model.invented_tables import EVENT_TABLE, Boons, crews_of, tables_with, ware_of
from engine.model.inventions import (
    HouseRule,
    InventedEvent,
    InventedItem,
    InventedResource,
    InventedScenario,
    InventedTerritory,
    Invention,
)
from engine.model.names import listed
from engine.model.story import Line, Lines, as_lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.running.inventions.checks import follows_a_battle, occasions, usual_scenarios


def described(scene: Scene, invention: Invention) -> list[Line]:
    at_table = Line(invention.at_table, lead="At the table:") if invention.at_table else ""
    return as_lines([invention.story, *_workings(scene, invention), *_boons(scene, invention), at_table])


def _gets(scene: Scene, invention: Invention, who: str) -> Lines:
    def words(effect: fx.Effect) -> str:
        said = effect.text if isinstance(effect, fx.Say | fx.KeepNote) else effect_in_words(scene.tables, effect)
        return f"the note “{said}”" if isinstance(effect, fx.KeepNote) else said or "a change to its fighters"

    return [Line("; ".join(map(words, invention.effects)), lead=f"{who} gets:")] if invention.effects else []


def _boons(scene: Scene, invention: Invention) -> Lines:
    if not (isinstance(invention, InventedTerritory | InventedEvent | HouseRule) and invention.boons):
        return []
    return [Line("; ".join(scene.tables.of(Boons).boons[boon].name for boon in invention.boons), lead="Boons:")]


def _place_on(scene: Scene, table: str, invention: Invention) -> str:
    rolled = tables_with(scene.game.tables, scene.game.inventions.including(invention))[table]
    if not (rolls := [str(row.roll) for row in rolled.rows if row.name == invention.name]):
        return ""
    return f"It comes up on a roll of {listed(rolls, 'or')} on {rolled.name}, which is a {rolled.die} table."


def _workings(scene: Scene, invention: Invention) -> Iterator[Line | str]:
    match invention:
        case InventedTerritory():
            yield from _gets(scene, invention, f"In each {ruleset_of(scene.game).wrap_up}, its holder")
            yield Line(f"+{invention.reputation} reputation", lead="While held:") if invention.reputation else ""
        case InventedEvent(first_cycle=0):
            yield _place_on(scene, EVENT_TABLE, invention)
            yield from _gets(scene, invention, "As it begins, every gang")
        case InventedEvent(first_cycle=first, cycles=cycles):
            gangs = scene.game.gangs
            whom = listed(gangs[id].name for id in invention.gangs if id in gangs) if invention.gangs else "every gang"
            when = f"cycle {first}" if cycles == 1 else f"cycles {first} to {first + cycles - 1}"
            yield f"It runs in {when}, for {whom}."
            yield "No gang has a rolled event while it lasts." if invention.instead else ""
            yield from _gets(scene, invention, "As each cycle begins, each gang")
        case HouseRule():
            yield Line(invention.only, lead="Only for:") if invention.only else ""
            yield from _gets(scene, invention, occasions(scene.game).get(invention.when, ""))
            yield "A forfeit pays nothing, and a draw has no winner or loser." if follows_a_battle(invention) else ""
        case InventedResource():
            yield "A counter on each gang's sheet. It can be traded, and never goes below 0."
            yield from _gets(scene, invention, "As each cycle begins, every gang")
            if invention.title:
                yield f"The gang with the most holds the title {invention.title}, which counts like any other."
        case InventedItem():
            yield Line(f"{invention.cost:,} credits, {ware_of(invention).availability}", lead="Trading Post:")
            yield from _gets(scene, invention, "It is used up by the fighter who takes it, who")
        case InventedScenario():
            yield Line(crews_of(invention).in_words, lead="Crews:")
            for lead, (win, loss, draw) in (("Credits:", invention.credits), ("Reputation:", invention.reputation)):
                pays = {win, loss, draw} != {"0"}
                yield Line(f"{win} for a win, {loss} for a loss, {draw} for a draw", lead=lead) if pays else ""
            yield from _gets(scene, invention, "The winner also")
            yield _place_on(scene, usual_scenarios(scene.game), invention) or "It is never rolled, but can be chosen."
