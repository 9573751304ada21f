"""The rolls for one territory's boon. Nothing here changes the books: a roll may yet be made again."""

from collections.abc import Iterator

from engine.model.bends import Bend
from engine.model.dice import Roll, parse
from engine.model.fighter import Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_DICE
from engine.model.strict import Strict
from engine.model.territory import Territory
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import boon_for, held_by, type_of
from engine.rules.necromunda.gangs.influences import bend_total, bender
from engine.rules.necromunda.gangs.useful_lies import with_a_six
from engine.rules.necromunda.post_battle.captives import captives_of

SUITS = ("Hearts", "Diamonds", "Clubs", "Spades")  # the red pair, then the black
_CARDS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")  # worth 2 to 14
_JOKERS = 2


class Taking(Strict, frozen=True, omit_defaults=True):
    territory: int
    roll: Roll
    result: str
    dice: str = ""  # empty for a card, which cannot be re-rolled
    for_recruit: bool = False
    credits: int = 0
    recruit: Rank | None = None
    mishap: bool = False
    joker: bool = False


def roll_boon(turn: Turn, gang: Gang, territory: Territory, call: int) -> Iterator[Taking]:
    """`call` is the suit that the player named, or how many dice they dig with."""
    boon = boon_for(turn, territory, gang)
    if boon.earning == "cards":
        yield _draw_playing_card(turn, gang, territory, call)
    elif dice := income_dice(turn, gang, territory, call):
        yield roll_income(turn, gang, territory, dice)
    elif boon.yields:
        yield Taking(territory.id, Roll(0), "")
    if boon.recruits:
        yield roll_recruit(turn, gang, territory)


def _repeated(dice: str, times: int) -> str:
    _, number, sides, factor = parse(dice)[0]
    return f"{min(number * times, MAX_DICE)}D{sides}x{factor}" if times else ""


def income_dice(scene: Scene, gang: Gang, territory: Territory, digs: int) -> str:
    """Empty when there is nothing to roll."""
    boon = boon_for(scene, territory, gang)
    held = {other.card for other in held_by(scene, gang)}
    dice = next((better for card, better in boon.income_with.items() if card in held), boon.income)
    match boon.earning:
        case "ruins":
            guided = bend_total(scene, gang, Bend.RUINS_GUIDE)
            return f"{dice}+{guided}" if guided else dice
        case "dig":
            return _repeated(dice, digs)
        case "corpses":
            return _repeated(dice, gang.corpses)
        case "mine":
            return _repeated(dice, 1 + sum(one.captivity.mine == territory.id for one in captives_of(scene, gang)))
    return dice


def roll_income(turn: Turn, gang: Gang, territory: Territory, dice: str) -> Taking:
    return _income(turn, gang, territory, dice, turn.roll(gang, dice, "income"))


def _income(scene: Scene, gang: Gang, territory: Territory, dice: str, roll: Roll) -> Taking:
    boon = boon_for(scene, territory, gang)
    mishap = bool(boon.on_double) and len(set(roll.faces)) < len(roll.faces)
    credits = 0 if mishap and boon.earning == "dig" else roll.total
    result = f"{credits} credits{', and a double: a fighter comes to harm' if mishap else ''}"
    return Taking(territory.id, roll, result, dice, credits=credits, mishap=mishap)


def roll_recruit(turn: Turn, gang: Gang, territory: Territory) -> Taking:
    """With a second roll, the better result is kept."""
    source = bender(turn, gang, Bend.SECOND_RECRUIT_ROLL)
    tries = [_recruit(turn, gang, territory, turn.roll(gang, "2D6", "recruits")) for _ in range(2 if source else 1)]
    best, *others = sorted(tries, key=lambda taking: (Rank.GANGER, Rank.JUVE, None).index(taking.recruit))
    for other in others:
        turn.tell(gang, f"{territory.name}: {other.result}, passed over for a second roll.", other.roll)
    return best


def with_a_lie(scene: Scene, gang: Gang, taking: Taking) -> Taking | None:
    """The same with its lowest die counted as a 6, if that is any better."""
    territory = scene.game.territories[taking.territory]
    if not (roll := with_a_six(taking.dice, taking.roll)):
        return None
    if taking.for_recruit:
        better = _recruit(scene, gang, territory, roll)
        return better if better.recruit != taking.recruit else None
    better = _income(scene, gang, territory, taking.dice, roll)
    return better if better.credits > taking.credits else None


def _recruit(scene: Scene, gang: Gang, territory: Territory, roll: Roll) -> Taking:
    sixes = roll.faces.count(6)
    if type_of(scene, gang).juve_cost:
        rank = (None, Rank.JUVE, Rank.GANGER)[sixes]
    else:
        rank = Rank.GANGER if sixes or roll.faces == (1, 1) else None
    result = f"a free {rank.label}" if rank else "no recruit"
    return Taking(territory.id, roll, result, "2D6", for_recruit=True, recruit=rank)


def _draw_playing_card(turn: Turn, gang: Gang, territory: Territory, called: int) -> Taking:
    """`called` is a position in SUITS."""
    [position] = turn.draw(gang, range(len(SUITS) * len(_CARDS) + _JOKERS), 1, "playing card")
    suit, card = divmod(position, len(_CARDS))
    if suit == len(SUITS):
        return Taking(territory.id, Roll(0), "a joker! This cycle's income goes to a rival", joker=True)
    credits = (card + 2) * (10 if suit == called else 5 if suit // 2 == called // 2 else 0)
    result = f"called {SUITS[called]}, drew the {_CARDS[card]} of {SUITS[suit]}: {credits} credits"
    return Taking(territory.id, Roll(credits), result, credits=credits)
