"""Checking inventions before they are played by, whether they were typed or come from a file."""

from collections.abc import Iterable, Iterator
from unicodedata import normalize

from msgspec.structs import replace

from engine.model import effects as fx
from engine.model.catalogues import Titles, shipped_wares
from engine.model.effects import Effect
from engine.model.game import Game
from engine.model.gang import Alignment
from engine.model.invented_tables import EVENT_TABLE, SCENARIO_TABLE, Boons, spare_faces
from engine.model.inventions import (
    AFTER_A_BATTLE,
    MAX_EFFECTS,
    MAX_EVENT_CYCLES,
    MAX_INVENTIONS,
    MAX_RESOURCES,
    MAX_STORY,
    MAX_TABLE_RULE,
    HouseRule,
    InventedEvent,
    InventedItem,
    InventedResource,
    InventedScenario,
    InventedTerritory,
    Invention,
    Inventions,
    Occasion,
)
from engine.model.limits import MAX_FIGHTERS, MAX_GANGS, MAX_NAME, MAX_NUMBER, check_number, clean_name, clean_note
from engine.model.names import capitalised, fold
from engine.model.parts import parts_of
from engine.model.refusal import Refusal, require
from engine.model.scenarios import Scenarios
from engine.model.tables import Tables, catalogue, shipped_tables
from engine.model.territory_cards import TerritoryCards
from engine.model.trade import HIGHEST_RARITY
from engine.rules.kernel.ruleset import ruleset_of, rulesets, tables_of
from engine.rules.necromunda.tables.checks import amount_faults, effects_faults
from engine.rules.necromunda.tables.injury_reroll import INJURIES
from engine.rules.running.inventions.terms import noun_of, terms_of

# What a correction can post again exactly: see battle/settlement/accounts.py.
CORRECTABLE = fx.Credits | fx.Reputation | fx.Heat | fx.Resource | fx.GainItem | fx.Say
_MOST_REPUTATION = 100
_MOST_AT_ONCE = 10_000  # credits or the like, so that a campaign's totals stay within the limit on numbers
_TAKEN_WORDS = ("credit", "credits", "creds", "reputation", "rep", "heat", "xp", "wealth", "rating")


def occasions(game: Game) -> dict[str, str]:
    """When a house rule can act, each as the start of a sentence."""
    return {
        Occasion.CYCLE.value: "As each cycle begins, every gang",
        Occasion.WINNER.value: "After each battle, the winner",
        Occasion.LOSER.value: "After each battle, the loser",
        Occasion.BOTH.value: "After each battle, every gang in it",
        Occasion.WRAP_UP.value: f"In each {ruleset_of(game).wrap_up}, every gang",
        **terms_of(game).occasions,
    }


def conditions(game: Game, inventions: Inventions) -> list[str]:
    """What a house rule can be limited to."""
    invented = [each.title for each in inventions.live(InventedResource) if each.title]
    titles = [*catalogue(Titles).titles, *invented] if terms_of(game).awards_titles else []
    return [*titles, *(each.value for each in Alignment)]


def gang_tables(game: Game) -> dict[str, str]:
    """The names of the dice tables that a gang can simply roll on, by id."""
    tables = {}
    for id in tables_of(game).keys() - {EVENT_TABLE}:
        effects = [effect for row in shipped_tables()[id].rows for effect in row.effects]
        plain = not any(isinstance(effect, fx.FighterEffect | fx.Special) for effect in effects)
        if plain and not all(isinstance(effect, fx.Say) for effect in effects):
            tables[id] = shipped_tables()[id].name
    return dict(sorted(tables.items()))


def usual_scenarios(game: Game) -> str:
    """The id of the table on which this campaign's battles roll."""
    return ruleset_of(game).scenario_tables[0]


def has_room_for_scenarios(game: Game) -> bool:
    return usual_scenarios(game) == SCENARIO_TABLE and bool(spare_faces(Tables(game.tables)[SCENARIO_TABLE]))


def follows_a_battle(invention: Invention) -> bool:
    return isinstance(invention, InventedScenario) or (
        isinstance(invention, HouseRule) and invention.when in AFTER_A_BATTLE
    )


def check_inventions(game: Game, inventions: Inventions) -> None:
    """Refuse, with the cause, unless this game could be played with just these inventions."""
    _check_together(inventions)
    for invention in inventions.made:
        try:
            _check_alone(game, invention)
            _check_references(game, inventions, invention)
        except Refusal as refusal:
            raise Refusal(f"{invention.name[:MAX_NAME]}: {refusal}") from None


def check_each(game: Game, inventions: Inventions) -> None:
    """Check the inventions that a battle keeps. They may refer to others that it lacks, so each is checked alone."""
    for invention in inventions.made:
        _check_alone(game, invention)


def check_joining(game: Game, inventions: Inventions, invention: Invention) -> None:
    """Refuse, with the cause, a new or changed invention that does not fit with these, which have passed already."""
    together = inventions.including(invention)
    _check_together(together)
    _check_alone(game, invention)
    _check_references(game, together, invention)
    _check_room(game, together, invention)
    for other in inventions.without(invention.name).made if isinstance(invention, InventedResource) else ():
        broken = _is_served(game, inventions, other) and not _is_served(game, together, other)
        require(not broken, f"The {noun_of(game, other)} {other.name} depends on that. Change or retire it first.")


def _is_served(game: Game, inventions: Inventions, invention: Invention) -> bool:
    try:
        _check_references(game, inventions, invention)
    except Refusal:
        return False
    return True


def _refuse_any(faults: Iterable[str]) -> None:
    for fault in faults:
        raise Refusal(capitalised(fault))


def _check_together(inventions: Inventions) -> None:
    made = inventions.made
    require(len(made) <= MAX_INVENTIONS, f"A campaign can have {MAX_INVENTIONS} inventions at most.")
    require(len(inventions.resources) <= MAX_RESOURCES, f"A campaign can have {MAX_RESOURCES} resources at most.")
    require(len({fold(each.name) for each in made}) == len(made), "Two inventions have the same name.")
    rows = [each.replaces for each in inventions.live(InventedScenario) if each.replaces]
    require(len(set(rows)) == len(rows), "Another scenario of yours has that place on the table.")
    titles = [*catalogue(Titles).titles, *Alignment, *(e.title for e in inventions.live(InventedResource) if e.title)]
    require(len(set(map(fold, titles))) == len(titles), "That title's name is taken.")


def _shipped_names(invention: Invention) -> Iterable[str]:
    match invention:
        case InventedTerritory():
            cards = catalogue(TerritoryCards)
            return (card.name for card in (cards.special | cards.minor).values())
        case InventedEvent():
            return (row.name for row in shipped_tables()[EVENT_TABLE].rows)
        case InventedScenario():
            scenarios = catalogue(Scenarios)
            return (scenarios.free_choice, scenarios.rescue, *(each.name for each in scenarios.scenarios))
        case InventedItem() | InventedResource():  # an offer names both in one box
            return (*shipped_wares(), *_TAKEN_WORDS)
    return ()


def _check_plain(name: str, what: str) -> None:
    require(clean_name(name, what) == normalize("NFC", name), f"{what} must be one plain line.")


def _check_alone(game: Game, invention: Invention) -> None:
    name = invention.name
    _check_plain(name, "A name")
    taken = fold(name) in map(fold, _shipped_names(invention))
    require(not taken, f"The game already has something called {name}. Choose another name.")
    texts = (invention.story, "A story", MAX_STORY), (invention.at_table, "A rule for the table", MAX_TABLE_RULE)
    for text, what, longest in texts:
        require(len(text) <= longest, f"{what} can be {longest:,} characters at most.")
        require(clean_note(text) == text, f"{what} has stray spaces or control characters.")
    if isinstance(invention, InventedTerritory | InventedEvent | HouseRule):
        boons = invention.boons
        require(len(boons) == len(catalogue(Boons).boons.keys() & boons), "It has an unknown boon, or one twice.")
    _check_effects(game, invention)
    match invention:
        case InventedTerritory():
            check_number(invention.reputation, "Its reputation", 0, _MOST_REPUTATION)
        case InventedEvent():
            _check_event(game, invention)
        case HouseRule():
            require(invention.when in ("", *occasions(game)), "This kind of campaign has no such moment.")
            require(invention.when or not invention.effects, "Say when its effects happen.")
            require(invention.effects or not invention.when, "Give it an effect, or make it text on battle cards.")
        case InventedResource():
            require("," not in name, "A resource's name cannot have a comma, since offers are lists.")
            if invention.title:
                _check_plain(invention.title, "A title")
                require(terms_of(game).awards_titles, "This kind of campaign has no titles.")
        case InventedItem():
            check_number(invention.cost, "Its price", 0, MAX_NUMBER)
            check_number(invention.rarity, "Its rarity", int(invention.illegal), HIGHEST_RARITY)
        case InventedScenario():
            if invention.replaces:
                tables = {table for ruleset in rulesets().values() for table in ruleset.scenario_tables}
                require(invention.replaces[0] in tables, "A scenario can only take a row of a scenario table.")
                require(not invention.rolled, "A scenario can have only one place on the table.")
            for crew in (invention.attacker, invention.defender):
                _refuse_any(amount_faults(crew.size, 1, MAX_FIGHTERS) if crew.size or crew.random else ())
            for credits, reputation in zip(invention.credits, invention.reputation, strict=True):
                _refuse_any(amount_faults(credits, 0, _MOST_AT_ONCE))
                _refuse_any(amount_faults(reputation, -_MOST_REPUTATION, _MOST_REPUTATION))


def _check_event(game: Game, event: InventedEvent) -> None:
    check_number(event.first_cycle, "Its first cycle", 0)
    check_number(event.cycles, "The number of cycles", 1, MAX_EVENT_CYCLES)
    require(len(event.gangs) <= MAX_GANGS, "It names too many gangs.")
    if event.instead or not event.first_cycle:
        require(terms_of(game).rolls_events, "This kind of campaign rolls no events.")
    if not event.first_cycle:
        plain = event == replace(event, cycles=1, gangs=(), instead=False, secret=False)
        require(plain, "A row of the event table is no secret, and lasts one cycle, for every gang.")


def _check_room(game: Game, inventions: Inventions, invention: Invention) -> None:
    rows: dict[str, list[Invention]] = {
        EVENT_TABLE: [each for each in inventions.live(InventedEvent) if not each.first_cycle],
        SCENARIO_TABLE: [each for each in inventions.live(InventedScenario) if each.rolled],
    }
    for id, added in rows.items():
        table = Tables(game.tables)[id]
        full = f"{table.name} has no room for a row: it would need one plain die, of 65 sides at most."
        require(invention not in added or len(added) <= len(spare_faces(table)), full)


def _check_effects(game: Game, invention: Invention) -> None:
    every = [part for part in parts_of(invention.effects) if isinstance(part, Effect)]
    leaves = [effect for effect in every if not isinstance(effect, fx.Fighters)]
    require(
        max(len(leaves), len(every) - len(leaves)) <= MAX_EFFECTS,
        f"An invention can have {MAX_EFFECTS} effects at most.",
    )
    _refuse_any(effects_faults(Tables(game.tables), invention.effects))
    _refuse_any(_misplaced(game, invention.effects, has_fighter=isinstance(invention, InventedItem)))
    for effect in every:
        if isinstance(effect, fx.FigureEffect):
            _refuse_any(amount_faults(effect.amount, -_MOST_AT_ONCE, _MOST_AT_ONCE))
    if follows_a_battle(invention):
        require(
            all(isinstance(effect, CORRECTABLE) for effect in every),
            "After a battle, an effect can only change a gang's figures, resources or stash, so that a correction can "
            "take it back.",
        )


def _misplaced(game: Game, effects: Iterable[Effect], *, has_fighter: bool) -> Iterator[str]:
    for effect in effects:
        match effect:
            case fx.Special() | fx.Identify() | fx.UseUp() | fx.Scar():
                yield "That effect belongs to the game's own tables."
            case fx.Heat() if "heat" not in ruleset_of(game).figures:
                yield "This kind of campaign has no Heat."
            case fx.RollOn() if effect.table != INJURIES and effect.table not in gang_tables(game):
                yield "An invention cannot roll on that table."
            case fx.Fighters() | fx.Recruit():
                yield from _misplaced(game, effect.then, has_fighter=True)
            case fx.Either():
                for choice in effect.choices:
                    yield from _misplaced(game, choice.then, has_fighter=has_fighter)
        personal = isinstance(effect, fx.FighterEffect) or (isinstance(effect, fx.RollOn) and effect.table == INJURIES)
        if personal and not has_fighter:
            yield "Say which fighter that befalls, as in “random fighter: D3 XP”."


def check_resources(inventions: Inventions, data: object) -> None:
    """Refuse any effect within the data that changes a resource which is not in play."""
    for part in parts_of(data):
        if isinstance(part, fx.Resource):
            unknown = f"There is no resource called “{part.name[:MAX_NAME]}”. Invent it first."
            require(part.name in inventions.resources, unknown)


def _check_references(game: Game, inventions: Inventions, invention: Invention) -> None:
    if invention.retired:
        return
    check_resources(inventions, invention.effects)
    if isinstance(invention, HouseRule) and invention.only:
        require(invention.only in conditions(game, inventions), f"There is no title “{invention.only[:MAX_NAME]}”.")
