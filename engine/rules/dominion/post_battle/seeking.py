"""The Seek roll: 2D6, +2 if the Leader trades and +1 for each Champion who does."""

from functools import partial

from engine.model.fighter import Rank
from engine.model.gang import Gang
from engine.model.questions import Option, Question, Tone
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.post_battle.actions import able_to_act
from engine.rules.necromunda.trade.seeking import roll_seek, seek_bonuses


def _traders(gang: Gang) -> dict[str, int]:
    """Every action that is left is spent on Trade. Champions run the other errands, since the Leader is worth more."""
    actions = gang.visit.actions or 0
    led = bool(actions) and (not gang.fighters or any(each.rank is Rank.LEADER for each in able_to_act(gang)))
    bonuses = {"the Leader": 2 if led else 0, "Champions": actions - led}
    return {who: bonus for who, bonus in bonuses.items() if bonus}


def seek_option(turn: Turn, gang: Gang) -> Option:

    def ask() -> Question:
        bonuses = "".join(f" + {bonus} ({why})" for why, bonus in (_traders(gang) | seek_bonuses(turn, gang)).items())
        lines = [f"One roll after each battle: 2D6{bonuses}. The total is the highest rarity that you can buy."]
        seek = partial(roll_seek, turn, gang, "2D6", sum(_traders(gang).values()))
        return Question("Seek Rare and Illegal goods", [*lines], [Option("roll", "Roll", seek, tone=Tone.MAIN)])

    barred = ""
    if gang.visit.seek_total is not None:
        barred = "You have made this visit's Seek roll."
    elif gang.visit.actions is None:
        barred = "Seeking is a post-battle action, so there is none in Downtime."
    elif not gang.visit.actions:
        barred = "Seeking takes the post-battle action of a fit Leader or Champion, and you have none left."
    return Option("seek", "Seek", more=ask, barred=barred)
