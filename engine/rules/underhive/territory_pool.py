"""Which territories come into play: four special ones and some minor ones for each gang."""

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.story import Kind
from engine.model.territory import Territory, TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.territories import add_hq, add_territory, draw_for_houses, fresh_deck, give_territory

SPECIALS_EACH = 4
_FEWEST_UNDRAWN = 5


def draw_pool(turn: Turn, gangs: list[Gang]) -> list[Territory]:
    game, cards = turn.game, turn.tables.of(TerritoryCards)
    wanted = SPECIALS_EACH * len(gangs)
    while len(game.deck) - wanted < _FEWEST_UNDRAWN:
        game.deck += fresh_deck(turn)
    drawn = draw_for_houses(turn, gangs, wanted)
    minors = game.settings.minor_territories * len(gangs)
    for start in range(0, minors, len(cards.minor)):
        drawn += turn.draw(None, list(cards.minor), minors - start, "minor territory")
    return [add_territory(turn, card) for card in drawn]


def settle_newcomer(turn: Turn, gang: Gang) -> None:
    """A gang that missed the draft gets an HQ and a draw of its own."""
    with turn.story(Kind.DRAFT, f"{gang.name} moves into the sector"):
        add_hq(turn, gang)
        for territory in draw_pool(turn, [gang]):
            give_territory(turn, territory, gang)


def share_left_by(turn: Turn, gang: Gang) -> list[Territory]:
    """What a gang that leaves the draft had yet to pick, so that the last round still has one pick for each gang."""
    game, held = turn.game, held_by(turn, gang)
    if game.phase is not Phase.DRAFT or not held:
        return []
    share = SPECIALS_EACH + game.settings.minor_territories
    picked = sum(territory.kind is not TerritoryKind.HQ for territory in held)
    free = [territory for territory in game.territories.values() if not territory.holder]
    return turn.draw(None, free, share - picked, "territory")
