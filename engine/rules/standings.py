"""Where the gangs stand, for the history and the digest."""

from engine.model.game import Standing
from engine.model.history import CYCLE, CycleRecord, Fallen
from engine.model.names import listed
from engine.model.story import Card, Change, Kind, Line, Lines
from engine.rules.books import CREDITS, REPUTATION
from engine.rules.scene import Scene
from engine.rules.turn import Turn


def standings(scene: Scene) -> dict[int, Standing]:
    held = scene.holdings()
    return {
        gang.id: Standing(
            gang.name,
            gang.credits,
            gang.wealth,
            scene.reputation(gang, held[gang.id]),
            gang.heat,
            gang.battles_fought,
            [territory.id for territory in held[gang.id]],
            list(gang.titles),
        )
        for gang in scene.game.gangs.values()
    }


def cycle_record(scene: Scene) -> CycleRecord:
    game = scene.game
    gangs = game.gangs.values()
    fallen = [
        Fallen(g.id, gone.name, gone.how)
        for g in gangs
        for gone in g.memory.departed
        if gone.dead and gone.cycle == game.cycle
    ]
    headlines = {gang.id: list(gang.headlines) for gang in gangs if gang.headlines}
    territories = list(game.territories.values())
    return CycleRecord(game.cycle, game.event, standings(scene), territories, game.map, game.attacks, fallen, headlines)


def record_cycle(turn: Turn) -> None:
    turn.record(CYCLE, str(turn.game.cycle), cycle_record(turn))


def ranked(figures: dict[int, Standing]) -> dict[int, Standing]:
    """By titles held, which decide the campaign; then by reputation and wealth."""
    return dict(sorted(figures.items(), key=lambda each: (-len(each[1].titles), -each[1].reputation, -each[1].wealth)))


def digest(scene: Scene) -> Card:
    """The cycle's routine bookkeeping, in one card."""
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
    for gang in scene.playing():
        before, after = game.opening.get(gang.id, now[gang.id]), now[gang.id]
        lines: Lines = [" ".join(gang.headlines)]
        if gained := [title for title in after.titles if title not in before.titles]:
            lines.append(Line(listed(gained), lead="Gains the title:"))
        if lost := [title for title in before.titles if title not in after.titles]:
            lines.append(Line(listed(lost), lead="Loses the title:"))
        figures = ((CREDITS, before.credits, after.credits), (REPUTATION, before.reputation, after.reputation))
        lines += (Line("", change=Change(stat, old, new)) for stat, old, new in figures if old != new)
        card.add(gang.name, lines)
    return card


def standings_card(scene: Scene, title: str) -> Card:
    card = Card(Kind.TITLES, title, [] if scene.game.gangs else [Line("No gang has been founded yet.")])
    for place, each in enumerate(ranked(standings(scene)).values(), 1):
        figures = (
            f"Reputation\N{NBSP}{each.reputation} · Wealth\N{NBSP}{each.wealth:,} · "
            f"Territories\N{NBSP}{len(each.territories)} · Battles\N{NBSP}{each.battles_fought}"
        )
        card.add(f"{place}. {each.name}", [*([Line("", lead=listed(each.titles))] if each.titles else []), figures])
    return card
