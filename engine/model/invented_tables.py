"""Inventions as entries in the catalogues and dice tables, so that rules find them as they find the shipped ones."""

from functools import cached_property

from msgspec.structs import replace

from engine.model import effects as fx
from engine.model.bends import Bend
from engine.model.catalogues import Skills, Titles
from engine.model.crew_rules import ANY, CrewRule, CrewRules, ScenarioCrews
from engine.model.dice import D66, parse
from engine.model.effect_words import effects_in_words
from engine.model.inventions import (
    HouseRule,
    InventedCrew,
    InventedEvent,
    InventedItem,
    InventedResource,
    InventedScenario,
    InventedTerritory,
    Inventions,
)
from engine.model.names import fold
from engine.model.scenarios import Scenario, Scenarios
from engine.model.tables import C, Catalogue, Influence, Row, Table, Tables, catalogue, span
from engine.model.territory_cards import Boon, TerritoryCard, TerritoryCards
from engine.model.trade import Ware

EVENT_TABLE = "events"
SCENARIO_TABLE = "scenarios"
_INVENTED = "invented "


class Boons(Catalogue, frozen=True):
    file = "boons.toml"

    boons: dict[str, Influence]


def bends_of(invention: InventedTerritory | InventedEvent | HouseRule) -> dict[Bend, int]:
    boons = catalogue(Boons).boons
    return {bend: amount for boon in invention.boons for bend, amount in boons[boon].bends.items()}


def card_key(territory: InventedTerritory) -> str:
    return _INVENTED + fold(territory.name)


def is_invented(card: str) -> bool:
    return card.startswith(_INVENTED)


def ware_of(item: InventedItem) -> Ware:
    return Ware(item.name, item.cost, item.rarity, item.illegal)


def crews_of(scenario: InventedScenario) -> ScenarioCrews:
    def rule(crew: InventedCrew) -> CrewRule:
        return CrewRule(dealt=crew.size) if crew.random else CrewRule(crew.size or ANY)

    return ScenarioCrews(attacker=rule(scenario.attacker), defender=rule(scenario.defender))


def spare_faces(table: Table) -> range:
    """The faces that a larger die would add. Empty unless the table has one plain die, and no row beyond it."""
    (sign, number, sides, factor), *rest = parse(table.die)
    plain = not rest and sign == number == factor == 1 and max(span(row.roll).stop for row in table.rows) == sides + 1
    return range(sides + 1, D66) if plain else range(0)


def _lengthened(table: Table, rows: list[Row]) -> Table:
    added = [replace(row, roll=face) for row, face in zip(rows, spare_faces(table), strict=False)] if rows else []
    return replace(table, die=f"D{added[-1].roll}", rows=(*table.rows, *added)) if added else table


def _is_gain(amount: fx.Amount) -> bool:
    return all(term.sign > 0 for term in parse(amount))


class InventedTables(Tables):
    """The tables of a campaign that has inventions."""

    def __init__(self, replaced: dict[str, Table], inventions: Inventions) -> None:
        super().__init__(replaced)
        self.inventions = inventions

    def __getitem__(self, table: str) -> Table:
        found = super().__getitem__(table)
        if names := self._takeovers.get(table):
            rows = (Row(roll=row.roll, name=names[row.name]) if row.name in names else row for row in found.rows)
            found = replace(found, rows=tuple(rows))
        return _lengthened(found, self._rows.get(table, []))

    def of(self, kind: type[C]) -> C:
        found = self._catalogues.get(kind)
        return found if isinstance(found, kind) else catalogue(kind)

    @cached_property
    def wares(self) -> dict[str, Ware]:
        return {fold(item.name): ware_of(item) for item in self.inventions.live(InventedItem)}

    @cached_property
    def _takeovers(self) -> dict[str, dict[str, str]]:
        """By table, the new name of each row that a scenario has taken over."""
        names: dict[str, dict[str, str]] = {}
        for each in self.inventions.live(InventedScenario):
            if each.replaces:
                table, old = each.replaces
                names.setdefault(table, {})[old] = each.name
        return names

    @cached_property
    def _rows(self) -> dict[str, list[Row]]:
        live = self.inventions.live
        return {
            EVENT_TABLE: [
                Row(roll=0, name=e.name, text=e.story, at_table=e.at_table, effects=e.effects, bends=bends_of(e))
                for e in live(InventedEvent)
                if not e.first_cycle
            ],
            SCENARIO_TABLE: [Row(roll=0, name=each.name) for each in live(InventedScenario) if each.rolled],
        }

    @cached_property
    def _catalogues(self) -> dict[type[Catalogue], Catalogue]:
        live = self.inventions.live
        places = [each for each in self.inventions.made if isinstance(each, InventedTerritory)]
        cards, scenarios, skills = catalogue(TerritoryCards), catalogue(Scenarios), catalogue(Skills)
        games = list(live(InventedScenario))
        listed = (Scenario(each.name, credits=each.credits, reputation=each.reputation) for each in games)
        titles = {
            each.title: Influence(name=each.title, text=f"It goes to the gang with the most {each.name}.")
            for each in live(InventedResource)
            if each.title
        }
        uses = {item.name: (*item.effects, fx.UseUp()) for item in live(InventedItem) if item.effects}
        extended = (
            replace(
                cards,
                special=cards.special | {card_key(each): self._card(each) for each in places if not each.retired},
                withdrawn={card_key(each): self._card(each) for each in places if each.retired},
            ),
            replace(scenarios, scenarios=(*scenarios.scenarios, *listed)),
            CrewRules(catalogue(CrewRules).scenarios | {each.name: crews_of(each) for each in games}),
            Titles(catalogue(Titles).titles | titles),
            replace(skills, on_equipping=skills.on_equipping | uses),
        )
        return {type(each): each for each in extended}

    def _card(self, place: InventedTerritory) -> TerritoryCard:
        """Its first gain of credits is its income, which can be re-rolled, and moves when a battle is corrected."""
        income = next((each for each in place.effects if isinstance(each, fx.Credits) and _is_gain(each.amount)), None)
        others = list(place.effects)
        if income:
            others.remove(income)
        gives = [
            effects_in_words(Tables({}), place.effects),
            f"+{place.reputation} reputation" if place.reputation else "",
            *(catalogue(Boons).boons[boon].name for boon in place.boons),
        ]
        boon = Boon(
            text=f"{'; '.join(filter(None, gives)) or place.at_table or 'No boon'}".removesuffix(".") + ".",
            at_table=place.at_table,
            reputation=place.reputation,
            income=str(income.amount) if income else "",
            yields=tuple(others),
            bends=bends_of(place),
        )
        return TerritoryCard(place.name, boon, featured=True)


def tables_with(replaced: dict[str, Table], inventions: Inventions) -> Tables:
    return InventedTables(replaced, inventions) if inventions.made else Tables(replaced)
