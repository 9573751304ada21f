"""Putting the books right for a corrected report, with or without what followed from the old one."""

from collections.abc import Callable

from engine.model.correction import Correction
from engine.model.history import Shift
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.settlement.the_dead import note_last_battles
from engine.rules.running.corrections.amending import amend_history
from engine.rules.running.corrections.clerk import Clerk
from engine.rules.running.corrections.consequences import consequences, note_choice
from engine.rules.running.corrections.difference import Difference, close_accounts, difference
from engine.rules.running.corrections.postings import Entry
from engine.rules.running.corrections.rejudging import Judge, figures

_THE_REPORT = ""


def correct(turn: Turn, correction: Correction, reverses: Callable[[str], bool]) -> tuple[Difference, dict[str, str]]:
    """The change and, by key, what followed from the old result. `reverses` says which of that is undone."""
    game, change, before = turn.game, difference(turn, correction), figures(turn)
    followed = consequences(turn, change, correction.income)
    undone = [each for each in followed if reverses(each.key)]
    wanted = {_THE_REPORT: change.wanted} | {each.key: each.reversal for each in undone}
    gone = {(gang.id, each.id) for gang in game.gangs.values() for each in gang.memory.departed}
    gone |= {(gang, id) for gang, aside in change.original.aside.items() for id in aside.raised}  # and brought back
    posted = Clerk(turn, change.original, change.corrected).post(wanted)
    close_accounts(change, posted[_THE_REPORT])
    note_last_battles(turn, change.corrected, gone)
    for each in followed:
        note_choice(turn, each, posted.get(each.key))

    def later_credits(gang: int, cycle: int) -> int:
        return sum(posted[each.key].get(Entry(gang, "credits"), 0) for each in undone if each.cycle > cycle)

    judges = (judge() for judge in ruleset_of(game).own(Judge))
    titles = [title for judge in judges for title in judge.rejudge(turn, change, before, later_credits)]
    held = {gang.id: list(gang.titles) for gang in game.gangs.values()}
    for title in titles:
        (title.put_right if reverses(title.key) else title.keep)()
    income = (
        Shift(entry.gang, each.cycle, credits)
        for each in undone
        for entry, credits in posted[each.key].items()
        if each.cycle and entry.account == "credits"
    )
    amend_history(turn, change, before, held, income)
    return change, {each.key: each.text for each in followed} | {each.key: each.text for each in titles}
