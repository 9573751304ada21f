"""Naming the recruits who joined as "New Ganger" or "New Juve"."""

import re

from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import unused_name
from engine.model.questions import Field, Form, Question
from engine.model.refusal import Stale
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import free_name
from engine.rules.necromunda.roster_sync.baselines import rename

_EXAMPLES = ("Rook", "Nail", "Mags", "Tick", "Bram")  # one for each field that a form can hold
_UNNAMED = re.compile(r"New (Ganger|Juve)( \d+)?")


def unnamed_recruits(gang: Gang) -> list[Fighter]:
    """The newest first, and no more than a form holds."""
    unnamed = [fighter for fighter in reversed(gang.fighters.values()) if _UNNAMED.fullmatch(fighter.name)]
    return unnamed[: len(_EXAMPLES)]


def _name(turn: Turn, gang: Gang, recruit: Fighter, name: str) -> None:
    before = recruit.name
    rename(gang, recruit, free_name(gang, name, recruit))
    mention = re.compile(rf"\b{before}\b(?! \d)")  # so that the digest has them by name
    gang.headlines = [mention.sub(lambda _: recruit.name, headline) for headline in gang.headlines]
    turn.tell(gang, f"is now called {recruit.name}.", lead=before)


def naming_question(turn: Turn, gang: Gang) -> Question:
    recruits, taken = unnamed_recruits(gang), [fighter.name for fighter in gang.fighters.values()]

    def name_them(names: list[str]) -> None:
        for recruit, name in zip(recruits, names, strict=True):
            if name:
                _name(turn, gang, recruit, name)

    fields = [
        Field(f"A name for {recruit.name}", unused_name(example, taken), required=False)
        for recruit, example in zip(recruits, _EXAMPLES, strict=False)
    ]
    lines = "If you keep a roster app, use the same names there."
    return Question("Name your recruits", [lines], entry=Form("Name them", fields, name_them))


class NameRecruits(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        if not unnamed_recruits(gang):
            raise Stale("Everyone has a name. To change one, use /fighter edit.")
        return naming_question(turn, gang).followed_by(lambda: turn.show(""))
