"""Setting or re-rolling this cycle's Random Event and initiative order."""

from functools import partial
from typing import ClassVar

from engine.model.battle import Stage
from engine.model.game import Phase
from engine.model.limits import MAX_GANGS, MAX_NAME
from engine.model.names import find, listed
from engine.model.questions import Field, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.tables import Row
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.preparation import prepare
from engine.rules.necromunda.tables.rolling import roll_row
from engine.rules.underhive.actions.reveal import resumed
from engine.rules.underhive.events import begin_event
from engine.rules.underhive.initiative import roll_initiative


def _require_a_cycle(turn: Turn) -> None:
    if not turn.game.cycle:
        raise Refusal("The first cycle has not begun.")


class EventOverride(Menu, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        _require_a_cycle(turn)
        what, rows = "The Random Event changes", {row.name: row for row in turn.tables["events"].rows if row.name}
        choices = [
            override_option(turn, name, name, what, partial(replace_event, turn, row), detail=row.text)
            for name, row in rows.items()
        ]
        return Question(
            f"This cycle's event: {turn.game.event or 'none'}",
            ["A change applies from now on. What the old event has already done to the books stays."],
            [
                override_option(
                    turn, "reroll", "Roll a new one", what, partial(replace_event, turn, None, rolled=True)
                ),
                override_option(turn, "none", "No event", what, partial(replace_event, turn, None)),
            ],
            PickOne("event", choices),
        )


def replace_event(turn: Turn, row: Row | None, *, rolled: bool = False) -> None:
    if turn.game.event:
        turn.tell(None, "is over.", lead=turn.game.event)
    turn.game.event = ""
    for gang in turn.game.gangs.values():
        for fighter in gang.fighters.values():
            fighter.diseased = False
    if rolled:
        roll, row = roll_row(turn, None, "events")
        begin_event(turn, row, roll)
    elif row:
        begin_event(turn, row)
    if any(battle.stage is Stage.OPEN for battle in turn.game.battles.values()):
        with turn.in_lane("new event"):
            turn.then(BriefBattlesAgain())


class BriefBattlesAgain(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        for battle in turn.game.battles.values():
            if battle.stage is Stage.OPEN:
                prepare(turn, battle)
                announce_battle(turn, battle)


class InitiativeOverride(Menu, frozen=True):
    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        _require_a_cycle(turn)
        game = turn.game
        gangs = [game.gangs[id] for id in game.order if id in game.gangs]

        def reroll() -> None:
            roll_initiative(turn)
            _reorder_actions(turn)

        def arrange(text: str) -> None:
            names = filter(str.strip, text.splitlines() if "\n" in text else text.split(","))
            first = [find(name, gangs, lambda gang: gang.name, "gang in this cycle").id for name in names]
            game.order = list(dict.fromkeys([*first, *(gang.id for gang in gangs)]))
            turn.tell(None, f"The order is now {listed(game.gangs[id].name for id in game.order)}.")
            _reorder_actions(turn)

        now, what = "\n".join(gang.name for gang in gangs), "The initiative order changes"
        typed = Field("Gangs, first to last; the rest follow", now, now, longest=MAX_GANGS * (MAX_NAME + 2))
        return Question(
            "Initiative order",
            [
                listed(gang.name for gang in gangs),
                "Actions already begun stay as they are." if game.phase is Phase.ACTIONS else "",
            ],
            [
                override_option(turn, "reroll", "Roll it again", what, reroll),
                override_option(turn, "set", "Set it", what, arrange, typed),
            ],
        )


def _reorder_actions(turn: Turn) -> None:
    game = turn.game
    place = {gang: number for number, gang in enumerate(game.order)}
    game.actions.sort(
        key=lambda action: -1 if action.opened or resumed(turn, action) else place.get(action.gang, len(place))
    )
