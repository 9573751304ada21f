"""What a table tells the players, or leaves on a gang as a note."""

from engine.model import effects as fx
from engine.model.effects import Subject
from engine.model.gang import Gang, Note
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.tables.rolling import roll_amount


def say_or_note(turn: Turn, gang: Gang, effect: fx.Say | fx.KeepNote, subject: Subject) -> None:
    roll = roll_amount(turn, gang, effect.amount, subject)
    fighter = gang.fighters.get(subject.fighter)
    text = effect.text.replace("{n}", str(roll.total)).replace("{fighter}", fighter.name if fighter else "a fighter")
    if isinstance(effect, fx.Say):
        turn.tell(gang, text, roll)
    elif effect.for_battle:
        books.add_note(
            turn, gang, Note(text, turn.game.cycle, 0, True, effect.for_battle, effect.risks_xp, subject.why), roll
        )
    else:
        books.keep_note(turn, gang, text, roll, for_a_cycle=effect.lasts == "cycle", at_table=effect.at_table)
