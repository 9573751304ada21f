"""Taking the secrets, and all that depends on them, out of a game."""

from engine.model.battle import Battle
from engine.model.copying import copied
from engine.model.flow import OpenDecision
from engine.model.game import Game
from engine.model.gang import Gang, Secrets
from engine.model.parts import parts_of
from engine.model.standing_orders import NO_ORDERS
from engine.model.tabletop.tracker import Deed
from engine.rules.kernel.privacy import is_private
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Decision, kind_of
from engine.rules.necromunda.battle.supplements.horror_card import known_horror
from engine.rules.running.pace.obeying import DECLARED_UNASKED
from engine.rules.running.resuming import markers_turned_over


def public_game(whole: Game) -> Game:
    """The game without its secrets. Two games that differ only in secrets give the same result."""
    game = copied(whole)
    for part in parts_of([game.battles, game.corrections]):
        if isinstance(part, Battle):
            make_public(part)
    game.dice_thrown, game.dice_salt = {}, ""  # secret rolls are counted too, and a new dice key needs neither
    for gang in game.gangs.values():
        gang.secrets = Secrets(traps=_traps_found(game, gang))
        gang.orders, gang.used = NO_ORDERS, [used for used in gang.used if used != DECLARED_UNASKED]
        gang.news = []  # a secret move empties it; its public lines are in the log
    # Ids count an owner's secret decisions too, and a secret answer moves its decision to the end.
    kept = sorted(filter(_is_public, game.flow.decisions.values()), key=lambda each: [*map(int, each.id.split("."))])
    game.flow.decisions = {}
    for number, decision in enumerate(kept, 1):
        id = f"{decision.pending.gang}.{number}"
        game.flow.decisions[id] = OpenDecision(id, decision.pending, decision.lane, decision.quiet)
    ruleset_of(game).conceal(game)
    return game


def make_public(battle: Battle) -> None:
    battle.guests, battle.tracker.marks = [], [mark for mark in battle.tracker.marks if mark.deed is not Deed.SEAT]
    for footing in battle.circumstances.gangs.values() if battle.circumstances else ():
        footing.used = [used for used in footing.used if used != DECLARED_UNASKED]
    if known_horror(battle) is not battle.surprise:
        battle.surprise = None


def _traps_found(game: Game, gang: Gang) -> dict[int, list[int]]:
    """That a battle is trapped is on its card, and so is each marker once it is turned over."""
    traps = ((game.battles[id], real) for id, real in gang.secrets.traps.items() if id in game.battles)
    return {battle.id: sorted(markers_turned_over(battle).intersection(real)) for battle, real in traps}


def _is_public(decision: OpenDecision) -> bool:
    kind = kind_of(decision.pending)
    secret = issubclass(kind, Decision) and kind.secret
    return not (secret or is_private(decision) or "user" in decision.pending.fields)
