"""Taking up a game that has been put in place whole, by an undo or an import, or a gang that has changed hands."""

from collections.abc import Collection

from engine.model.battle import Battle
from engine.model.flow import OpenDecision
from engine.model.game import Phase
from engine.model.gang import Gang, Secrets
from engine.model.standing_orders import NO_ORDERS
from engine.model.tabletop.tracker import Deed
from engine.rules.kernel.privacy import is_private, parties
from engine.rules.kernel.steps import Decision, pending
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.card import REAL_TRAPS, TRAP_MARKERS, announce_battle
from engine.rules.underhive.actions.declaration import Declare
from engine.rules.underhive.setup.draft import ClaimTerritory, WishList


def reissue_decisions(turn: Turn, decisions: list[OpenDecision]) -> None:
    """Make these the open decisions, under new ids, so that no button drawn before can answer one."""
    turn.game.flow.decisions = {}
    for decision in decisions:
        id = turn.open_pending(decision.pending, decision.lane, decision.quiet)
        turn.game.flow.decisions[id].opened_by = decision.opened_by
    # The pick that waits behind this decision asks it again, and draws the draft's card as it does.
    turn.close(ClaimTerritory)


def _close_for(turn: Turn, gang: Gang, kind: type[Decision]) -> None:
    for decision in turn.open_decisions(kind):
        if decision.pending.gang == gang.id:
            del turn.game.flow.decisions[decision.id]


def reopen_declaration(turn: Turn, gang: Gang) -> None:
    gang.secrets.declaration = None
    _close_for(turn, gang, Declare)
    with turn.in_lane(gang_lane(gang.id)) as lane:
        if pending(Declare(), gang.id) not in lane.steps:
            turn.then_for(gang, Declare())


def reopen_wish_list(turn: Turn, gang: Gang) -> None:
    """With no list, the bot could pick for it only at random, so it makes its own picks again."""
    if turn.game.phase is Phase.DRAFT and gang in turn.playing():
        gang.secrets.wishes, gang.drafts_itself = [], False
        _close_for(turn, gang, WishList)
        turn.open(gang, WishList())


def reopen_wish_lists(turn: Turn) -> None:
    """For each gang that still makes its own picks."""
    for gang in turn.playing():
        if not gang.drafts_itself:
            reopen_wish_list(turn, gang)


def change_hands(turn: Turn, gang: Gang, old: int | None, new: int | None, arbitrators: Collection[int]) -> None:
    """Withdraw a gang's secrets when its player changes, so that taking a seat cannot reveal a rival's. Only the
    tactics deck is handed on, and never to or from an Arbitrator. A gang with no player shows nobody its secrets, but
    the Arbitrator answers its offers.
    """
    flow = turn.game.flow
    flow.decisions = {id: d for id, d in flow.decisions.items() if not (is_private(d) and gang.id in parties(d))}
    gang.news = [line for line in gang.news if not line.secret]
    if new is None and old not in arbitrators:
        turn.tell(gang, "has any open offers withdrawn.", lead=gang.name)
        return
    keeps_deck = old not in arbitrators and new not in arbitrators
    cleared = "hand of cards" if keeps_deck else "tactics deck"
    turn.tell(gang, f"loses any standing orders, wish list, open offers and {cleared}.", lead=gang.name)
    if gang.secrets.declaration:
        reopen_declaration(turn, gang)
        turn.tell(gang, "declares again.", lead=gang.name)
    unrevealed = [turn.game.battles[id] for id in gang.secrets.crews]
    gang.secrets = Secrets(tactics=gang.secrets.tactics if keeps_deck else [], traps=gang.secrets.traps)
    for battle in unrevealed:
        turn.tell(gang, f"has its crew for {battle.title} withdrawn.", lead=gang.name)
        announce_battle(turn, battle)
    gang.orders = NO_ORDERS
    reopen_wish_list(turn, gang)
    redraw_secrets(turn, gang)


def change_secret_dice(turn: Turn, gang: Gang) -> None:
    """The count is kept outside the game, so that no undo restores it."""
    turn.campaign.redraws[gang.id] = turn.campaign.redraws.get(gang.id, 0) + 1


def redraw_secrets(turn: Turn, gang: Gang) -> None:
    change_secret_dice(turn, gang)
    for battle in gang.secrets.traps:
        lay_traps_again(turn, turn.game.battles[battle], gang)
    if gang.secrets.traps:
        turn.tell(gang, "has its real traps drawn again.", lead=gang.name)


def markers_turned_over(battle: Battle) -> set[int]:
    return {*battle.tracker.peeked, *(mark.number for mark in battle.tracker.of(Deed.TRAP))}


def lay_traps_again(turn: Turn, battle: Battle, gang: Gang) -> None:
    """A marker that has been turned over stays what it was seen to be."""
    seen = markers_turned_over(battle)
    found = [marker for marker in gang.secrets.traps[battle.id] if marker in seen]
    hidden = sorted(set(range(1, TRAP_MARKERS + 1)) - seen)
    drawn = turn.draw(gang, hidden, REAL_TRAPS - len(found), "real traps", secret=True)
    gang.secrets.traps[battle.id] = sorted([*found, *drawn])
