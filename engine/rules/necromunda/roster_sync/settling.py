"""Putting a change to one fighter through the books, as an import would."""

from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.refusal import Refusal
from engine.model.story import Change, Kind
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.beasts import reunite
from engine.rules.necromunda.gangs.books import cannot_afford
from engine.rules.necromunda.roster_sync.merging import Merge, is_founding
from engine.rules.necromunda.roster_sync.paying import (
    account_by_hand,
    offer_charge,
    settle_founding,
    use_recorded_spending,
)
from engine.rules.necromunda.roster_sync.planning import RATING


def settle(turn: Turn, gang: Gang, merge: Merge, rating: int) -> None:
    account = list(merge.remarks)
    if is_founding(turn, gang):
        owed = use_recorded_spending(gang, merge.rise, account)
        if reason := cannot_afford(gang, owed):
            raise Refusal(reason)
        settle_founding(turn, gang, -owed, "Fighters and gear")
    else:
        account_by_hand(turn, gang, merge, account)
        offer_charge(turn, gang)
        gang.sync.costed = True
    reunite(gang)
    for explanation in account:
        turn.tell(gang, explanation)
    if gang.rating != rating:
        turn.tell(gang, "", change=Change(RATING, rating, gang.rating))


def take_off_roster(turn: Turn, gang: Gang, fighter: Fighter) -> None:
    """Remove a fighter as if they had never been on the roster."""
    rating = gang.rating
    del gang.fighters[fighter.id]
    turn.show("")
    with turn.story(Kind.GANG, f"{gang.name} updates its roster"):
        turn.tell(gang, "is taken off the roster.", lead=fighter.name)
        settle(turn, gang, Merge(rise=-fighter.cost), rating)
