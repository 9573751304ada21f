"""A gang that is away cannot be attacked, and its choices take its standing orders or their defaults."""

from functools import partial

from engine.model.gang import Gang
from engine.model.questions import Default, Field, Form, Option, Question, Tone
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.model.times import read_time
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Menu, Ruling
from engine.rules.kernel.turn import Turn

LONGEST_ABSENCE_DAYS = 180
_TERMS = (
    "A gang that is away cannot be attacked and attacks nobody. Its open battles are postponed, its other choices "
    "follow its standing orders or take their defaults, and it keeps its place in the standings."
)


def send_away(turn: Turn, gang: Gang, until: int) -> None:
    gang.away_until = until
    turn.close(ConsentToAbsence, gang=gang.id)
    with turn.story(Kind.GANG, f"{gang.name} is away") as card:
        turn.tell(gang, f"marks {gang.name} away. It cannot be attacked, and holds nobody up.", lead=turn.actor.name)
        card.lines.append(Line("It comes back by itself on", time=until))
    ruleset_of(turn.game).went_away(turn, gang)


def come_back(turn: Turn, gang: Gang) -> None:
    gang.away_until = 0
    with turn.story(Kind.GANG, f"{gang.name} is back") as card:
        turn.tell(gang, "is back, and can be attacked again.", lead=gang.name)
        card.links = [Link("My move")]
    ruleset_of(turn.game).came_back(turn, gang)


def _absence(turn: Turn, gang: Gang) -> Question:
    zone = turn.campaign.pace.zone

    def apply(values: list[str]) -> None:
        until = read_time(values[0], turn.now, zone, LONGEST_ABSENCE_DAYS)
        if turn.is_arbitrator:
            send_away(turn, gang, until)
        else:
            turn.close(ConsentToAbsence, gang=gang.id)
            turn.open(None, ConsentToAbsence(gang.id, until))

    lines: Lines = [_TERMS, f"It needs the Arbitrator's consent. Times are in {zone}."]
    lines += (
        Line("You have asked the Arbitrator to be away until", time=asked.pending.fields["until"])
        for asked in turn.open_decisions(ConsentToAbsence, gang=gang.id)
    )
    options = []
    if gang.away_until:
        lines.append(Line("", lead="Away until", time=gang.away_until))
        options.append(Option("back", "Come back now", partial(come_back, turn, gang), tone=Tone.MAIN))
    form = Form("Be away until…", [Field("Back when? A date, or a span", "2 weeks")], apply)
    return Question(f"{gang.name}: time away", lines, options, form)


def absence_option(turn: Turn, gang: Gang) -> Option:
    return Option("away", "Time away", more=partial(_absence, turn, gang))


class Absence(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        return _absence(turn, turn.acting_gang())


class ConsentToAbsence(Ruling, frozen=True):
    gang: int
    until: int

    def ask(self, turn: Turn) -> Question | None:
        gang = turn.game.gangs.get(self.gang)
        if gang is None:
            return None

        def refuse() -> None:
            line = turn.tell(gang, f"does not agree to {gang.name} being away.", lead=turn.actor.name)
            turn.write_to(gang, Card(Kind.GANG, "Time away refused", [line], footer=turn.game.name))

        over = "That time has passed." if self.until <= turn.now else ""
        return Question(
            f"{gang.name} asks to be away",
            [Line("", lead="Until", time=self.until), over or _TERMS],
            [
                Option("agree", "Agree", partial(send_away, turn, gang, self.until), tone=Tone.MAIN, barred=over),
                Option("refuse", "Refuse", refuse),
            ],
            default=Default(f"Time away is refused for {gang.name}.", refuse),
        )
