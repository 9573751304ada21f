"""Entering dice that were rolled on a real table, to stand in for the bot's next ones."""

import re
from functools import partial

from engine.model.dice import D66, TableDice, parse
from engine.model.gang import Gang
from engine.model.limits import MAX_DICE, MAX_NOTE, read_number
from engine.model.names import listed
from engine.model.questions import Field, Option, PickOne, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Lines
from engine.model.tables import shipped_tables
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.ruleset import ruleset_of, tables_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn

_MOST_WAITING = 50


class DiceOverride(Menu, frozen=True):
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        game = turn.game

        def clear() -> None:
            game.table_dice = []
            turn.tell(None, "Dice that were entered and not yet used are thrown out.")

        lines: Lines = ["I use them in place of my own, the next time that roll comes up."]
        lines += (f"Waiting: {_in_words(turn, entered)}" for entered in game.table_dice)
        options = [Option("any", "Whoever rolls next", more=partial(_rolls, turn, None))]
        if game.table_dice:
            options.append(
                override_option(turn, "clear", "Throw out those waiting", "Real dice", clear, tone=Tone.DANGER)
            )
        gangs = [Option(str(gang.id), gang.name, more=partial(_rolls, turn, gang)) for gang in game.gangs.values()]
        return Question("Whose dice?", lines, options, PickOne("gang", gangs))


def _in_words(turn: Turn, entered: TableDice) -> str:
    gang, purpose = turn.game.gangs.get(entered.gang), entered.purpose
    roll = turn.tables[purpose].name if purpose in shipped_tables() else purpose or f"D{entered.sides}"
    return f"{listed(map(str, entered.faces))} for the next {roll} roll{f' of {gang.name}' if gang else ''}."


def _rolls(turn: Turn, gang: Gang | None) -> Question:
    def enter(purpose: str, die: str, text: str) -> None:
        sides = next((term.sides for term in parse(die) if term.sides), 0)
        if not sides:
            raise Refusal("Name a die, such as D6 or D20.")
        # 41 on a D66 is a 4 and then a 1.
        typed, sides = (re.findall(r"\d", text), 6) if sides == D66 else (re.findall(r"[^\s,;+]+", text), sides)
        if not 0 < len(typed) <= MAX_DICE or len(turn.game.table_dice) >= _MOST_WAITING:
            raise Refusal(f"Enter 1 to {MAX_DICE} dice at a time, with at most {_MOST_WAITING} entries waiting.")
        faces = [read_number(face, f"Each face of a D{sides}", 1, sides) for face in typed]
        turn.game.table_dice.append(TableDice(gang.id if gang else 0, purpose, sides, faces))
        turn.tell(gang, f"Rolled on a real table: {_in_words(turn, turn.game.table_dice[-1])}")

    faces = Field("The face of each die, in order", "1 1", longest=MAX_NOTE)

    def option(purpose: str, label: str, die: str) -> Option:
        return override_option(turn, purpose, label, "Real dice", partial(enter, purpose, die), faces, detail=die)

    tables = sorted(((id, turn.tables[id]) for id in tables_of(turn.game)), key=lambda pair: pair[1].name)
    other = override_option(
        turn, "other", "Any other roll", "Real dice", partial(enter, ""), Field("The die", "D6"), faces
    )
    own = [option(purpose, purpose.capitalize(), die) for purpose, die in ruleset_of(turn.game).rolls.items()]
    choices = [option(id, table.name, table.die) for id, table in tables]
    return Question("For which roll?", options=[*own, other], entry=PickOne("table", choices))
