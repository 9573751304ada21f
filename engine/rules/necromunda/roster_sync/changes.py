"""The checklist of what the campaign has done to a gang, for its player to copy into a roster app."""

from collections.abc import Iterable

from engine.model.gang import Gang
from engine.model.story import Card, Kind, Line
from engine.readers.cells import item_counts
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.roster_sync.baselines import note_checklist
from engine.rules.necromunda.roster_sync.marks import differences, gained_and_lost, joining, mark_gang
from engine.rules.necromunda.roster_sync.pasting import ask_for_roster
from engine.rules.necromunda.roster_sync.paying import collect_debt

_MOST_REMEMBERED = 40
_LONGEST_REMEMBERED = 300


def _checklist(scene: Scene, gang: Gang) -> list[tuple[str, str]]:
    mark = gang.memory.mark
    if mark is None:
        return []
    credits = mark.credits if mark.credits == gang.credits - gang.sync.owed else gang.credits
    figures = (
        ("Credits", f"{mark.credits:,}", f"{credits:,}"),
        ("Reputation", mark.reputation, reputation_of(scene, gang)),
        ("Alignment", mark.alignment, gang.alignment),
    )
    entries = [(what, f"{old} → {new}") for what, old, new in figures if old != new]
    entries += [("Stash", move) for move in gained_and_lost("gains", "loses", mark.stash, item_counts(gang.stash))]
    for fighter in gang.fighters.values():
        before = mark.fighters.get(fighter.id)
        if text := "; ".join(differences(before, fighter)) if before else joining(fighter):
            entries.append((fighter.name, text))
    fates = {gone.id: gone.how for gone in gang.memory.departed}
    left = ((id, before) for id, before in mark.fighters.items() if id not in gang.fighters)
    return entries + [(before.name, fates.get(id, "has left the gang")) for id, before in left]


def _lines(entries: Iterable[tuple[str, str]]) -> list[Line]:
    return [Line(text, lead=lead) for lead, text in entries]


def checklist(scene: Scene, gang: Gang) -> Card:
    """This cycle's changes so far, and the last cycle's for a player who has yet to copy them."""
    card = Card(Kind.GANG, f"{gang.name}: changes to copy")
    card.add("This cycle so far", [*_lines(_checklist(scene, gang))] or ["Nothing has changed."])
    card.add("Last cycle", [*_lines(gang.memory.last_checklist)])
    return card


def open_books(turn: Turn, gang: Gang) -> None:
    """Start the checklist, as a gang's first cycle begins. A veteran's runs on from its last campaign."""
    if not gang.sync.veteran:
        gang.memory.mark = mark_gang(turn, gang)
        gang.memory.mark.reputation = gang.sync.founding_reputation  # the app has yet to hear of its territories
    note_checklist(gang)
    ask_for_roster(turn, gang)


def close_cycle(turn: Turn, gang: Gang) -> None:
    """Send the cycle's checklist, and start the next."""
    collect_debt(turn, gang)
    note_checklist(gang)
    entries = _checklist(turn, gang)
    if entries:
        title = f"{gang.name}: changes to copy from cycle {turn.game.cycle}"
        turn.write_to(gang, Card(Kind.GANG, title, _lines(entries), footer="/gang changes shows this again"))
    remembered = [(lead, text[:_LONGEST_REMEMBERED]) for lead, text in entries[:_MOST_REMEMBERED]]
    if len(entries) > _MOST_REMEMBERED:
        remembered.append(("", f"…and {len(entries) - _MOST_REMEMBERED} more. /gang show has the gang as it stands."))
    gang.memory.last_checklist = remembered
    gang.memory.mark = mark_gang(turn, gang)
