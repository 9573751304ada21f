"""Each gang's Settlement, and the face-up pool of three territories a player."""

from engine.model.gang import Gang
from engine.model.story import Kind
from engine.rules.dominion.phases import CampaignPhase, phase_now
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.territories import add_hq, add_territory, draw_for_houses, fresh_deck

TERRITORIES_EACH = 3


def _add_to_pool(turn: Turn, gangs: list[Gang]) -> None:
    wanted = TERRITORIES_EACH * len(gangs)
    while len(turn.game.deck) < wanted:
        turn.game.deck += fresh_deck(turn)
    drawn = [add_territory(turn, card) for card in draw_for_houses(turn, gangs, wanted)]
    turn.tell(None, ", ".join(territory.name for territory in drawn), lead="Unclaimed:")


def lay_the_table(turn: Turn) -> None:
    with turn.story(Kind.CAMPAIGN, "The territories are drawn"):
        turn.tell(None, "Each gang holds a Settlement, which it can never stake or lose.")
        for gang in turn.playing():
            add_hq(turn, gang)
        _add_to_pool(turn, turn.playing())


def settle_newcomer(turn: Turn, gang: Gang) -> None:
    """A late joiner gets its Settlement. While there is still time to claim them, it brings three territories."""
    with turn.story(Kind.CAMPAIGN, f"{gang.name} moves into the sector"):
        add_hq(turn, gang)
        turn.tell(gang, "holds a Settlement, which it can never stake or lose.", lead=gang.name)
        if phase_now(turn) is CampaignPhase.OCCUPATION:
            _add_to_pool(turn, [gang])
