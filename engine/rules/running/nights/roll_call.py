"""Who is coming. One post asks, and is edited as the answers come in."""

from functools import partial

from engine.model.gang import Gang
from engine.model.nights import Coming, Night, Progress
from engine.model.questions import Option, Question
from engine.model.refusal import Stale
from engine.model.story import Card, Kind, Line, Lines, Link, as_lines
from engine.model.times import date_in_words
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.running.nights.plan import uncall
from engine.rules.running.nights.sheet import attendance_lines, start_line
from engine.rules.running.nights.timetable import next_night, start_of

_SAID = {
    Coming.YES: "is coming",
    Coming.ONE_GAME: "is coming for one game",
    Coming.LATE: "is arriving late",
    Coming.NO: "is not coming",
}


def stamp(night: Night) -> str:
    """Names a night in a button, so that an old post cannot answer for a later night."""
    return f"{start_of(night):%Y%m%d}"


def _title(night: Night) -> str:
    return f"Club night: {date_in_words(start_of(night))}"


def post_roll_call(turn: Turn, night: Night) -> None:
    ref = RollCall(stamp(night)).ref
    lines: Lines = [start_line(turn, night), "Who is coming? Silence counts as coming."]
    card = Card(Kind.CAMPAIGN, _title(night), as_lines([*lines, *attendance_lines(turn, night, in_full=True)]))
    card.links = [Link(coming, ref, _key(coming)) for coming in (Coming.YES, Coming.ONE_GAME, Coming.NO)]
    card.links.append(Link("Plan", MenuRole.NIGHT_PLAN.ref()))
    night.posted = True
    turn.announce(card, key=f"night {stamp(night)}")


def close_roll_call(turn: Turn, night: Night, why: str) -> None:
    if night.posted:
        turn.announce(Card(Kind.CAMPAIGN, _title(night), [Line(why)]), key=f"night {stamp(night)}")


def _key(coming: Coming) -> str:
    return coming.name.lower()


def _answer(turn: Turn, night: Night, gang: Gang, coming: Coming) -> None:
    turn.show(MenuRole.NIGHT_PLAN.ref())
    if night.answers.get(gang.id) is coming:
        return
    night.answers[gang.id] = coming
    turn.outlast_undo()
    turn.topic = Kind.CAMPAIGN
    by = "" if turn.sees_secrets_of(gang) else f", says {turn.actor.name}"
    turn.tell(None, f"{_SAID[coming]} on {date_in_words(start_of(night))}{by}.", lead=gang.name)
    if night.progress is Progress.ON and coming in (Coming.NO, Coming.LATE):
        uncall(turn, {gang.id})
    if night.posted:
        post_roll_call(turn, night)


def coming_question(turn: Turn, night: Night, gang: Gang) -> Question:
    away = f"{gang.name} is away. Come back first, with /gang away." if gang.away_until else ""
    return Question(
        f"Is {gang.name} coming on {date_in_words(start_of(night))}?",
        [Line(night.answers.get(gang.id, "no word yet, which counts as coming"), lead="Now:")],
        [
            Option(
                _key(each), each, partial(_answer, turn, night, gang, each), barred="" if each is Coming.NO else away
            )
            for each in Coming
        ],
    )


class RollCall(Menu, frozen=True):
    """The menu's subject is the night's stamp."""

    access = Access.PLAYER

    def ask(self, turn: Turn) -> Question:
        night = next_night(turn)
        if night is None or stamp(night) != self.subject or night.progress is Progress.OVER:
            raise Stale("That night is over, or has been moved. /night plan shows the next one.")
        return coming_question(turn, night, turn.acting_gang())
