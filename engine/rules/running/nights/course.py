"""The course of a night, from the roll call to the morning after, and on to the next one."""

import msgspec

from engine.model.battle import Battle, Stage
from engine.model.history import BATTLE
from engine.model.nights import Coming, Night, Progress
from engine.rules.kernel.lanes import run_lanes
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import result_in_words
from engine.rules.running.nights.letters import chase_reports, send_briefings, unbriefed, write_to_arbitrators
from engine.rules.running.nights.plan import adopt_club_night_order, attendance, call_to_tables, redraw, uncall
from engine.rules.running.nights.roll_call import close_roll_call, post_roll_call
from engine.rules.running.nights.sheet import in_full
from engine.rules.running.nights.timetable import is_quiet, next_night, nights_to_come, start_of, times_of


def follow_the_plan(turn: Turn) -> bool:
    """After every command. Returns whether the game has moved on, so that this must be done again."""
    if (night := next_night(turn)) is None:
        return False
    if turn.actor.user:
        turn.campaign.nights.unattended = 0
    _note_results(turn, night)
    moved = adopt_club_night_order(turn)  # an undo can go back to before the nights were set
    if moved := moved or call_to_tables(turn, night):
        run_lanes(turn)
    return moved


def _note_results(turn: Turn, night: Night) -> None:
    """Keep the night's results in words. The last may end the cycle, so battles just recorded are read as well."""
    if night.progress < Progress.ON:
        return
    game = turn.game
    recorded = (msgspec.json.decode(each.body, type=Battle) for each in turn.outcome.records if each.kind == BATTLE)
    just_gone = [battle for battle in recorded if battle.id in night.plan or battle.id in night.results]
    night.results = {id: words for id, words in night.results.items() if id <= game.battles_made}
    for battle in (*just_gone, *game.battles.values()):
        if battle.stage is Stage.FINISHED and battle.id not in night.played_before:
            night.results[battle.id] = f"{in_full(battle)}: {result_in_words(battle)}"
        else:
            night.results.pop(battle.id, None)


def _owes_a_message(scene: Scene, night: Night) -> bool:
    if is_quiet(scene) or not Progress.ASKED <= night.progress <= Progress.ON:
        return False
    return not night.posted or (night.progress is Progress.BRIEFED and bool(unbriefed(scene, night)))


def next_moment(scene: Scene) -> int:
    """When the clock next has something to do about a night, or 0."""
    if (night := next_night(scene)) is None:
        return 0
    return scene.now if _owes_a_message(scene, night) else times_of(scene, start_of(night))[night.progress]


def keep_time(turn: Turn) -> None:
    """A moment that passed while the bot was offline is not announced late."""
    while (night := next_night(turn)) and times_of(turn, start_of(night))[night.progress] <= turn.now:
        if night.progress is Progress.OVER:
            _close(turn, night)
            continue
        redraw(turn, night)
        night.progress = Progress(night.progress + 1)
        if night.progress is Progress.OVER:
            night.never_called = [id for id, slot in night.plan.items() if not slot.taken]
        if night.progress is Progress.ON:
            night.played_before = [battle.id for battle in turn.game.battles.values() if battle.played]
            uncall(turn, {gang for gang in turn.game.gangs if attendance(turn, gang) in (Coming.NO, Coming.LATE)})
    if night is None:
        return
    redraw(turn, night)
    if _owes_a_message(turn, night):
        if not night.posted:
            post_roll_call(turn, night)
        if night.progress is Progress.BRIEFED:
            send_briefings(turn, night)


def _close(turn: Turn, night: Night) -> None:
    calendar = turn.campaign.nights
    redraw(turn, night)
    if not is_quiet(turn):
        chase_reports(turn, night)
        write_to_arbitrators(turn, night)
    close_roll_call(turn, night, "This night is over.")
    for battle in turn.game.battles.values():
        battle.called = False
    following = next(nights_to_come(turn), None)
    calendar.last_held, calendar.unattended = night.at, calendar.unattended + 1
    calendar.added = [at for at in calendar.added if at > night.at]
    calendar.night = Night(following.isoformat()) if following else None
