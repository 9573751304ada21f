"""Taking up a game that has been put in place whole, by an undo or an import, or a gang that has changed hands."""

from collections.abc import Collection

from engine.model.battle import Battle
from engine.model.flow import OpenDecision
from engine.model.gang import Gang, Secrets
from engine.model.names import listed
from engine.model.standing_orders import NO_ORDERS
from engine.model.tabletop.tracker import Deed
from engine.rules.kernel.privacy import is_private, parties
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import REAL_TRAPS, TRAP_MARKERS, announce_battle


def reissue_decisions(turn: Turn, decisions: list[OpenDecision]) -> None:
    """Make these the open decisions, under new ids, so that no button drawn before can answer one."""
    turn.game.flow.decisions = {}
    for decision in decisions:
        id = turn.open_pending(decision.pending, decision.lane, decision.quiet)
        turn.game.flow.decisions[id].opened_by = decision.opened_by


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
    turn.tell(gang, f"loses any {listed([*ruleset_of(turn.game).secrets, 'open offers', cleared])}.", lead=gang.name)
    ruleset_of(turn.game).changing_hands(turn, gang)
    unrevealed = [turn.game.battles[id] for id in gang.secrets.crews]
    gang.secrets = Secrets(tactics=gang.secrets.tactics if keeps_deck else [], traps=gang.secrets.traps)
    for battle in unrevealed:
        turn.tell(gang, f"has its crew for {battle.title} withdrawn.", lead=gang.name)
        announce_battle(turn, battle)
    gang.orders = NO_ORDERS
    redraw_secrets(turn, gang)


def change_secret_dice(turn: Turn, gang: Gang) -> None:
    """Make the gang's secret dice fall anew. The count is kept outside the game, so that no undo restores it."""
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
