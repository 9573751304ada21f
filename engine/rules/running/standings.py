"""Where the gangs stand, for the history and the digest."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.model.battle import Stage
from engine.model.brief import gains_in_words
from engine.model.game import Phase, Standing
from engine.model.gang import Gang
from engine.model.history import CYCLE, CycleRecord, Fallen
from engine.model.names import listed
from engine.model.story import Card, Change, Kind, Line, Lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import CREDITS, REPUTATION, resources_of
from engine.rules.necromunda.gangs.holdings import all_holdings, reputation_of
from engine.rules.running.headlines import headlines


def standings(scene: Scene) -> dict[int, Standing]:
    found = figures_of(scene, scene.game.gangs.values())
    for honour, holders in ruleset_of(scene.game).honours(scene).items():
        for gang in holders:
            found[gang].titles.append(honour)
    return found


def figures_of(scene: Scene, gangs: Iterable[Gang]) -> dict[int, Standing]:
    """Their standings, without titles."""
    held = all_holdings(scene)
    return {
        gang.id: Standing(
            gang.name,
            gang.credits,
            gang.wealth,
            reputation_of(scene, gang, held[gang.id]),
            gang.heat,
            gang.battles_fought,
            [territory.id for territory in held[gang.id]],
            [],
            resources_of(scene, gang),
        )
        for gang in gangs
    }


def cycle_record(scene: Scene) -> CycleRecord:
    game = scene.game
    gangs = game.gangs.values()
    return CycleRecord(
        game.cycle,
        game.event,
        standings(scene),
        list(game.territories.values()),
        game.map,
        game.attacks,
        [dead for gang in gangs for dead in fallen_in(game.cycle, gang)],
        {gang.id: list(gang.headlines) for gang in gangs if gang.headlines},
        game.phase is Phase.DOWNTIME or any(battle.stage is Stage.FINISHED for battle in game.battles.values()),
    )


def fallen_in(cycle: int, gang: Gang) -> list[Fallen]:
    departed = gang.memory.departed
    return [Fallen(gang.id, gone.name, gone.how, gone.id) for gone in departed if gone.dead and gone.cycle == cycle]


def record_cycle(turn: Turn) -> None:
    turn.record(CYCLE, str(turn.game.cycle), cycle_record(turn))


def _merit(standing: Standing) -> tuple[int, int, int]:
    return len(standing.titles), len(standing.territories), standing.wealth


def ranked(figures: dict[int, Standing]) -> dict[int, Standing]:
    """By titles held, which decide the campaign; then by territory and wealth."""
    return dict(sorted(figures.items(), key=lambda each: _merit(each[1]), reverse=True))


def places(figures: dict[int, Standing]) -> dict[int, int]:
    """Every winner is first, and gangs that are level share a place."""
    first, merits = winners(figures), sorted(map(_merit, figures.values()), reverse=True)
    return {gang: 1 if gang in first else merits.index(_merit(each)) + 1 for gang, each in figures.items()}


def winners(figures: dict[int, Standing]) -> list[int]:
    """The gangs with the most titles, if any has one."""
    most = max((len(standing.titles) for standing in figures.values()), default=0)
    return [gang for gang, standing in figures.items() if most and len(standing.titles) == most]


def digest(scene: Scene) -> Card:
    """What the cycle changed. Each gang's doings, which the channel has mostly heard, are in its details."""
    game = scene.game
    card = Card(Kind.DIGEST, f"Cycle {game.cycle}: the reckoning", show_map=True)
    now = standings(scene)
    was_held_by = {id: standing.name for standing in game.opening.values() for id in standing.territories}
    card.add(
        "Changed hands",
        [
            Line(f"{was_held_by[id]} → {standing.name}", lead=f"{game.territories[id].name}:")
            for gang, standing in now.items()
            for id in standing.territories
            if id in was_held_by and gang in game.opening and id not in game.opening[gang].territories
        ],
    )
    whole = replace(card, sections=list(card.sections), show_map=False)
    table: Lines = []
    gains, loses = ruleset_of(game).honour_moves
    order = list(ranked(now))
    for gang in sorted(scene.playing(), key=lambda gang: order.index(gang.id)):
        before, after = game.opening.get(gang.id, now[gang.id]), now[gang.id]
        figures = [(CREDITS, before.credits, after.credits), (REPUTATION, before.reputation, after.reputation)]
        figures += ((name, before.resources.get(name, 0), count) for name, count in after.resources.items())
        changes = [Change(stat, old, new) for stat, old, new in figures if old != new]
        table.append(Line(gains_in_words(changes) or "No change", lead=f"{gang.name}:"))
        lines: Lines = [" ".join(headlines(gang.id, gang.headlines, game.battles.values()))]
        if gained := [title for title in after.titles if title not in before.titles]:
            lines.append(Line(listed(gained), lead=gains))
        if lost := [title for title in before.titles if title not in after.titles]:
            lines.append(Line(listed(lost), lead=loses))
        whole.add(gang.name, [*lines, *(Line("", change=change) for change in changes)])
    dead = (f"{gone.name} of {gang.name}" for gang in scene.playing() for gone in fallen_in(game.cycle, gang))
    card.add("The fallen", [", ".join(dead)])
    card.add("Gains and losses, by standing", table)
    card.details = whole
    return card


def standings_card(scene: Scene, title: str) -> Card:
    card = Card(Kind.TITLES, title, [] if scene.game.gangs else [Line("No gang has been founded yet.")])
    placed = ranked(standings(scene))
    for place, each in zip(places(placed).values(), placed.values(), strict=True):
        figures = (
            f"Reputation\N{NBSP}{each.reputation} · Wealth\N{NBSP}{each.wealth:,} · "
            f"Territories\N{NBSP}{len(each.territories)} · Battles\N{NBSP}{each.battles_fought}"
        )
        figures += "".join(f" · {name}\N{NBSP}{count:,}" for name, count in each.resources.items())
        card.add(f"{place}. {each.name}", [*([Line("", lead=listed(each.titles))] if each.titles else []), figures])
    return card
