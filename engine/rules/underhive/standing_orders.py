"""What an Underhive gang can settle once and for all: its declaration, Downtime action and vote on events."""

from functools import partial

from engine.model.actions import Declaration
from engine.model.gang import Gang
from engine.model.questions import Option, PickOne, Question
from engine.model.story import Kind, Line, Lines
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.standing_orders import ASK_ME, set_order
from engine.rules.underhive.actions.declaration import action_options, in_words
from engine.rules.underhive.downtime.choice import downtime_name, downtime_options

_VOTES = {True: "Yes, always", False: "No, never", None: "Leave it to the dice"}


class EventVote(Menu, frozen=True):
    role = MenuRole.EVENT_VOTE

    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()

        def vote(wanted: bool | None) -> None:
            turn.topic, gang.event_vote = Kind.EVENT, wanted
            turn.tell(gang, f"votes on Random Events: {_VOTES[wanted].lower()}.", lead=gang.name)

        return Question(
            "Should cycles have a Random Event?",
            [
                "If every gang says yes there is one, and if every gang says no there is none.",
                "Otherwise a D6 decides, and it takes a 5+.",
                f"Your vote stands until you change it. It is now: {_VOTES[gang.event_vote].lower()}.",
            ],
            [
                Option(key, _VOTES[wanted], partial(vote, wanted))
                for key, wanted in (("yes", True), ("no", False), ("dice", None))
            ],
        )


def own_orders(turn: Turn, gang: Gang) -> Question:
    standing, downtime = gang.secrets.standing, gang.orders.downtime
    lines: Lines = [
        Line(in_words(turn, standing) if standing else ASK_ME, lead="Declaration:"),
        Line(downtime_name(turn, downtime) if downtime else ASK_ME, lead="Downtime action:"),
        Line(_VOTES[gang.event_vote], lead="Event vote:"),
    ]
    options = [
        Option("declare", "Declaration", more=partial(_declarations, turn, gang)),
        Option("downtime", "Downtime action", more=partial(_downtime, turn, gang)),
        Option("vote", "Event vote", more=partial(EventVote().ask, turn)),
    ]
    return Question("", lines, options)


def _declarations(turn: Turn, gang: Gang) -> Question:
    def order(declaration: Declaration | None) -> None:
        gang.secrets.standing = declaration

    lines: Lines = [
        "I declare this for you in secret as each cycle begins. Until the reveal, /declare changes it for that cycle.",
        "If you have yet to declare this cycle, it is declared at once.",
    ]
    options = [*action_options(turn, gang, order), Option("ask", ASK_ME, partial(order, None))]
    return Question("Standing declaration", lines, options)


def _downtime(turn: Turn, gang: Gang) -> Question:
    choices = downtime_options(turn, gang, bonus=False)
    for choice in choices:
        choice.barred = ""  # an option that is barred today may be allowed next cycle
        choice.do = partial(set_order, turn, gang, "downtime", choice.key, f"Downtime action: {choice.label}.")
    return Question(
        "Standing Downtime action",
        ["I still ask when you cannot take it, or when your Heat would bring a raid."],
        [Option("ask", ASK_ME, partial(set_order, turn, gang, "downtime", "", f"Downtime action: {ASK_ME}."))],
        PickOne("Downtime action", choices),
    )
