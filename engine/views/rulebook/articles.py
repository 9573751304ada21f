"""Everything that can be looked up."""

from collections.abc import Iterator

from engine.model.battle import Role
from engine.model.catalogues import Advances, HangersOn, Skills, Titles
from engine.model.crew_rules import CrewRules
from engine.model.downtime import DowntimeActions
from engine.model.game import DEFAULT_RULESET
from engine.model.inventions import InventedEvent, InventedItem, InventedScenario, InventedTerritory, Invention
from engine.model.names import listed
from engine.model.scenarios import Payout, Scenario, Scenarios
from engine.model.story import Line, Lines
from engine.model.tables import Influence, shipped_tables
from engine.model.tabletop.gateway import GatewayRules, Variant
from engine.model.tabletop.horrors import Horrors
from engine.model.tabletop.underhells import UnderhellsRules
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.supplements.gate import visibility_by_round
from engine.rules.necromunda.battle.supplements.underhells_briefing import points_in_words
from engine.rules.necromunda.gangs.wares import all_wares
from engine.rules.running.inventions.terms import noun_of
from engine.rules.running.inventions.wording import described
from engine.views.rulebook.article import EVERY_CAMPAIGN, RULE, Article, SkillTexts, SupplementTopics, Topics
from engine.views.rulebook.injuries import effects_in_words, injury_notes
from engine.views.rulebook.results import result_text

ACTION, SUPPLEMENT = "Action", "Supplement"  # kinds of topic

_UNDERHIVE = DEFAULT_RULESET
_INJURIES = "injuries"
_KNOWN_BY_THEIR_RESULTS = (_INJURIES, "events", "people")


def articles(scene: Scene) -> Iterator[Article]:
    """The most general first. Where two share an alias, it means the first."""
    general = (_titles, _topics, _supplements, _downtime, _tables, _territories, _hangers_on, _scenarios)
    for source in (*general, _skills, _results, _wares, _inventions):
        kind = _FOUND_AMONG.get(source)
        invented = {each.name for each in scene.game.inventions.live(kind)} if kind else ()
        yield from (article for article in source(scene) if article.name not in invented)


def _inventions(scene: Scene) -> Iterator[Article]:
    live = [each for each in scene.game.inventions.made if not each.retired]
    for each in live:
        yield Article(each.name, f"Invented {noun_of(scene.game, each)}", tuple(described(scene, each)))
    if live:
        kinds = (Line(noun_of(scene.game, each), lead=f"{each.name}:") for each in live)
        yield Article("Inventions", RULE, tuple(kinds))


def _effect(influence: Influence) -> tuple[Line | str, ...]:
    return influence.text, Line(influence.at_table, lead="At the table:") if influence.at_table else ""


def _titles(scene: Scene) -> Iterator[Article]:
    for title in scene.tables.of(Titles).titles.values():
        yield Article(title.name, "Title", _effect(title), campaign=_UNDERHIVE)


def _topics(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    figures: dict[str, object] = {
        "skill_sets": listed(tables.of(Skills).sets),
        **{name: figure for ruleset in rulesets().values() for name, figure in ruleset.quoted.items()},
        "ganger_xp": tables.of(Advances).ganger_xp,
        "titles": listed(tables.of(Titles).titles),
        "downtime_actions": listed((action.name for action in tables.of(DowntimeActions).actions.values()), "or"),
    }
    return (topic.article(figures) for topic in tables.of(Topics).topics)


def _supplements(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    gateway, horrors, underhells = tables.of(GatewayRules), tables.of(Horrors), tables.of(UnderhellsRules)
    figures: dict[str, object] = {
        "gateway": gateway,
        "horrors": horrors,
        "underhells": underhells,
        "visibility": visibility_by_round(Variant.STANDARD),
        "peril_classes": listed(f"{peril.name} from {peril.from_rating:,}" for peril in horrors.perils),
        "malstrain_points": points_in_words(),
        "most_genestealers": listed(f"{most} ({where})" for where, most in underhells.most_genestealers.items()),
        **{variant.name.lower(): briefing for variant, briefing in gateway.briefings.items()},
    }
    return (topic.article(figures) for topic in tables.of(SupplementTopics).topics)


def _skills(scene: Scene) -> Iterator[Article]:
    skills, texts = scene.tables.of(Skills), scene.tables.of(SkillTexts).skills
    sets = skills.sets | {name: own.skills for name, own in skills.gang_sets.items()}
    for name, members in (sets | skills.powers).items():
        lines = tuple(Line(texts[skill], lead=f"{roll} · {skill}") for roll, skill in enumerate(members, 1))
        gangs = skills.gang_sets[name].gangs if name in skills.gang_sets else ()
        kind = f"Skill set: {listed(gangs)}" if gangs else "Skill set" if name in sets else "Wyrd powers"
        yield Article(name, kind, lines, tuple(f"{gang} skills" for gang in gangs), incidental=True)
        for skill in members:
            yield Article(skill, f"{'Skill' if name in sets else 'Wyrd power'}: {name}", (texts[skill],))


def _owner_of(table: str) -> str:
    return next((name for name, ruleset in rulesets().items() if table in ruleset.tables), EVERY_CAMPAIGN)


def _downtime(scene: Scene) -> Iterator[Article]:
    for action in scene.tables.of(DowntimeActions).actions.values():
        bonus = Line(action.bonus_summary, lead=f"With Develop, {action.bonus}:")
        lines = action.summary, bonus
        yield Article(action.name, "Downtime action", lines, (action.bonus,), campaign=_UNDERHIVE)


def _tables(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    for id, shipped in shipped_tables().items():
        table = tables[id]
        rows = (Line(result_text(tables, row), lead=f"{row.roll} · {row.name or 'Nothing'}") for row in table.rows)
        kind = f"{table.die} table{', a house rule here' if id in scene.game.tables else ''}"
        yield Article(shipped.name, kind, (table.text, *rows), (table.name,), campaign=_owner_of(id))


def _results(scene: Scene) -> Iterator[Article]:
    tables = scene.tables
    for id in shipped_tables():
        table, injury = tables[id], id == _INJURIES
        for name, row in {row.name: row for row in table.rows if row.name and (row.text or injury)}.items():
            rolls = listed((str(same.roll) for same in table.rows if same.name == name), "or")
            text = result_text(tables, row) if row.text else effects_in_words(tables, row.effects)
            lines = text, *_effect(row)[1:], *(injury_notes(scene, row) if injury else ())
            kind, incidental = f"{table.name}: {rolls} on {table.die}", id not in _KNOWN_BY_THEIR_RESULTS
            yield Article(name, kind, lines, campaign=_owner_of(id), incidental=incidental)


def _territories(scene: Scene) -> Iterator[Article]:
    cards = scene.tables.of(TerritoryCards)
    decks = ("Territory", cards.special, EVERY_CAMPAIGN), ("Minor territory", cards.minor, _UNDERHIVE)
    for kind, deck, campaign in decks:
        for card in deck.values():
            lines = list(_effect(card.boon))
            lines += (Line(boon.text, lead=f"{side}:") for side, boon in card.by_alignment.items())
            if card.enhanced:
                lines.append(Line(card.enhanced.text, lead=f"For {card.house}:"))
            yield Article(card.name, kind, tuple(lines), campaign=campaign)


def _hangers_on(scene: Scene) -> Iterator[Article]:
    for kind in scene.tables.of(HangersOn).hangers_on:
        cheaper = "".join(f"; {cost} for {house}" for house, cost in kind.house_cost.items())
        lines = [*_effect(kind), Line(f"{kind.cost} credits{cheaper}", lead="Cost:")]
        lines.append(Line(f"{kind.most} to a gang", lead="At most:"))
        lines += (Line(each.text, lead=f"{each.name}:") for each in kind.specialities)
        lines.append(f"{kind.alignment} gangs only." if kind.alignment else "")
        yield Article(kind.name, "Hanger-on", tuple(lines), kind.aliases)


def _scenarios(scene: Scene) -> Iterator[Article]:
    for scenario in scene.tables.of(Scenarios).scenarios:
        facts = (("Book:", scenario.book), ("Crews:", scene.tables.of(CrewRules).in_words(scenario.name)))
        lines: Lines = [Line(text, lead=lead) for lead, text in facts if text]
        yield Article(scenario.name, "Scenario", (*lines, *_rewards(scenario), scenario.also))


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
        yield Article(ware.name, "Item", (text,), ware.aliases)


# An invention is in the catalogues too, but its own article says more.
_FOUND_AMONG: dict[object, type[Invention]] = {
    _territories: InventedTerritory,
    _scenarios: InventedScenario,
    _results: InventedEvent,
    _wares: InventedItem,
}
