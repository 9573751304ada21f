"""A night's plan, for the club's wall."""

from collections.abc import Iterator

from bot.pictures.drawing import Drawing, Stamp, Text, box, figure, fill
from bot.pictures.emblems import Emblem, badge, emblems
from bot.pictures.frame import MARGIN, WIDTH, hazard_tape, heading, name_in_room, stacked
from bot.pictures.lettering import drawable, fitted, shortened
from bot.pictures.palette import ASH, BONE, FLOOR, HAZARD, SOOT
from engine.rules.running.nights.sheet import Round, Sheet, Table

_NUMBER_WIDTH = 120
_LEFT, _RIGHT = MARGIN + _NUMBER_WIDTH + 24, WIDTH - MARGIN - 20
_LINE = 48
_SMALL = 38
_MOST_LINES = 4


def poster(plan: Sheet) -> Drawing:
    marks = emblems(plan.gangs)
    parts = [heading(plan.campaign, plan.date), hazard_tape()]
    for round in plan.rounds:
        parts.append(_title(f"Round {round.number}", f"from {plan.time}" if round.number == 1 else ""))
        parts += (_table(table, marks) for table in round.tables)
        if round.free:
            parts.append(_note(f"Free for a pick-up game: {', '.join(round.free)}"))
    if plan.left_over:
        parts += [_title("Another night", ""), _note(" · ".join(plan.left_over))]
    return stacked(*parts, Drawing(WIDTH, 24, figure()), hazard_tape())


def _title(words: str, aside: str) -> Drawing:
    title = Text(words.upper(), MARGIN, 60, 52, HAZARD, "start")
    return Drawing(WIDTH, 104, figure(title, Text(aside, WIDTH - MARGIN, 62, _SMALL, ASH, "end", 500)))


def _wrapped(words: str, room: float) -> list[str]:
    return fitted(drawable(words, ""), room, _SMALL, _SMALL, _MOST_LINES)[0]


def _note(words: str) -> Drawing:
    lines = _wrapped(words, WIDTH - 2 * MARGIN)
    texts = (Text(line, MARGIN, 28 + row * _LINE, _SMALL, ASH, "start", 500) for row, line in enumerate(lines))
    return Drawing(WIDTH, 8 + len(lines) * _LINE, figure(*texts))


def _gang(mark: Emblem, left: float, room: float) -> Iterator[Stamp | Text]:
    yield Stamp(badge(mark), left + 34, 56, 0.9)
    yield from name_in_room(mark.name, left + 84, 56, room - 84, (52, 42), (40, 32))


def _table(table: Table, marks: dict[int, Emblem]) -> Drawing:
    room = _RIGHT - _LEFT
    rows = [(line, BONE) for line in _wrapped(f"{table.stake} · {table.scenario}", room)]
    rows += ((line, ASH) for line in _wrapped(table.crews, room))
    rows += ((line, HAZARD) for line in _wrapped(table.remark, room))
    bottom, half = 116 + len(rows) * _LINE, (room - 60) / 2
    if len(table.gangs) == 2 and set(table.gangs) <= marks.keys():
        first, second = (marks[gang] for gang in table.gangs)
        versus = Text("v", _LEFT + half + 26, 56, 44, ASH, weight=500)
        sides = [*_gang(first, _LEFT, half), versus, *_gang(second, _LEFT + half + 60, half)]
    else:
        sides = [Text(shortened(drawable(table.title, "A battle"), 48, room), _LEFT, 56, 48, BONE, "start")]
    centre = MARGIN + _NUMBER_WIDTH / 2
    return Drawing(
        WIDTH,
        bottom + 16,
        figure(
            fill(f"{FLOOR}e0", box(MARGIN, 0, WIDTH - MARGIN, bottom)),
            fill(HAZARD, box(MARGIN, 0, MARGIN + _NUMBER_WIDTH, bottom)),
            Text("TABLE", centre, bottom / 2 - 46, 32, SOOT),
            Text(str(table.number), centre, bottom / 2 + 22, 92, SOOT),
            *sides,
            *(Text(line, _LEFT, 128 + row * _LINE, _SMALL, ink, "start", 500) for row, (line, ink) in enumerate(rows)),
        ),
    )


def _sentences(round: Round, *, in_full: bool) -> Iterator[str]:
    for table in round.tables:
        more = f" {table.stake}, {table.scenario}." if in_full else ""
        yield f"Round {round.number}, table {table.number}: {table.title}.{more}"


def descriptions(plan: Sheet) -> Iterator[list[str]]:
    """With stakes and scenarios, and then without."""
    for in_full in (True, False):
        tables = (sentence for round in plan.rounds for sentence in _sentences(round, in_full=in_full))
        yield [f"The plan for {plan.date} in {plan.campaign}.", *tables]
