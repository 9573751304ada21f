"""The pinned board, and /campaign status."""

from engine.model.battle import Battle
from engine.model.game import Phase
from engine.model.names import listed
from engine.model.nights import Progress
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.influences import invented_events
from engine.rules.running.nights.plan_menu import NightPlan
from engine.rules.running.nights.sheet import (
    add_rounds,
    attendance_lines,
    left_over,
    progress_in_words,
    sheet,
    start_line,
    why_left_over,
)
from engine.rules.running.nights.timetable import day_of_play, next_night
from engine.rules.running.pace.deadlines import running_deadlines
from engine.rules.running.reach.nudging import NudgeMenu
from engine.views.waiting import awaited, waiting_for

_MOST_WITH_CREWS = 12  # battles; more would not fit one message


def board(scene: Scene) -> Card:
    """The same for every reader."""
    game = scene.game
    gangs, seats = game.gangs.values(), scene.campaign.seats
    card = Card(Kind.BOARD, game.name, show_map=bool(game.territories))
    ruleset = ruleset_of(game)
    own = ruleset.board(scene, awaited(scene))
    card.lines.append(Line("", lead=f"Cycle {game.cycle} · {own.title}" if game.cycle else own.title))
    if game.phase is Phase.ENDED:
        card.lines.append(Line(ruleset.verdict(scene)))
        return card
    card.lines += own.lines
    if events := invented_events(scene):
        card.lines.append(Line(", ".join(each.name for each in events), lead="In force:"))
    if game.phase is Phase.SETUP:
        card.lines.append(Line("Join with /gang found. The Arbitrator then types /campaign start."))
        card.add("Gangs", [Line(f"{g.type}, {g.alignment}", lead=g.name, user=seats.get(g.id, 0)) for g in gangs])
    else:
        card.sections += own.sections
        _add_battles(scene, card)
        playing = {gang.id for gang in scene.playing()}
        card.add(
            "Not playing this cycle", [", ".join(gang.name for gang in game.gangs.values() if gang.id not in playing)]
        )
        if waiting := waiting_for(scene):
            card.add("Waiting for", [listed(waiting)])
        elif not scene.present():
            card.add("Waiting for", ["A gang to join, with /gang found, or to come back."])
        card.add("Deadlines", running_deadlines(scene))
    card.add("Away", [Line("until", lead=gang.name, time=gang.away_until) for gang in gangs if gang.away_until])
    card.add("Free to take on, with /gang claim", [", ".join(gang.name for gang in gangs if gang.id not in seats)])
    card.links = [Link("My move")]
    if scene.campaign.pace.nudges:
        card.links.append(Link("Nudge", NudgeMenu().ref))
    if next_night(scene):
        card.links.append(Link("Night plan", NightPlan().ref))
    card.links += own.links
    return card


def _add_battles(scene: Scene, card: Card) -> None:
    """Those in a night's plan are listed by round, and the rest after them."""
    night = next_night(scene)
    planned = night.plan if night else {}
    if night:
        waiting = planned and night.progress < Progress.ON
        heading = f"Waiting for {day_of_play(scene)}" if waiting else "Club night"
        card.add(heading, [start_line(scene, night), *attendance_lines(scene, night, in_full=False)])
        add_rounds(card, sheet(scene, night), with_crews=len(planned) <= _MOST_WITH_CREWS)
    others = [battle for battle in scene.game.battles.values() if not (battle.over or battle.id in planned)]
    unplanned = left_over(scene, night) if night else []
    card.add("Other battles" if planned else "Battles", [_battle_line(scene, each, unplanned) for each in others])


def _battle_line(scene: Scene, battle: Battle, unplanned: list[Battle]) -> Line:
    night, progress = next_night(scene), progress_in_words(scene, battle)
    if night and night.progress is not Progress.OVER and battle in unplanned and not (battle.called or battle.begun):
        progress = f"left for another night: {why_left_over(scene, night, battle)}"
    return Line(
        " · ".join(filter(None, (battle.stake or battle.kind, battle.scenario, progress))), lead=f"{battle.title}:"
    )


def status(scene: Scene) -> Card:
    card = board(scene)
    card.show_map = False
    return card
