"""Drawing territories, and moving them between gangs."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from engine.model.gang import Gang
from engine.model.names import unused_name, with_suffix
from engine.model.questions import Option
from engine.model.story import Change
from engine.model.territory import Territory, TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import REPUTATION
from engine.rules.necromunda.gangs.holdings import boon_for, held_reputation, reputation_of, type_of


def territory_choices(
    scene: Scene, gang: Gang, territories: Iterable[Territory], pick: Callable[[Territory], object]
) -> list[Option]:
    """Each with the boon that it gives this gang."""
    return [
        Option(str(each.id), each.name, partial(pick, each), detail=boon_for(scene, each, gang).text)
        for each in territories
    ]


def fresh_deck(scene: Scene) -> list[str]:
    cards = scene.tables.of(TerritoryCards)
    return [key for key in cards.special if key != cards.hq]


def draw_card(turn: Turn, gang: Gang | None, among: list[str] | None = None) -> str:
    """Draw blind from the undrawn deck, or from some of its cards. An empty deck is replaced."""
    game = turn.game
    game.deck = game.deck or fresh_deck(turn)
    [card] = turn.draw(gang, among or game.deck, 1, "territory")
    game.deck.remove(card)
    return card


def draw_for_houses(turn: Turn, gangs: list[Gang], wanted: int) -> list[str]:
    """Each House in play is sure of one card that is Enhanced for it. At the start, featured cards come next."""
    cards, drawn = turn.tables.of(TerritoryCards), []
    for house in sorted({type_of(turn, gang).house for gang in gangs} - {""}):
        if favoured := [card for card in turn.game.deck if cards.card(card).house == house]:
            drawn.append(draw_card(turn, None, favoured))
    while not turn.game.cycle and len(drawn) < wanted:
        if not (featured := [card for card in turn.game.deck if cards.card(card).featured and card not in drawn]):
            break
        drawn.append(draw_card(turn, None, featured))
    return drawn + [draw_card(turn, None) for _ in range(wanted - len(drawn))]


def _name_for(scene: Scene, card: str, name: str = "") -> tuple[str, TerritoryKind]:
    cards = scene.tables.of(TerritoryCards)
    kind = TerritoryKind.MINOR if card in cards.minor else TerritoryKind.SPECIAL
    name = unused_name(name or cards.card(card).name, (other.name for other in scene.game.territories.values()))
    return name, kind


def add_territory(turn: Turn, card: str, name: str = "") -> Territory:
    """Put a territory in play, with no holder yet. A repeated name is numbered."""
    game = turn.game
    name, kind = _name_for(turn, card, name)
    game.territories_made += 1
    territory = game.territories[game.territories_made] = Territory(game.territories_made, name, card, kind)
    return territory


def add_hq(turn: Turn, gang: Gang) -> None:
    called = ruleset_of(turn.game).home
    hq = add_territory(turn, turn.tables.of(TerritoryCards).hq, with_suffix(gang.name, called))
    hq.kind, hq.holder = TerritoryKind.HQ, gang.id


def _return_to_deck(turn: Turn, territory: Territory) -> None:
    if territory.kind is TerritoryKind.SPECIAL and territory.card != turn.tables.of(TerritoryCards).hq:
        turn.game.deck.append(territory.card)


def swap_card(turn: Turn, territory: Territory, card: str) -> None:
    """Replace a territory's card. If the old one was special, it goes back in the deck."""
    with reputation_follows(turn, turn.game.gangs[territory.holder], "A change of territory"):
        _return_to_deck(turn, territory)
        territory.name = ""
        territory.name, territory.kind = _name_for(turn, card)
        territory.card = card


def remove_territory(turn: Turn, territory: Territory) -> None:
    """A special card goes back in the deck. Captives who worked there stay with their captor."""
    game = turn.game
    if holder := game.gangs.get(territory.holder):
        take_from(turn, territory, holder)
    del game.territories[territory.id]
    game.map.places.pop(territory.id, None)
    _return_to_deck(turn, territory)


def is_staked(scene: Scene, territory: Territory) -> bool:
    return any(battle.territory == territory.id and not battle.over for battle in scene.game.battles.values())


@contextmanager
def reputation_follows(turn: Turn, gang: Gang, why: str) -> Iterator[None]:
    """Around a change to what a gang holds: report the reputation that moves with it, and keep the floor of 1."""
    before = reputation_of(turn, gang)
    yield
    after = reputation_of(turn, gang)
    gang.earned_reputation = after - held_reputation(turn, gang)
    if after != before:
        turn.tell(gang, why, change=Change(REPUTATION, before, after))


def take_from(turn: Turn, territory: Territory, loser: Gang) -> None:
    with reputation_follows(turn, loser, f"Without {territory.name}"):
        territory.holder = 0
        turn.tell(loser, f"loses {territory.name}.", lead=loser.name)


def give_territory(turn: Turn, territory: Territory, gang: Gang) -> None:
    if loser := turn.game.gangs.get(territory.holder):
        take_from(turn, territory, loser)
        _hand_over_mine_workers(turn, territory, gang)
    with reputation_follows(turn, gang, f"Holding {territory.name}"):
        territory.holder = gang.id
        turn.tell(gang, f"takes {territory.name}.", lead=gang.name)


def _hand_over_mine_workers(turn: Turn, territory: Territory, holder: Gang) -> None:
    """Captives put to work stay with the mine, unless its new holder is their own gang."""
    for owner in turn.game.gangs.values():
        for fighter in owner.fighters.values():
            if fighter.captivity and fighter.captivity.mine == territory.id:
                if owner is holder:
                    fighter.captivity = None
                    turn.tell(owner, f"is freed from {territory.name}.", lead=fighter.name, headline=True)
                else:
                    fighter.captivity.captor = holder.id
