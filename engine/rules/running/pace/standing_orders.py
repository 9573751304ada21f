"""The menu in which a player answers a question once and for all."""

from functools import partial

from msgspec.structs import replace

from engine.model.actions import Declaration
from engine.model.gang import Gang
from engine.model.questions import Option, PickOne, Question
from engine.model.story import Kind, Line, Lines
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.absence import absence_option
from engine.rules.running.pace.reminders import reminder_option
from engine.rules.underhive.actions.declaration import action_options, in_words
from engine.rules.underhive.downtime.choice import downtime_name, downtime_options

_ASK = "Ask me"
# The field, its heading, and what the order does.
_SWITCHES = (
    ("doc", "The Doc", "Treat everyone, and ask only if someone would die"),
    ("rerolls", "Re-rolls", "Keep the first roll, unless it loses a fighter"),
    ("skip_trading", "Trading Post", "Skip it"),
)


def standing_orders(turn: Turn, gang: Gang) -> Question:
    lines: Lines = [
        "I follow these from now on, also for a question that is open. If one cannot be followed, I ask you.",
        *_in_force(turn, gang),
    ]
    options = [
        Option("declare", "Declaration", more=partial(_declarations, turn, gang)),
        Option("downtime", "Downtime action", more=partial(_downtime, turn, gang)),
        *(Option(switch[0], switch[1], more=partial(_switch, turn, gang, *switch)) for switch in _SWITCHES),
        reminder_option(turn, gang.id),
        absence_option(turn, gang),
    ]
    return Question("Standing orders", lines, options)


def _in_force(turn: Turn, gang: Gang) -> Lines:
    if not turn.sees_secrets_of(gang):
        return ["Only its own player can see its orders. One that you give replaces theirs."]
    orders, standing = gang.orders, gang.secrets.standing
    return [
        Line(in_words(turn, standing) if standing else _ASK, lead="Declaration:"),
        Line(downtime_name(turn, orders.downtime) if orders.downtime else _ASK, lead="Downtime action:"),
        *(Line(does if getattr(orders, field) else _ASK, lead=f"{name}:") for field, name, does in _SWITCHES),
    ]


def _declarations(turn: Turn, gang: Gang) -> Question:
    def order(declaration: Declaration | None) -> None:
        gang.secrets.standing = declaration

    lines: Lines = [
        "I declare this for you in secret as each cycle begins. Until the reveal, /declare changes it for that cycle.",
        "If you have yet to declare this cycle, it is declared at once.",
    ]
    options = [*action_options(turn, gang, order), Option("ask", _ASK, partial(order, None))]
    return Question("Standing declaration", lines, options)


def _set(turn: Turn, gang: Gang, field: str, value: str | bool, said: str) -> None:
    turn.topic, gang.orders = Kind.GANG, replace(gang.orders, **{field: value})
    turn.tell(gang, said, lead="Standing order.", secret=True)


def _downtime(turn: Turn, gang: Gang) -> Question:
    choices = downtime_options(turn, gang, bonus=False)
    for choice in choices:
        choice.barred = ""  # an option that is barred today may be allowed next cycle
        choice.do = partial(_set, turn, gang, "downtime", choice.key, f"Downtime action: {choice.label}.")
    return Question(
        "Standing Downtime action",
        ["I still ask when you cannot take it, or when your Heat would bring a raid."],
        [Option("ask", _ASK, partial(_set, turn, gang, "downtime", "", f"Downtime action: {_ASK}."))],
        PickOne("Downtime action", choices),
    )


def _switch(turn: Turn, gang: Gang, field: str, name: str, does: str) -> Question:
    options = [
        Option(key, label, partial(_set, turn, gang, field, value, f"{name}: {label}."))
        for key, label, value in (("on", does, True), ("ask", _ASK, False))
    ]
    return Question(name, options=options)
