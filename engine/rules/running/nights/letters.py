"""What each person is sent: a briefing on the day, and a word about the reports on the morning after."""

from functools import partial

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.gang import Fortification, Gang
from engine.model.names import counted, listed
from engine.model.nights import Night
from engine.model.questions import Option, Question, Tone
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.model.times import date_in_words
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import TRAP_MARKERS, fortification_in
from engine.rules.necromunda.battle.running_order import running_order, waiting_for
from engine.rules.necromunda.battle.sides import opponents, scenario_of
from engine.rules.necromunda.battle.stages import postpone
from engine.rules.running.nights.plan import may_play_in
from engine.rules.running.nights.roll_call import RollCall, stamp
from engine.rules.running.nights.sheet import in_full, progress_in_words, sheet, start_line
from engine.rules.running.nights.timetable import day_of_play, start_of


def _to_bring(scene: Scene, gang: Gang, battles: list[Battle]) -> Lines:
    books = dict.fromkeys(book for battle in battles if (book := scenario_of(scene, battle).book))
    things = ["your gang", "its tactics cards"]
    if any(fortification_in(battle, gang) is Fortification.TRAPPED for battle in battles):
        things.append(f"{TRAP_MARKERS} numbered trap markers")
    if any(battle.hivers_about or scenario_of(scene, battle).has_hivers for battle in battles):
        things.append("models for hivers")
    things += (f"a model for {gun.name}" for battle in battles for gun in battle.side_of(gang.id).hired)
    unfit = [fighter.name for fighter in gang.fighters.values() if fighter.unfit]
    return [
        Line(f"{listed(things)}.", lead="Bring"),
        Line("; ".join(books), lead="Scenarios from:") if books else "",
        Line(listed(unfit), lead="Unfit:") if unfit else "",
    ]


def send_briefings(turn: Turn, night: Night) -> None:
    """To each player with a battle in the plan who has not had one yet."""
    rounds, battles, ranked = sheet(turn, night).rounds, turn.game.battles, running_order(turn).ranked(turn)
    for gang in unbriefed(turn, night):
        card = Card(Kind.PROMPT, "Club night is today", [start_line(turn, night)], footer=turn.game.name)
        for round, table in ((each, table) for each in rounds for table in each.tables):
            battle, place = battles[table.battle], f"Round {round.number}, table {table.number}"
            what = f"{table.stake} · {table.scenario}"
            if gang.id in battle.gangs:
                rivals = listed(rival.name for rival in opponents(turn, battle, gang))
                role = f"You are the {battle.side_of(gang.id).role}."
                card.add(f"{place}: {rivals}", [what, role, table.crews, table.remark])
            elif gang.id in may_play_in(turn, battle, ranked):
                card.add(f"{place}: perhaps {battle.sides[0].name}", [what, "You defend it if you hold it by then."])
        own = [battles[id] for id in night.plan if gang.id in battles[id].gangs]
        card.add("Before you set out", _to_bring(turn, gang, own))
        card.links = [Link("Plan", MenuRole.NIGHT_PLAN.ref()), Link("Change of plans", RollCall(stamp(night)).ref)]
        night.briefed.append(gang.id)
        turn.write_to(gang, card)


def correct_briefings(turn: Turn, night: Night, news: str) -> None:
    """Those who were told that the night is today may not look at the channel before they set out."""
    for gang in filter(None, map(turn.game.gangs.get, night.briefed)):
        turn.write_to(gang, Card(Kind.PROMPT, "Today's club night has changed", [Line(news)], footer=turn.game.name))


def unbriefed(scene: Scene, night: Night) -> list[Gang]:
    planned = {gang for id in night.plan for gang in scene.game.battles[id].gangs}
    waiting = (planned & scene.campaign.seats.keys()) - set(night.briefed)
    return [gang for gang in scene.game.gangs.values() if gang.id in waiting]


def _unreported(scene: Scene, night: Night) -> list[Battle]:
    """Planned battles and pick-up games with no report. One may have been played without the bot having opened it."""
    planned = {*night.never_called, *(id for id, slot in night.plan.items() if slot.taken)}
    battles = (each for each in scene.game.battles.values() if each.id in planned or each.kind is BattleKind.PICK_UP)
    return [battle for battle in battles if battle.stage in (Stage.QUEUED, Stage.OPEN)]


def _no_report(scene: Scene, battle: Battle) -> Line:
    words = ["has no report yet."]
    if battle.stage is Stage.QUEUED:
        words.append(f"It can be reported once it opens, and is waiting for {waiting_for(scene, battle)}.")
    if battle.kind is BattleKind.PICK_UP:
        words.append("If it was not played, call it off.")
    elif day := day_of_play(scene):
        words.append(f"If it was not played, it waits for {day}.")
    return Line(" ".join(words), lead=in_full(battle))


def chase_reports(turn: Turn, night: Night) -> None:
    unreported, battles = _unreported(turn, night), turn.game.battles.values()
    for gang in turn.game.gangs.values():
        missing = [battle for battle in unreported if gang.id in battle.gangs]
        to_confirm = [each for each in battles if each.stage is Stage.REPORTED and gang.id in each.unconfirmed]
        if gang.id in turn.campaign.seats and (missing or to_confirm):
            lines = [_no_report(turn, battle) for battle in missing]
            lines += (Line("is reported, and waits for you to confirm it.", lead=each.title) for each in to_confirm)
            card = Card(Kind.PROMPT, "How did last night go?", lines, footer=turn.game.name, links=[Link("My move")])
            turn.write_to(gang, card)


def _unplayed(scene: Scene) -> list[Battle]:
    """The battles that can be carried over, which are those with no report."""
    return [battle for battle in running_order(scene).ranked(scene) if not battle.played]


def _key(scene: Scene) -> str:
    """The option's key names the battles, so that a button on an old message cannot carry over any others."""
    return f"carry {scene.game.cycle} {[battle.id for battle in _unplayed(scene)]}"


def write_to_arbitrators(turn: Turn, night: Night) -> None:
    card = Card(Kind.CAMPAIGN, f"After the night of {date_in_words(start_of(night))}", footer=turn.game.name)
    unreported, unplayed = _unreported(turn, night), _unplayed(turn)
    card.add("Played", [*night.results.values()])
    unsettled = (battle for battle in turn.game.battles.values() if battle.played and not battle.over)
    card.add("Not settled yet", [f"{in_full(battle)}: {progress_in_words(turn, battle)}" for battle in unsettled])
    card.add("Not reported", [in_full(battle) for battle in unreported])
    card.add("Not played", [in_full(battle) for battle in unplayed if battle not in unreported])
    if unplayed:
        card.add("What next", [_what_carrying_does(turn)])
        carry = CarryOver().ask(turn).options[0]
        card.links = [Link(carry.label, CarryOver().ref, carry.token)]
    if card.sections:
        turn.write_to(None, card)


def _what_carrying_does(scene: Scene) -> str:
    day, wrap_up = day_of_play(scene), ruleset_of(scene.game).wrap_up
    return (
        f"Carry {counted(len(_unplayed(scene)), 'battle')} over to come first in the next cycle, and this one closes "
        f"as the gangs finish their {wrap_up}s.{f' Or do nothing, and it all waits for {day}.' if day else ''}"
    )


def _carry_over(turn: Turn) -> None:
    with turn.override("The rest is carried over", "These battles come first in the next cycle."):
        for battle in _unplayed(turn):
            postpone(turn, battle)
    turn.show("")


class CarryOver(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        if not (unplayed := _unplayed(turn)):
            return Question("Nothing to carry over", ["No battle is waiting to be played."])
        return Question(
            "Carry the rest over?",
            [*map(in_full, unplayed), _what_carrying_does(turn)],
            [Option(_key(turn), "Carry the rest over", partial(_carry_over, turn), tone=Tone.MAIN)],
        )
