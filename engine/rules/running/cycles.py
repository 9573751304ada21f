"""The bookkeeping with which a cycle of any campaign opens and closes."""

from collections.abc import Callable

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.trade import TradingVisit
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.roster_sync.changes import close_cycle, open_books
from engine.rules.running.corrections.requests import drop_unsent_corrections
from engine.rules.running.inventions.occasions import bring_in_inventions
from engine.rules.running.standings import record_cycle, standings


def open_cycle(turn: Turn, phase: Phase, settle_newcomer: Callable[[Turn, Gang], None]) -> None:
    game = turn.game
    turn.enter_cycle(game.cycle + 1)
    game.phase, game.dice_thrown, game.attacks = phase, {}, []
    for gang in turn.playing():
        if gang.plays_from == game.cycle or not held_by(turn, gang):
            settle_newcomer(turn, gang)
        if gang.id not in game.opening or gang.plays_from == game.cycle:
            open_books(turn, gang)
    lay_out(turn)
    game.opening = standings(turn)
    bring_in_inventions(turn)


def finish_cycle(turn: Turn) -> None:
    """Record the cycle, and clear away what lasts only for one. Announce its digest first."""
    game = turn.game
    record_cycle(turn)
    for gang in turn.playing():
        close_cycle(turn, gang)
    for gang in game.gangs.values():
        _expire(gang, game.cycle)
    drop_unsent_corrections(turn)
    game.income = []
    game.battles = {id: battle for id, battle in game.battles.items() if not battle.over}


def _expire(gang: Gang, cycle: int) -> None:
    gang.used, gang.headlines, gang.developed_with, gang.visit = [], [], "", TradingVisit()
    gang.notes = [note for note in gang.notes if not note.until or note.until > cycle]
    for fighter in gang.fighters.values():
        fighter.convalescing = fighter.diseased = False
