"""The night's plan as people read it: on the board, in /night plan and on the club's wall."""

from typing import NamedTuple

from engine.model.battle import Battle, Stage
from engine.model.names import capitalised, listed
from engine.model.nights import Coming, Night, Progress
from engine.model.sector import Holder
from engine.model.story import Card, Line, Lines
from engine.model.times import date_in_words
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.card import result_in_words
from engine.rules.necromunda.battle.crews.rules import crew_rule_in_words
from engine.rules.necromunda.battle.running_order import earlier_claims, obstacle, running_order, waiting_for
from engine.rules.running.nights.plan import attendance, may_play_in
from engine.rules.running.nights.timetable import day_of_play, start_of, times_of

_STAGES = {
    Stage.REPORTED: "awaiting confirmation",
    Stage.DISPUTED: "disputed",
    Stage.SETTLING: "being settled",
    Stage.POSTPONED: "postponed",
}


class Table(NamedTuple):
    number: int
    battle: int
    title: str
    gangs: tuple[int, ...]
    stake: str
    scenario: str
    crews: str
    remark: str


class Round(NamedTuple):
    number: int
    tables: tuple[Table, ...]
    free: tuple[str, ...]  # gangs that are there with no battle


class Sheet(NamedTuple):
    campaign: str
    date: str
    time: str
    rounds: tuple[Round, ...]
    left_over: tuple[str, ...]
    gangs: tuple[Holder, ...]  # all of the campaign's, so that each has the badge that it has on the map


def progress_in_words(scene: Scene, battle: Battle) -> str:
    if battle.stage in _STAGES:
        return _STAGES[battle.stage]
    if battle.over:
        return result_in_words(battle).rstrip(".")
    day = day_of_play(scene)
    if battle.stage is Stage.OPEN and (battle.called or battle.begun or not day):
        return "being played"
    if battle.called:
        return f"waiting for {waiting_for(scene, battle)}"
    return f"waiting for {day}" if day else "to come"


def in_full(battle: Battle) -> str:
    """Its title and its stake, since two gangs can meet more than once in a night."""
    return f"{battle.title} ({battle.stake or battle.kind})"


def stake_in_words(battle: Battle) -> str:
    return f"For {battle.stake}" if battle.stake else battle.kind


def _table(scene: Scene, night: Night, battle: Battle, ranked: list[Battle]) -> Table:
    slot, remark = night.plan[battle.id], ""
    if slot.taken or battle.called or battle.begun:
        remark = capitalised(progress_in_words(scene, battle))
    elif rivals := [claim.sides[0].name for claim in earlier_claims(battle, ranked)]:
        remark = f"{listed(rivals, 'or')} defends instead, if it takes {battle.stake} first"
    elif night.progress is Progress.ON and (reason := obstacle(scene, battle)):
        remark = f"Waiting for {reason}"
    gangs = tuple(battle.gangs)
    scenario, crews = battle.scenario or "Scenario to follow", crew_rule_in_words(scene, battle)
    crews = f"Crews: {crews}" if crews else ""
    return Table(slot.table, battle.id, battle.title, gangs, stake_in_words(battle), scenario, crews, remark)


def _free_in(scene: Scene, night: Night, round: int, ranked: list[Battle]) -> tuple[str, ...]:
    """The gangs with no battle in this round. One that came for a single game must have none in any round."""
    playing = {id: may_play_in(scene, scene.game.battles[id], ranked) for id in night.plan}

    def is_free(gang: int) -> bool:
        coming, rounds = attendance(scene, gang), {night.plan[id].round for id in playing if gang in playing[id]}
        absent = coming is Coming.NO or (coming is Coming.LATE and round == 1)
        return not (absent or round in rounds or (coming is Coming.ONE_GAME and rounds))

    return tuple(gang.name for gang in scene.game.gangs.values() if is_free(gang.id))


def left_over(scene: Scene, night: Night) -> list[Battle]:
    return [each for each in running_order(scene).ranked(scene) if each.id not in night.plan and not each.played]


def why_left_over(scene: Scene, night: Night, battle: Battle) -> str:
    ranked = running_order(scene).ranked(scene)
    if absent := [side.name for side in battle.sides if attendance(scene, side.gang) is Coming.NO]:
        return f"{listed(absent)} cannot come"
    planned = {gang for id in night.plan for gang in scene.game.battles[id].gangs}
    spent = [side for side in battle.sides if side.gang in planned and attendance(scene, side.gang) is Coming.ONE_GAME]
    if night.pinned.get(battle.id) == 0:
        return "swapped out by the Arbitrator"
    if claims := [claim for claim in earlier_claims(battle, ranked) if claim.id not in night.plan]:
        return f"it follows {claims[-1].title}"
    return f"one game only for {listed(side.name for side in spent)}" if spent else "no round has room for it"


def sheet(scene: Scene, night: Night) -> Sheet:
    ranked, battles, start = running_order(scene).ranked(scene), scene.game.battles, start_of(night)
    rounds = (
        Round(
            number,
            tuple(_table(scene, night, battles[id], ranked) for id, slot in night.plan.items() if slot.round == number),
            _free_in(scene, night, number, ranked),
        )
        for number in sorted({slot.round for slot in night.plan.values()})
    )
    waiting = tuple(battle.title for battle in left_over(scene, night))
    gangs = tuple(Holder(gang.id, gang.name) for gang in scene.game.gangs.values())
    return Sheet(scene.game.name, date_in_words(start), f"{start:%H:%M}", tuple(rounds), waiting, gangs)


def start_line(scene: Scene, night: Night) -> Line:
    lead = {Progress.ON: "On now, since", Progress.OVER: "Over. It began"}.get(night.progress, "")
    return Line(lead, time=times_of(scene, start_of(night)).start)


def attendance_lines(scene: Scene, night: Night, *, in_full: bool) -> Lines:
    """In brief, only those who are not there all night."""
    groups: dict[str, list[str]] = {label: [] for label in (*Coming, "No word yet")}
    for gang in scene.game.gangs.values():
        silent = gang.id not in night.answers and not gang.away_until
        groups["No word yet" if silent else attendance(scene, gang.id)].append(gang.name)
    labels: dict[str, str] = {Coming.YES: "Coming", Coming.NO: "Not coming"}
    return [
        Line(", ".join(names), lead=f"{labels.get(label, label)}:")
        for label, names in groups.items()
        if names and (in_full or label not in (Coming.YES, "No word yet"))
    ]


def add_rounds(card: Card, plan: Sheet, *, with_crews: bool = True) -> None:
    for round in plan.rounds:
        lines: Lines = []
        for table in round.tables:
            lines.append(Line("", lead=f"Table {table.number}: {table.title}"))
            lines += [f"{table.stake} · {table.scenario}", table.crews if with_crews else "", table.remark]
        if round.free:
            lines.append(f"Free for a pick-up game: {', '.join(round.free)}")
        card.add(f"Round {round.number}", lines)
