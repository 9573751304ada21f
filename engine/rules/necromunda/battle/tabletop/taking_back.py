"""“Take back”: the last tap's marks come off, and everyone is told which tap that was."""

from engine.model.questions import Option
from engine.model.story import Kind
from engine.model.tabletop.tracker import ARRANGING, Deed, Mark
from engine.rules.necromunda.battle.supplements.carrying import carry_out
from engine.rules.necromunda.battle.tabletop.horrors.adding import is_settled, seek_agreement
from engine.rules.necromunda.battle.tabletop.taps import AtTable

_MOST_QUOTED = 3


def take_back_option(table: AtTable) -> Option:
    tracker = table.battle.tracker
    ruled = None if table.may_rule else next(filter(None, (_ruling(table, mark) for mark in tracker.last_tap())), None)
    barred = f"The last tap changed {ruled}, so only an Arbitrator can take it back." if ruled else ""
    return Option(f"back{tracker.taps}", "Take back", lambda: _take_back(table), barred=barred)


def _ruling(table: AtTable, mark: Mark) -> str:
    """What the mark changed, if a player may not change it."""
    if mark.deed is Deed.HORROR:
        horrors = filter(None, (table.battle.horror, mark.replaced.horror if mark.replaced else None))
        return "a Horror that is settled" if any(is_settled(table.turn, table.battle, each) for each in horrors) else ""
    return "the crew limit" if mark.deed is Deed.LIMIT else ""


def _take_back(table: AtTable) -> None:
    tracker = table.battle.tracker
    marks = tracker.last_tap()
    tracker.count_tap(marks)
    tracker.taken_back = _in_words(marks)
    for mark in reversed(marks):
        tracker.marks.pop()
        carry_out(table.battle, mark)
        _keep_on_record(table, mark)
        if mark.deed is Deed.HORROR:
            seek_agreement(table.turn, table.battle)
    table.changed()


def _keep_on_record(table: AtTable, mark: Mark) -> None:
    """Log what cannot be unseen: a trap marker, a test's dice, or a Horror or seat that was announced."""
    turn, peeked = table.turn, table.battle.tracker.peeked
    turn.topic = Kind.BATTLE
    if mark.deed is Deed.TRAP and mark.number not in peeked:
        peeked.append(mark.number)
        turn.tell(None, f"takes back a look at trap marker {mark.number}.", lead=turn.actor.name)
    if mark.deed in ARRANGING:
        turn.tell(None, f"takes this back in {table.battle.title}: {_in_words([mark])}", lead=turn.actor.name)
    for line in mark.lines:
        if line.roll and mark.deed in (Deed.TEST, Deed.OUT):
            turn.tell(None, f"takes back a roll: {line.lead or line.text} {line.roll}.", lead=turn.actor.name)


def _in_words(tap: list[Mark]) -> str:
    deeds = {mark.deed for mark in tap}
    if Deed.ENDED in deeds:
        return "the end of the battle."
    if Deed.ROUND in deeds:
        return f"the start of round {tap[-1].round}."
    if Deed.APPEARED in deeds:
        return "the Horror's appearance."
    # A mark's headline is its first line with a lead; a roll-off's dice come before it.
    headlines = (next((line for line in mark.lines if line.lead), mark.lines[0]) for mark in tap if mark.lines)
    said = [f"{line.lead} {line.text}".strip() for line in headlines]
    return " ".join([*said[:_MOST_QUOTED], *(["And the rest of that tap."] if said[_MOST_QUOTED:] else [])])
