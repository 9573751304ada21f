"""The Seek roll for Rare and Illegal goods. A campaign says who may make it, and what else helps."""

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.deeds import Sought
from engine.model.gang import Gang
from engine.model.questions import Option, Question, confirm
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import abilities_held
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.gangs.influences import benders
from engine.rules.necromunda.gangs.useful_lies import (
    WRAP_UP_LIE,
    PayWhisperMerchant,
    can_lie_in_the_wrap_up,
    tell_a_lie,
    terms_of_a_lie,
)
from engine.rules.necromunda.trade.prices import Market

_REPUTATION_PER_POINT = 10


def seek_bonuses(scene: Scene, gang: Gang) -> dict[str, int]:
    """The Seek roll's bonuses, by source. Two from the same source do not stack."""
    abilities = scene.tables.of(Skills).seek_bonus
    bonuses = {"reputation": reputation_of(scene, gang) // _REPUTATION_PER_POINT}
    bonuses |= {source.name: source.bends[Bend.SEEK_BONUS] for source in benders(scene, gang, Bend.SEEK_BONUS)}
    bonuses |= {ability: abilities[ability] for ability in abilities_held(gang, abilities)}
    return {source: bonus for source, bonus in bonuses.items() if bonus}


def found_so_far(scene: Scene, gang: Gang) -> str:
    if gang.visit.seek_total is None:
        return "Seek first for Rare or Illegal goods."
    market = Market(scene, gang)
    rare, illegal = market.reach(illegal=False), market.reach(illegal=True)
    return (
        f"Your Seek roll finds Rare goods up to {rare}, and {f'Illegal up to {illegal}' if illegal else 'no Illegal'}."
    )


def roll_seek(turn: Turn, gang: Gang, dice: str, bonus: int = 0) -> None:
    """`bonus` is the campaign's own, on top of `seek_bonuses`."""
    roll = turn.roll(gang, dice, "seek", bonus + sum(seek_bonuses(turn, gang).values()))
    turn.tell(gang, "Seek roll", roll)
    ruleset_of(turn.game).answer_for(turn, gang, Sought(roll.total))
    gang.visit.seek_total, gang.visit.seek_lowest = roll.total, min(roll.faces)


def lie_options(turn: Turn, gang: Gang) -> list[Option]:
    rolled = gang.visit.seek_total
    if rolled is None or gang.visit.seek_lowest == 6 or not can_lie_in_the_wrap_up(gang):
        return []
    total = rolled + 6 - gang.visit.seek_lowest
    ruleset = ruleset_of(turn.game)

    def lie() -> None:
        gang.used.append(WRAP_UP_LIE)
        tell_a_lie(turn, gang, "the Seek roll")
        ruleset.answer_for(turn, gang, Sought(total))
        gang.visit.seek_total = total
        turn.then_for(gang, PayWhisperMerchant())

    def ask() -> Question:
        price = ruleset.price_of(turn, gang, Sought(total))
        return confirm(f"Raise the Seek roll from {rolled} to {total}?", [terms_of_a_lie(gang), price], lie)

    return [Option("lie", "Tell a useful lie", more=ask)]
