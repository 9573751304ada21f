"""The figures as they are printed, each beside its target."""

import shutil
from statistics import median
from typing import NamedTuple

from rich import box
from rich.console import Console
from rich.table import Column, Table

from tests.benchmarks.timing import Comparison, percentile

READ_TARGET = 1.3
DURABLE_TARGET = 0.75

_console = Console(width=max(shutil.get_terminal_size().columns, 140), markup=False, highlight=False)


class Timed(NamedTuple):
    name: str
    durable: bool
    first: Comparison  # since the campaign changed
    again: Comparison | None = None  # a read, with no change between

    @property
    def target(self):
        return DURABLE_TARGET if self.durable else READ_TARGET


def show(title, headings, rows):
    columns = (Column(heading, justify="right" if place else "left") for place, heading in enumerate(headings))
    table = Table(*columns, title=title, title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    _console.print(table)


def show_comparisons(title, compared, against="Yardstick"):
    """Each is a name, a `Comparison`, and the most that its ratio should be."""
    rows = (
        [name, str(len(each.our_times)), *times(each.our_times), *times(each.their_times), *ratio(each.ratios, most)]
        for name, each, most in compared
    )
    show(title, ["", "Calls", "Median", "p99", against, "p99", "Ratio (range of rounds)", "Target"], rows)


def show_timed(title, timed, most=None):
    """The slowest, and then how they all stand."""
    rows = (
        [
            f"{each.name}{' (durable)' * each.durable}",
            str(len(each.first.our_times)),
            *times(each.first.our_times),
            times(each.first.their_times)[0],
            *ratio(each.first.ratios, each.target),
            f"{each.again.ratio:,.2f}× {_verdict(each.again.ratio <= each.target)}" if each.again else "",
        ]
        for each in sorted(timed, key=lambda each: -median(each.first.our_times))[:most]
    )
    show(title, ["", "Calls", "Median", "p99", "Yardstick", "Ratio (range of rounds)", "Target", "Repeated"], rows)
    kinds = [
        ("Reads, first after a change", READ_TARGET, [each.first.ratio for each in timed if not each.durable]),
        ("Reads, repeated", READ_TARGET, [each.again.ratio for each in timed if each.again]),
        ("Durable", DURABLE_TARGET, [each.first.ratio for each in timed if each.durable]),
    ]
    for kind, target, ratios in kinds:
        if ratios:
            met = sum(each <= target for each in ratios)
            print(f"  {kind}: {met} of {len(ratios)} within {target}×; the median is {median(ratios):.2f}×")


def show_figures(title, figures):
    """Each is a name, a value, its unit, and what it should be under, if anything."""
    rows = (
        [name, f"{value:,.2f} {unit}", f"under {limit:,} {unit} {_verdict(value < limit)}" if limit else ""]
        for name, value, unit, limit in figures
    )
    show(title, ["", "Measured", "Target"], rows)


def times(seconds):
    return [f"{value * 1000:,.2f} ms" for value in (median(seconds), percentile(seconds, 0.99))]


def ratio(ratios, target, *, at_least=False):
    middle = median(ratios)
    goal = f"≥ {target} {_verdict(middle >= target)}" if at_least else f"≤ {target} {_verdict(middle <= target)}"
    return [f"{middle:,.2f}× ({min(ratios):,.2f}–{max(ratios):,.2f})", goal]


def _verdict(met):
    return "   met" if met else "MISSED"
