"""The campaign's log, a page at a time."""

from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from engine.model.story import Card, Kind, Line, Record
from engine.rules.kernel.ruleset import ruleset_of, rulesets
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.books import CREDITS
from engine.store.entries import Entry
from engine.store.history import History
from engine.views.past import recorded_cycles

ABOUT_CREDITS = "credits"
_NEVER_LOGGED = (Kind.DIGEST, Kind.BOARD, Kind.PROMPT)
TOPICS = (ABOUT_CREDITS, *(kind.value for kind in Kind if kind not in _NEVER_LOGGED))

_PAGE_LINES = 24  # headings included
_PIECE_LINES = 16
_HEADING_LINES = 2
_FIRST_BATCH = 24  # most pages need no more
_LARGEST_BATCH = 1000


def topics_in(scene: Scene) -> list[str]:
    foreign = {kind for each in rulesets().values() for kind in each.log_kinds} - ruleset_of(scene.game).log_kinds
    return [topic for topic in TOPICS if topic not in foreign]


class Filter(NamedTuple):
    gang: int | None = None
    cycle: int | None = None
    topic: str = ""  # one of TOPICS


class Place(NamedTuple):
    """Where a piece of an entry lies in the log. The log is shown from the greatest place down."""

    entry: int
    piece: int  # 0 for the entry's first piece, then -1, -2…


class Piece(NamedTuple):
    place: Place
    entry: Entry  # with this piece's lines alone, which are all of one cycle
    continued: bool


class Page(NamedTuple):
    pieces: list[Piece]
    has_newer: bool
    has_older: bool


async def page(history: History, campaign: int, wanted: Filter, beyond: Place | None, *, newer: bool = False) -> Page:
    """The newest page, or the one next to a place."""
    pieces, room, more = list[Piece](), _PAGE_LINES, False
    async for piece in _pieces(history, campaign, wanted, beyond, newer):
        room -= len(piece.entry.lines) + _HEADING_LINES
        if more := room < 0:
            break
        pieces.append(piece)
    if not newer:
        return Page(pieces, beyond is not None, more)
    return Page(pieces[::-1], True, True) if more else await page(history, campaign, wanted, None)


async def _pieces(
    history: History, campaign: int, wanted: Filter, beyond: Place | None, newer: bool
) -> AsyncIterator[Piece]:
    last = await history.last_entry(campaign)
    kind = Kind(wanted.topic) if wanted.topic not in ("", ABOUT_CREDITS) else None
    for after, before in _batches(min(beyond.entry, last) if beyond else last, last, newer):
        entries = await history.log(
            campaign,
            gang=wanted.gang,
            cycle=wanted.cycle,
            kind=kind,
            after=after,
            before=before,
            limit=None,
            undone=True,
        )
        found = [piece for entry in entries for piece in _cut(entry, wanted)]
        for piece in reversed(found) if newer else found:
            if beyond is None or (piece.place > beyond if newer else piece.place < beyond):
                yield piece


def _batches(start: int, last: int, newer: bool) -> Iterator[tuple[int, int]]:
    """Ever wider spans of entry numbers from `start` on, each as the two numbers just outside it."""
    size = _FIRST_BATCH
    while 0 < start <= last:
        yield (start - 1, start + size) if newer else (start - size, start + 1)
        start += size if newer else -size
        size = min(size * 4, _LARGEST_BATCH)


def _cut(entry: Entry, wanted: Filter) -> Iterator[Piece]:
    lines = entry.lines
    if wanted.topic == ABOUT_CREDITS:
        lines = [line for line in lines if line.change and line.change.stat == CREDITS]
    cycles = [list(told) for _, told in groupby(lines, entry.cycle_of)]
    starts = [(told, start) for told in reversed(cycles) for start in range(0, len(told), _PIECE_LINES)]
    for number, (told, start) in enumerate(starts):
        piece = structs.replace(entry, lines=told[start : start + _PIECE_LINES])
        yield Piece(Place(entry.number, -number), piece, continued=start > 0)


def gangs_ever(scene: Scene, records: Iterable[Record]) -> dict[int, str]:
    """Every gang's latest name, including those that have left. Only the records of cycles are needed."""
    cycles = recorded_cycles(records).values()
    past = {id: standing.name for cycle in cycles for id, standing in cycle.standings.items()}
    return past | {gang.id: gang.name for gang in scene.game.gangs.values()}


def log_card(campaign: str, gangs: dict[int, str], wanted: Filter, shown: Page) -> Card:
    about = (
        gangs.get(wanted.gang or 0, ""),
        "" if wanted.cycle is None else _cycle(wanted.cycle),
        wanted.topic.capitalize(),
    )
    card = Card(Kind.CAMPAIGN, " · ".join(filter(None, ("Log", *about))), footer=f"{campaign} · newest first")
    if not shown.pieces:
        card.lines.append(Line("Nothing in the log matches."))
    for _, entry, continued in shown.pieces:
        lines = entry.lines if wanted.gang else attributed(entry.lines, gangs)
        when = Line("(continued)") if continued else Line("", time=entry.at)
        card.add(entry_heading(entry), [when, *lines])
    return card


def entry_heading(entry: Entry) -> str:
    cycle = entry.cycle_of(entry.lines[0]) if entry.lines else entry.cycle
    parts = (f"#{entry.number}", "UNDONE" if entry.undone else "", _cycle(cycle), entry.actor)
    return " · ".join(filter(None, parts))


def attributed(lines: Iterable[Line], gangs: dict[int, str]) -> list[Line]:
    """The lines, each labelled with its gang unless that is already clear."""
    named = []
    for line in lines:
        name = gangs.get(line.gang, "A former gang")
        if line.gang and name not in line.lead:
            line = structs.replace(line, lead=f"{name} · {line.lead}" if line.lead else f"{name}:")
        named.append(line)
    return named


def gist(entry: Entry, gangs: dict[int, str]) -> str:
    """An entry in a few plain words."""
    if entry.restores:
        return f"Undo, back to entry {entry.restores}"
    if not entry.lines:
        return f"A move by {entry.actor}"
    # An override opens with what it is, then who and why, and then what came of it.
    shown = [entry.lines[0], *entry.lines[2:3]] if entry.lines[0].kind is Kind.OVERRIDE else entry.lines[:1]
    return " · ".join(map(_in_words, attributed(shown, gangs)))


def _in_words(line: Line) -> str:
    change = f"({line.change.in_words})" if line.change else ""
    return " ".join(filter(None, (line.lead, line.text, change)))


def _cycle(cycle: int) -> str:
    return f"Cycle {cycle}" if cycle else "Before cycle 1"
