"""Appeal, and Present Offering."""

from functools import partial

from engine.model.downtime import DowntimeActions
from engine.model.effects import Subject
from engine.model.gang import Alignment, Gang
from engine.model.odds import percent, row_chances
from engine.model.questions import Default, Option, Question, Tone
from engine.model.story import Line, Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.tables.effects import apply_row
from engine.rules.necromunda.tables.rolling import lead_of, roll_row

GENERIC = "favours"
_OUTLAW = "favours_outlaw"
_MOST_PITY = 3


def favour_tables(scene: Scene, gang: Gang) -> list[str]:
    """The gang's own table, if it has one, and the generic."""
    own = type_of(scene, gang).favours
    if gang.alignment is Alignment.OUTLAW and own not in scene.tables.of(DowntimeActions).lawless_favours:
        own = _OUTLAW
    return [own, GENERIC] if own else [GENERIC]


def _modifier(scene: Scene, gang: Gang) -> int:
    ratings = scene.game.ratings
    own = ratings.get(gang.id, gang.rating)
    return min(_MOST_PITY, sum(ratings.get(rival.id, rival.rating) > own for rival in scene.playing()))


def _counts_as(offering: bool, total: int) -> int:
    return 6 if offering and total < 5 else total


def appeal(turn: Turn, gang: Gang, bonus: bool) -> None:
    if len(favour_tables(turn, gang)) > 1:
        turn.then_for(gang, ChoosePatron(bonus))
    else:
        _roll_favour(turn, gang, GENERIC, bonus)


def _roll_favour(turn: Turn, gang: Gang, table: str, offering: bool) -> None:
    roll, _ = roll_row(turn, gang, table, _modifier(turn, gang))
    total = _counts_as(offering, roll.total)
    if total != roll.total:
        turn.tell(gang, f"The offering turns {roll.total} into {total}.", roll)
    row = turn.tables[table].row(total)
    turn.headline(gang, f"Appealed for a Favour ({row.name}).")
    apply_row(turn, gang, row, roll if total == roll.total else None, Subject("The Appeal is answered"))


class ChoosePatron(Decision, frozen=True):
    offering: bool

    def ask(self, turn: Turn, gang: Gang) -> Question:
        modifier = _modifier(turn, gang)
        lines: Lines = [f"You roll at +{modifier}, for the gangs whose rating is above yours." if modifier else ""]
        options = []
        for key in favour_tables(turn, gang):
            table = turn.tables[key]
            chances = row_chances(table, modifier, partial(_counts_as, self.offering))
            lines.append(Line("", lead=table.name))
            possible = (row for row in table.rows if chances[row.name])
            lines += (f"{percent(chances[row.name])} {lead_of(row)} {row.text}" for row in possible)
            options.append(Option(key, table.name, partial(_roll_favour, turn, gang, key, self.offering)))
        options[0].tone = Tone.MAIN
        return Question(
            "Which Favours do you roll on?", lines, options, default=Default.taking(options[0], "Its Appeal")
        )
