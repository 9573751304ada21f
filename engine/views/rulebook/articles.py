"""Everything that can be looked up."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from engine.model.battle import Role
from engine.model.catalogues import Advances, HangersOn, Titles
from engine.model.crew_rules import CrewRules
from engine.model.downtime import DowntimeActions
from engine.model.names import listed
from engine.model.scenarios import Payout, Scenario, Scenarios
from engine.model.story import Line, Lines
from engine.model.tables import Catalogue, Data, Influence, shipped_tables
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.wares import all_wares
from engine.rules.underhive.heat import REPUTATION_PER_HEAT, SAFE_HEAT
from engine.rules.underhive.titles import RENOWNED_LEAD, UNDERDOG_LAG
from engine.views.rulebook.results import result_text

RULE = "Rule"


class Topic(Data, frozen=True):
    name: str
    lines: tuple[str, ...]
    kind: str = RULE
    aliases: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()


class Topics(Catalogue, frozen=True):
    file: ClassVar[str] = "topics.toml"

    topics: tuple[Topic, ...]


class Article(NamedTuple):
    name: str
    kind: str
    lines: Lines
    aliases: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()  # the campaign settings that bear on it


def articles(scene: Scene) -> Iterator[Article]:
    """The most general first, which is the order in which rough matches are offered."""
    for source in (_titles, _topics, _downtime, _tables, _territories, _hangers_on, _scenarios, _results, _wares):
        yield from source(scene)


def _effect(influence: Influence) -> Lines:
    return [influence.text, Line(influence.at_table, lead="At the table:") if influence.at_table else ""]


def _titles(scene: Scene) -> Iterator[Article]:
    return (Article(title.name, "Title", _effect(title)) for title in scene.tables.of(Titles).titles.values())


def _topics(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    figures = {
        "safe_heat": SAFE_HEAT,
        "reputation_per_heat": REPUTATION_PER_HEAT,
        "renowned_lead": RENOWNED_LEAD,
        "underdog_lag": UNDERDOG_LAG,
        "ganger_xp": tables.of(Advances).ganger_xp,
        "titles": listed(tables.of(Titles).titles),
        "downtime_actions": listed((action.name for action in tables.of(DowntimeActions).actions.values()), "or"),
    }
    for topic in tables.of(Topics).topics:
        lines: Lines = [line.format_map(figures) for line in topic.lines]
        yield Article(topic.name, topic.kind, lines, topic.aliases, topic.settings)


def _downtime(scene: Scene) -> Iterator[Article]:
    for action in scene.tables.of(DowntimeActions).actions.values():
        bonus = Line(action.bonus_summary, lead=f"With Develop, {action.bonus}:")
        yield Article(action.name, "Downtime action", [action.summary, bonus], (action.bonus,))


def _tables(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    for id, shipped in shipped_tables().items():
        table = tables[id]
        rows = (Line(result_text(tables, row), lead=f"{row.roll} · {row.name}") for row in table.rows)
        kind = f"{table.die} table{', a house rule here' if id in scene.game.tables else ''}"
        yield Article(shipped.name, kind, [table.text, *rows], (table.name, id))


def _results(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    for table in (tables[id] for id in shipped_tables()):
        for name, row in {row.name: row for row in table.rows if row.name and row.text}.items():
            rolls = listed((str(same.roll) for same in table.rows if same.name == name), "or")
            yield Article(name, f"{table.name}: {rolls} on {table.die}", [result_text(tables, row), *_effect(row)[1:]])


def _territories(scene: Scene) -> Iterator[Article]:
    cards = scene.tables.of(TerritoryCards)
    for kind, deck in (("Territory", cards.special), ("Minor territory", cards.minor)):
        for card in deck.values():
            lines = _effect(card.boon)
            lines += (Line(boon.text, lead=f"{side}:") for side, boon in card.by_alignment.items())
            if card.enhanced:
                lines.append(Line(card.enhanced.text, lead=f"For {card.house}:"))
            yield Article(card.name, kind, lines)


def _hangers_on(scene: Scene) -> Iterator[Article]:
    for kind in scene.tables.of(HangersOn).hangers_on:
        cheaper = "".join(f"; {cost} for {house}" for house, cost in kind.house_cost.items())
        lines = [*_effect(kind), Line(f"{kind.cost} credits{cheaper}", lead="Cost:")]
        lines.append(Line(f"{kind.most} to a gang", lead="At most:"))
        lines += (Line(each.text, lead=f"{each.name}:") for each in kind.specialities)
        lines.append(f"{kind.alignment} gangs only." if kind.alignment else "")
        yield Article(kind.name, "Hanger-on", lines, kind.aliases)


def _scenarios(scene: Scene) -> Iterator[Article]:
    for scenario in scene.tables.of(Scenarios).scenarios:
        facts = (("Book:", scenario.book), ("Crews:", scene.tables.of(CrewRules).in_words(scenario.name)))
        lines: Lines = [Line(text, lead=lead) for lead, text in facts if text]
        yield Article(scenario.name, "Scenario", [*lines, *_rewards(scenario), scenario.also])


def _rewards(scenario: Scenario) -> Iterator[Line]:
    attacker, defender = scenario.payouts(Role.ATTACKER), scenario.payouts(Role.DEFENDER)
    for what, attacking, defending in zip(("credits", "reputation"), attacker, defender, strict=True):
        paid: dict[str, Payout] = {f"Attacker's {what}": attacking, f"Defender's {what}": defending}
        for lead, payout in ({what.capitalize(): attacking} if attacking == defending else paid).items():
            if set(payout) != {"0"}:
                yield Line("win {}, loss {}, draw {}".format(*payout).replace("x", "×"), lead=f"{lead}:")


def _wares(scene: Scene) -> Iterator[Article]:
    for ware in all_wares(scene):
        text = f"{ware.cost:,} credits · {ware.availability}"
        text += ". One that is found as loot cannot be sold or traded." if ware.bound else ""
        yield Article(ware.name, "Item", [text], ware.aliases)
