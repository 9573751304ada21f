"""What a correction would do, without a look at any die that it has yet to roll."""

from typing import NamedTuple

from msgspec.structs import replace

from engine.model.dice import KeyedDice, Label
from engine.model.game import Game
from engine.model.memory import Memory
from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.rules.running.corrections.correcting import correct
from engine.rules.running.corrections.replay import Rehearsal

_LOWEST, _HIGHEST, _TRIALS = 0, 1, 4
_DICE_FIXED = 2  # of each purpose; later ones vary, or a roll that is made until it fits would never end


class Foresight(NamedTuple):
    books: list[Line]
    followed: dict[str, str]  # from the old result, by key
    rolls_dice: bool = False  # whatever hangs on them is left out of the above


class _StandInDice:
    """Dice for a preview, unrelated to the campaign's key.

    One trial rolls lowest, one highest, and the rest at random.
    """

    def __init__(self, trial: int) -> None:
        self._trial, self.rolled = trial, False

    def face(self, label: Label, sides: int) -> int:
        self.rolled = True
        if label.serial <= _DICE_FIXED and self._trial in (_LOWEST, _HIGHEST):
            return 1 if self._trial == _LOWEST else sides
        return KeyedDice(bytes([self._trial])).face(label, sides)


def foresee(scene: Scene, battle: int) -> Foresight:
    """Only what every trial agrees on."""
    game = _bearing_on(scene.game, battle)
    first = _trial(scene, game, battle, 0)
    others = [_trial(scene, game, battle, number) for number in range(1, _TRIALS)] if first.rolls_dice else []
    books = [line for line in first.books if all(line in other.books for other in others)]
    followed = (each for each in first.followed.items() if all(each in other.followed.items() for other in others))
    return Foresight(books, dict(followed), first.rolls_dice)


def _bearing_on(game: Game, battle: int) -> Game:
    """Without what no correction of this battle reads: other finished battles, and what other gangs remember."""
    correction = game.corrections[battle]
    gangs = {
        id: gang if id in correction.original.gangs else replace(gang, memory=Memory(), news=[])
        for id, gang in game.gangs.items()
    }
    battles = {id: each for id, each in game.battles.items() if not each.over}
    return replace(game, gangs=gangs, battles=battles, corrections={battle: correction})


def _trial(scene: Scene, game: Game, battle: int, number: int) -> Foresight:
    dice = _StandInDice(number)

    def tried(*, reversing: bool) -> tuple[list[Line], dict[str, str]]:
        trial = Rehearsal(scene, game, dice)
        return trial.outcome.lines, correct(trial, trial.game.corrections[battle], lambda _: reversing)[1]

    books, followed = tried(reversing=False)
    if followed:  # a title can turn on what else is reversed
        followed |= tried(reversing=True)[1]
    return Foresight(books, followed, dice.rolled)
