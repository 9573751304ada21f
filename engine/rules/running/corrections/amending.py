"""Putting on record how a correction bears on the cycles that have ended since its battle."""

from collections.abc import Iterable

from engine.model.history import AMENDMENT, Amendment, Handover, Shift
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import boon_for
from engine.rules.running.corrections.consequences import stake_passes
from engine.rules.running.corrections.difference import Difference
from engine.rules.running.corrections.rejudging import Figures, figures


def amend_history(
    turn: Turn, change: Difference, before: dict[int, Figures], held: dict[int, list[str]], income: Iterable[Shift]
) -> None:
    """Call it once the books are corrected.

    `before` and `held` are the figures and titles until then. `income` is the part that dates from a Wrap-Up since.
    """
    game, battle = turn.game, change.original
    since, shifts = battle.settled_in or battle.cycle, list(income)
    if since == game.cycle:
        return
    for gang, after in figures(turn).items():
        was = before[gang]
        wealth, reputation = after.wealth - was.wealth, after.reputation - was.reputation
        battles = after.battles_fought - was.battles_fought
        wealth -= sum(shift.wealth for shift in shifts if shift.gang == gang)
        if wealth or reputation or battles:
            shifts.append(Shift(gang, since, wealth, reputation, battles))
    titles = {id: gang.titles for id, gang in game.gangs.items() if gang.titles != held[id]}
    if game.award and game.award.cycle == game.cycle:
        titles = {}  # they are this cycle's, and have yet to be recorded
    amendment = Amendment(battle.id, game.cycle, shifts, _handover(turn, change, since), titles)
    turn.record(AMENDMENT, f"{battle.id} {turn.now} {turn.campaign.decisions_opened.get(0, 0)}", amendment)


def _handover(turn: Turn, change: Difference, since: int) -> Handover | None:
    if not (passes := stake_passes(change)):
        return None
    game, territory = turn.game, change.original.territory
    stake = game.territories.get(territory)
    worth = {id: boon_for(turn, stake, game.gangs[id]).reputation for id in passes if stake and id in game.gangs}
    return Handover(territory, since, *passes, worth)
