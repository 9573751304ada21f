"""What bends the rules for a gang: the event, house rules, and its titles, people, hangers-on and territories."""

from msgspec.structs import replace

from engine.model.bends import Bend
from engine.model.catalogues import HangersOn, Titles
from engine.model.fighter import Rank
from engine.model.gang import Gang
from engine.model.invented_tables import bends_of
from engine.model.inventions import HouseRule, InventedEvent, Occasion
from engine.model.tables import Influence, Row
from engine.model.territory_cards import territory_bends
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.holdings import boon_for, held_by

_HANGER_ON = Rank.HANGER_ON  # looking up an enum's member is slow


def event_in_force(scene: Scene) -> Row | None:
    return scene.tables["events"].named(scene.game.event) if scene.game.event else None


def invented_events(scene: Scene) -> list[InventedEvent]:
    """Those that run in this cycle, beside any that was rolled."""
    return [event for event in scene.game.inventions.live(InventedEvent) if event.runs_in(scene.game.cycle)]


def is_bound_by(gang: Gang, rule: HouseRule) -> bool:
    return rule.only in ("", gang.alignment, *gang.titles)


def house_rules_for(scene: Scene, gang: Gang, occasion: str) -> list[HouseRule]:
    return [rule for rule in scene.game.inventions.live(HouseRule) if rule.when == occasion and is_bound_by(gang, rule)]


def _invented_influences(scene: Scene, gang: Gang) -> list[Influence]:
    events = (event for event in invented_events(scene) if event.touches(gang.id))
    rules = (rule for rule in scene.game.inventions.live(HouseRule) if is_bound_by(gang, rule))
    return [
        *(Influence(name=each.name, bends=bends_of(each)) for each in events if each.boons),
        *(
            Influence(
                name=rule.name, bends=bends_of(rule), wrap_up=rule.effects if rule.when == Occasion.WRAP_UP else ()
            )
            for rule in rules
        ),
    ]


def own_influences(scene: Scene, gang: Gang, bend: Bend | None = None) -> list[Influence]:
    """The gang's influences other than the event: all of them, or only those with the given bend."""
    if scene.past_influences is not None:
        return [each for each in scene.past_influences.get(gang.id, ()) if bend is None or bend in each.bends]
    titles, people = scene.tables.of(Titles).titles, scene.tables["people"]
    sources = [titles[title] for title in gang.titles]
    sources += [row for person in gang.people if (row := people.named(person.name))]
    for fighter in [fighter for fighter in gang.fighters.values() if fighter.rank is _HANGER_ON]:
        if not fighter.unfit:
            sources += scene.tables.of(HangersOn).roles_of(fighter)
    if invented := scene.game.inventions.made:
        sources += _invented_influences(scene, gang)
    sources = [source for source in sources if bend is None or bend in source.bends]
    for territory in held_by(scene, gang) if bend is None or invented or bend in territory_bends() else ():
        boon = boon_for(scene, territory, gang)
        if bend is None or bend in boon.bends:
            sources.append(replace(boon, name=territory.name))
    return sources


def benders(scene: Scene, gang: Gang, bend: Bend) -> list[Influence]:
    """Everything in force that bends a rule this way for this gang."""
    event, own = event_in_force(scene), own_influences(scene, gang, bend)
    return [event, *own] if event and bend in event.bends else own


def bender(scene: Scene, gang: Gang, bend: Bend) -> Influence | None:
    return next(iter(benders(scene, gang, bend)), None)


def bend_total(scene: Scene, gang: Gang, bend: Bend) -> int:
    """For a bend that each of its sources adds to."""
    return sum(source.bends[bend] for source in benders(scene, gang, bend))


def bend_value(scene: Scene, gang: Gang, bend: Bend, otherwise: int = 0) -> int:
    source = bender(scene, gang, bend)
    return source.bends[bend] if source else otherwise
