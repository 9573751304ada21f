"""The standings chart: wealth, reputation and territory over the cycles."""

from collections.abc import Iterator
from itertools import count
from math import ceil

from bot.pictures.drawing import Drawing, Outline, Shape, Stamp, Text, box, disc, figure, fill, stroke
from bot.pictures.emblems import Emblem, badge, emblems
from bot.pictures.frame import MARGIN, WIDTH, hazard_tape, heading, roll_call, stacked
from bot.pictures.palette import ASH, BONE, HAZARD, IRON, SOOT
from engine.views.history import Measure, Trend, Trends

_MOST_IN_COLOUR = 12
_LEADERS_OF_A_CROWD = 8
_MOST_DOTS = 16
_LEFT, _RIGHT, _TOP = 140, 930, 104
_LEAST_HEIGHT = 380
_BADGE_GAP = 52
_INSET = 24  # room for lines that run side by side at the highest or lowest level


def poster(trends: Trends) -> Drawing:
    marks = emblems(trend.gang for trend in trends.gangs)
    panels = [panel(trends, measure, marks) for measure in Measure]
    shown = {trend.gang.id for measure in Measure for trend in _leaders(trends.ranked(measure))}
    legend = roll_call([(mark, "") for gang, mark in marks.items() if gang in shown])
    return stacked(heading(trends.campaign, trends.caption), hazard_tape(), *panels, hazard_tape(), legend)


def panel(trends: Trends, measure: Measure, marks: dict[int, Emblem]) -> Drawing:
    """Each line ends in its gang's badge and figure. In a crowd, only the leaders are picked out."""
    ranked = trends.ranked(measure)
    title = Text(measure.value.upper(), MARGIN, 48, 42, HAZARD, "start")
    if not ranked:
        return Drawing(WIDTH, 96, figure(title, Text("No gangs yet", WIDTH - MARGIN, 48, 32, ASH, "end", 500)))
    leaders = _leaders(ranked)
    bottom = _TOP + max(_LEAST_HEIGHT, (len(leaders) - 1) * _BADGE_GAP)
    levels = _levels([value for trend in ranked for value in trend.values(measure)])
    first, last = min(trend.cycles[0] for trend in ranked), max(trend.cycles[-1] for trend in ranked)

    def across(cycle: int) -> float:
        return _RIGHT - (_RIGHT - _LEFT) * (last - cycle) / max(1, last - first)

    def down(value: int) -> float:
        return bottom - _INSET - (bottom - _TOP - 2 * _INSET) * (value - levels[0]) / (levels[-1] - levels[0])

    def line(trend: Trend, nudge: float = 0) -> Outline:
        points = zip(trend.cycles, trend.values(measure), strict=True)
        return [(across(cycle), down(value) + nudge) for cycle, value in points]

    # Gangs with equal figures would hide each other, so where the figures are small their lines run side by side.
    spacing = min(5, min(_INSET * 1.5, (down(0) - down(1)) / 3) / len(leaders))
    lines = [line(trend, (rank - (len(leaders) - 1) / 2) * spacing) for rank, trend in enumerate(leaders)]
    plot = [stroke(IRON, 1.5, *([(_LEFT, down(level)), (_RIGHT, down(level))] for level in levels))]
    plot.append(stroke(IRON, 2.5, *map(line, ranked[len(leaders) :])))
    labels: list[Stamp | Text] = [Text(f"{level:,}", _LEFT - 20, down(level), 30, ASH, "end", 500) for level in levels]
    step = _round_step((last - first) / 8)
    ticks = {cycle: str(cycle or "Start") for cycle in range(ceil(first / step) * step, last + 1, step)}
    if trends.up_to_now:
        ticks = {cycle: tick for cycle, tick in ticks.items() if cycle <= last - step} | {last: "Now"}
    labels += (Text(tick, across(cycle), bottom + 42, 30, ASH, weight=500) for cycle, tick in ticks.items())
    heights = _apart([points[-1][1] for points in lines], bottom)
    for trend, points, height in reversed(list(zip(leaders, lines, heights, strict=True))):
        mark = marks[trend.gang.id]
        plot += _trace(points, height, mark.colour)
        labels.append(Stamp(badge(mark), _RIGHT + 76, height, 0.72))
        labels.append(Text(f"{trend.values(measure)[-1]:,}", _RIGHT + 114, height, 34, BONE, "start"))
    note = f"The leading {len(leaders)} of {len(ranked)} gangs, by cycle" if ranked != leaders else "by cycle"
    labels.append(Text(note, _RIGHT, 52, 30, ASH, "end", 500))
    return Drawing(
        WIDTH, bottom + 86, figure(fill(f"{SOOT}b0", box(_LEFT, _TOP, _RIGHT, bottom)), *plot, title, *labels)
    )


def _leaders(ranked: list[Trend]) -> list[Trend]:
    return ranked if len(ranked) <= _MOST_IN_COLOUR else ranked[:_LEADERS_OF_A_CROWD]


def _trace(points: Outline, badge_height: float, colour: str) -> list[Shape]:
    dots = points if len(points) <= _MOST_DOTS else points[-1:]
    return [
        stroke(colour, 2, [points[-1], (_RIGHT + 50, badge_height)]),
        stroke(colour, 5, points),
        fill(colour, *(disc(6.5, point) for point in dots)),
    ]


def _round_step(least: float) -> int:
    return next(step for power in count() for digit in (1, 2, 5) if (step := digit * int(10**power)) >= least)


def _levels(values: list[int]) -> range:
    step = _round_step((max(values) - min(values)) / 5)
    low, high = min(values) // step, ceil(max(values) / step)
    return range(low * step, max(high, low + 1) * step + 1, step)


def _apart(heights: list[float], floor: float) -> list[float]:
    """Heights from the top down, moved just enough that badges do not touch."""
    spread = list(heights)
    for row in range(1, len(spread)):
        spread[row] = max(spread[row], spread[row - 1] + _BADGE_GAP)
    for row in reversed(range(len(spread))):
        spread[row] = min(spread[row], floor)
        floor = spread[row] - _BADGE_GAP
    return spread


def ranking(trends: Trends, measure: Measure, most: int | None = None) -> str:
    entries = (f"{trend.gang.name} {trend.values(measure)[-1]:,}" for trend in trends.ranked(measure)[:most])
    return f"{measure.value}: {', '.join(entries) or 'no gangs yet'}."


def descriptions(trends: Trends) -> Iterator[list[str]]:
    """The latest figures in sentences: every gang's, and then fewer and fewer."""
    for most in (None, 8, 5, 3):
        yield [f"Standings by cycle in {trends.campaign}.", *(ranking(trends, measure, most) for measure in Measure)]
