"""What an Arbitrator can do about a gang's player, and about one who has left the server."""

from functools import partial

from engine.model.gang import Gang
from engine.model.pace import DAY
from engine.model.questions import Default, Option, PickOne, Question, Tone, nothing
from engine.rules.kernel.reasons import override_option, reasoned
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command, Menu, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.running.membership.leaving import remove_gang, what_goes_with
from engine.rules.running.membership.seats import unseat
from engine.rules.running.pace.absence import LONGEST_ABSENCE_DAYS, absence_option, send_away


def _removal(turn: Turn, gang: Gang) -> Option:
    def sure() -> Question:
        why = partial(reasoned, turn, f"{gang.name} is removed", partial(remove_gang, turn, gang))
        go = Option("confirm", "Confirm removal", more=why, tone=Tone.DANGER)
        return Question(f"Remove {gang.name}?", what_goes_with(turn, gang), [go])

    return Option("remove", "Remove the gang", more=sure, tone=Tone.DANGER)


def _choices(turn: Turn, gang: Gang) -> Question:
    empty = "It has no player." if gang.id not in turn.campaign.seats else ""
    free = override_option(
        turn, "free", "Free its seat", f"{gang.name} needs a player", partial(unseat, turn, gang), barred=empty
    )
    lines = [empty, "To hand it to someone, use /arbitrator seat and name the player."]
    return Question(gang.name, [*lines], [absence_option(turn, gang), free, _removal(turn, gang)])


class Players(Menu, frozen=True):
    """Its subject is a gang's id, or nothing to pick one."""

    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        if self.subject.isdecimal() and (named := turn.game.gangs.get(int(self.subject))):
            return _choices(turn, named)
        gangs = [
            Option(
                str(gang.id),
                gang.name,
                more=partial(_choices, turn, gang),
                detail="No player" if gang.id not in turn.campaign.seats else ("Away" if gang.away_until else ""),
            )
            for gang in turn.game.gangs.values()
        ]
        if not gangs:
            return Question("There are no gangs", ["Players join with /gang found."])
        return Question("Which gang's seat?", entry=PickOne("gang", gangs))


class NoticeDeparture(Command, frozen=True):
    """This player is no longer in the campaign's server."""

    access = Access.CLOCK

    user: int

    def run(self, turn: Turn) -> None:
        gang = turn.campaign.gang_of(self.user)
        if gang and not turn.open_decisions(RuleOnDeparture, gang=gang):
            turn.open(None, RuleOnDeparture(gang, self.user))


class RuleOnDeparture(Ruling, frozen=True):
    gang: int
    user: int

    def ask(self, turn: Turn) -> Question | None:
        gang = turn.game.gangs.get(self.gang)
        if gang is None or turn.campaign.seats.get(gang.id) != self.user:
            return None

        def carry_on() -> None:
            with turn.override(f"{gang.name} needs a player", "Its player has left the server."):
                unseat(turn, gang)
                send_away(turn, gang, turn.now + LONGEST_ABSENCE_DAYS * DAY)

        return Question(
            f"The player of {gang.name} has left the server",
            ["If you carry on, the gang is away: it holds nobody up, and can be taken on with /gang claim."],
            [
                Option("on", "Carry on without them", carry_on, tone=Tone.MAIN),
                _removal(turn, gang),
                Option("wait", "Wait for them", nothing),
            ],
            default=Default(f"The campaign waits for the player of {gang.name}.", nothing),
        )
