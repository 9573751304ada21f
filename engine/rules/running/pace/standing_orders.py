"""The menu in which a player answers a question once and for all."""

from functools import partial

from msgspec.structs import replace

from engine.model.gang import Gang
from engine.model.questions import Option, Question
from engine.model.story import Kind, Line, Lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.running.pace.absence import absence_option
from engine.rules.running.pace.reminders import reminder_option

ASK_ME = "Ask me"
# The field, its heading, and what the order does.
_SWITCHES = (
    ("doc", "The Doc", "Treat everyone, and ask only if someone would die"),
    ("rerolls", "Re-rolls", "Keep the first roll, unless it loses a fighter"),
    ("skip_trading", "Trading Post", "Skip it"),
)


def standing_orders(turn: Turn, gang: Gang) -> Question:
    own = ruleset_of(turn.game).standing_orders(turn, gang)
    lines: Lines = [
        "I follow these from now on, also for a question that is open. If one cannot be followed, I ask you.",
        *_in_force(turn, gang, own.lines),
    ]
    options = [
        *own.options,
        *(Option(switch[0], switch[1], more=partial(_switch, turn, gang, *switch)) for switch in _SWITCHES),
        reminder_option(turn, gang.id),
        absence_option(turn, gang),
    ]
    return Question("Standing orders", lines, options)


def _in_force(turn: Turn, gang: Gang, own: Lines) -> Lines:
    if not turn.sees_secrets_of(gang):
        return ["Only its own player can see its orders. One that you give replaces theirs."]
    return [
        *own,
        *(Line(does if getattr(gang.orders, field) else ASK_ME, lead=f"{name}:") for field, name, does in _SWITCHES),
    ]


def set_order(turn: Turn, gang: Gang, field: str, value: str | bool, said: str) -> None:
    turn.topic, gang.orders = Kind.GANG, replace(gang.orders, **{field: value})
    turn.tell(gang, said, lead="Standing order.", secret=True)


def _switch(turn: Turn, gang: Gang, field: str, name: str, does: str) -> Question:
    options = [
        Option(key, label, partial(set_order, turn, gang, field, value, f"{name}: {label}."))
        for key, label, value in (("on", does, True), ("ask", ASK_ME, False))
    ]
    return Question(name, options=options)


class StandingOrdersMenu(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        return standing_orders(turn, turn.acting_gang())
