"""Result first: lines cut down to what came of them, with the dice left out and the sums done."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from engine.model.names import listed
from engine.model.story import Card, Change, Line

_XP = "XP"


def in_brief(lines: Sequence[Line]) -> list[Line]:
    """What happened, then the XP gained, then one total for each figure that changed more than once.

    A secret line stays whole, since the log will not have it.
    """
    times = Counter((line.gang, line.change.stat) for line in lines if line.change and _is_entry(line))
    summed = [line for line in lines if line.change and _is_entry(line) and times[line.gang, line.change.stat] > 1]
    told = happenings((line for line in lines if line not in summed), entries=True)
    return [*_together(told), *experience(lines), *(Line("", change=total) for total in totals(summed))]


def happenings(lines: Iterable[Line], *, entries: bool = False) -> list[Line]:
    """Without XP gains or, unless asked for, entries in the gang's books. A run about one fighter is one line."""
    told: list[Line] = []
    for line in map(_without_dice, lines):
        if _is_xp_gain(line) or (_is_entry(line) and not entries):
            continue
        if told and _continues(told[-1], line):
            told[-1] = replace(told[-1], text=_joined(told[-1].text.removesuffix("."), line.text))
        elif line.in_words or line.change:
            told.append(line)
    return told


def experience(lines: Iterable[Line]) -> list[Line]:
    gains = Counter[str]()
    for line in lines:
        if line.change and _is_xp_gain(line):
            gains[line.lead] += line.change.after - line.change.before
    return [Line(", ".join(f"{name}\N{NBSP}+{xp}" for name, xp in gains.items()), lead=f"{_XP}:")] if gains else []


def totals(lines: Iterable[Line]) -> list[Change]:
    """Each of a gang's figures, from its first value by the sum of these changes, unless they cancel out."""
    net: dict[tuple[int, str], Change] = {}
    for line in lines:
        if (change := line.change) and _is_entry(line):
            so_far = net.get((line.gang, change.stat), replace(change, after=change.before))
            net[line.gang, change.stat] = replace(so_far, after=so_far.after + change.after - change.before)
    return [total for total in net.values() if total.before != total.after]


def gains_in_words(changes: Iterable[Change]) -> str:
    """Such as "Credits +50 · Reputation −1"."""
    moved = ((change.stat, change.after - change.before) for change in changes)
    return " · ".join(f"{stat}\N{NBSP}{'+' if by > 0 else '−'}{abs(by):,}" for stat, by in moved if by)


def folded(story: Card) -> Card:
    """A story that keeps its first roll, on which the rest hangs, and has the others in its details."""
    whole = replace(story, folds=False, links=[])
    key = next((place + 1 for place, line in enumerate(story.lines) if line.roll), 0)
    lines = [*story.lines[:key], *in_brief(story.lines[key:])]
    return replace(story, folds=False, lines=lines, details=whole if lines != story.lines else None)


def _together(lines: list[Line]) -> Iterator[Line]:
    """A run that says one thing of several fighters: "Pike and Jinx are out of Recovery"."""
    for said, run in groupby(lines, lambda line: replace(line, lead="")):
        alike = list(run)
        if len(alike) > 1 and said.text.startswith("is ") and ";" not in said.text and not said.change:
            yield replace(said, lead=listed(line.lead for line in alike), text=f"are {said.text.removeprefix('is ')}")
        else:
            yield from alike


def _without_dice(line: Line) -> Line:
    return line if line.secret or not line.roll else replace(line, roll="")


def _is_entry(line: Line) -> bool:
    """A change to one of the gang's own figures. A fighter's has their name as its lead."""
    return bool(line.change and not line.lead and not line.secret)


def _is_xp_gain(line: Line) -> bool:
    return bool(line.lead and line.change and line.change.stat == _XP and line.change.after > line.change.before)


def _joined(first: str, second: str) -> str:
    """A verb is said once: "suffers -1 Int, -1 Wil"."""
    verb, _, rest = second.partition(" ")
    return f"{first}, {rest}" if rest and first.rpartition("; ")[2].startswith(f"{verb} ") else f"{first}; {second}"


def _continues(first: Line, second: Line) -> bool:
    plain = not any(line.change or line.time or line.user or line.secret for line in (first, second))
    same = bool(first.lead) and (first.lead, first.gang) == (second.lead, second.gang)
    return plain and same and first.text[:1].islower() and second.text[:1].islower()
