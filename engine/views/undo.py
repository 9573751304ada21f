"""What an undo would do, from the public log and the public parts of two games."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from engine.model.battle import Battle
from engine.model.game import Game
from engine.model.names import counted, first_few, listed
from engine.model.story import Card, Change, Kind, Line, Lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.necromunda.gangs.books import CREDITS
from engine.rules.running.undo.restoring import consequences
from engine.rules.running.undo.secrets_since import Hindsight
from engine.store.entries import Entry
from engine.store.journal import Since
from engine.views.log import gist

_MOST_LISTED = 8
_MOST_NAMED = 12
_LONGEST_GIST = 120
_STAYS = "Not undone"
_NEW_DICE = "The dice fall anew, since an Arbitrator or a deadline has moved play on since that entry."
_HOW_TO_REVERSE = "Change these with /arbitrator seat, appoint, dismiss or deadline, or /campaign move."


class Rewind(NamedTuple):
    """The way from the newest entry of the log to another."""

    target: Entry
    since: Since
    last: int
    lost: list[Entry]  # newest first
    regained: list[Entry]  # entries that an earlier undo took back
    further: int  # the next entry back, or 0
    hindsight: Hindsight
    reopened: dict[int, list[Battle]]  # by entry, from the target on: the battles under correction, as they were

    @property
    def earlier(self) -> Game:
        return self.since.game

    @property
    def taken_back(self) -> list[Entry]:
        return [entry for entry in self.lost if not entry.outlasts_undo]

    @property
    def staying(self) -> list[Entry]:
        return [entry for entry in self.lost if entry.outlasts_undo]


def in_words(present: Game, rewind: Rewind) -> list[str]:
    """For the announcement."""
    gangs = _names(present, rewind)
    said = [f"Back to just after #{rewind.target.number}: {_gist(rewind.target, gangs)}"]
    for verb, entries in (
        ("Taken back", rewind.taken_back),
        ("Brought back", rewind.regained),
        (_STAYS, rewind.staying),
    ):
        if len(entries) == 1:
            said.append(f"{verb}: #{entries[0].number}, {_gist(entries[0], gangs)}")
        elif entries:
            said.append(f"{verb}: {_tally(entries)}")
    return said


def preview(present: Game, rewind: Rewind, reason: str) -> Card:
    target, earlier, gangs = rewind.target, rewind.earlier, _names(present, rewind)
    where = f"Cycle {earlier.cycle} · {earlier.phase}" if earlier.cycle else earlier.phase
    card = Card(Kind.OVERRIDE, f"Go back to entry {target.number}?", footer=present.name)
    card.lines = [
        Line(_gist(target, gangs), lead="Just after:", time=target.at),
        Line(where, lead="Play resumes at:"),
        *map(Line, consequences(present, earlier, rewind.hindsight)),
    ]
    card.add("Lost", _listing(rewind.taken_back, gangs))
    if rewind.staying:
        card.add(_STAYS, [*_listing(rewind.staying, gangs), _HOW_TO_REVERSE])
    card.add("Brought back", _listing(rewind.regained, gangs))
    card.add("The gangs' books", _books(present, earlier))
    card.add(
        "Also",
        [
            "Half-filled reports since then are lost. What players have done in secret stays as they left it.",
            _NEW_DICE if rewind.hindsight.steered else "The dice fall as before, unless you choose new dice.",
            "Everyone is told, and an undo can itself be undone.",
            Line(reason or "none given. Add one with the command's reason option.", lead="Reason:"),
        ],
    )
    return card


def _names(present: Game, rewind: Rewind) -> dict[int, str]:
    return {gang.id: gang.name for game in (rewind.earlier, present) for gang in game.gangs.values()}


def _gist(entry: Entry, gangs: dict[int, str]) -> str:
    return shorten(gist(entry, gangs), _LONGEST_GIST, placeholder="…")


def _tally(entries: Sequence[Entry]) -> str:
    authors = [f"{name} ({count})" for name, count in Counter(entry.actor for entry in entries).most_common()]
    return f"{counted(len(entries), 'entry', 'entries')}, by {listed(first_few(authors, _MOST_NAMED, 'others'))}."


def _listing(entries: Sequence[Entry], gangs: dict[int, str]) -> Lines:
    lines: Lines = [_tally(entries) if len(entries) > 1 else ""]
    lines += (Line(_gist(entry, gangs), lead=f"#{entry.number} {entry.actor} ·") for entry in entries[:_MOST_LISTED])
    if len(entries) > _MOST_LISTED:
        lines.append(f"…and {len(entries) - _MOST_LISTED:,} more, which /campaign log shows.")
    return lines


def _books(present: Game, earlier: Game) -> Lines:
    lines = []
    for id in (id for id in present.gangs if id in earlier.gangs):
        now, then = _figures(present, id), _figures(earlier, id)
        every = (Change(stat, now.get(stat, 0), then.get(stat, 0)) for stat in now | then)
        if changes := [change.in_words for change in every if change.before != change.after]:
            lines.append(Line(", ".join(changes), lead=f"{present.gangs[id].name}:"))
    return first_few(lines, _MOST_NAMED)


def _figures(game: Game, id: int) -> dict[str, int]:
    gang = game.gangs[id]
    return {
        CREDITS: gang.credits,
        "Earned reputation": gang.earned_reputation,
        **{figure.label: figure.read(gang) for figure in ruleset_of(game).figures.values()},
        **gang.resources,
        "Territories": sum(territory.holder == id for territory in game.territories.values()),
        "Fighters": len(gang.fighters),
    }
