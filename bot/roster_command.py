"""`underhive roster`: what the bot reads from a roster file."""

import sys
from pathlib import Path
from typing import Any

import msgspec
import typer
from rich.console import Console
from rich.table import Table

from engine.model.limits import MAX_ROSTER_BYTES
from engine.model.refusal import Refusal
from engine.readers.files import read_file
from engine.readers.ranks import with_ranks


def show_roster(file: Path, type: str, gang: str, *, json: bool) -> None:
    try:
        with file.open("rb") as opened:
            read = with_ranks(read_file(file.name, opened.read(MAX_ROSTER_BYTES + 1), gang), type)
    except (Refusal, OSError) as error:
        sys.exit(str(error))
    if json:
        fighters: list[dict[str, Any]] = [msgspec.structs.asdict(fighter) for fighter in read.fighters]
        whole = msgspec.structs.asdict(read) | {"name": read.name or None, "rating": read.value, "fighters": fighters}
        typer.echo(msgspec.json.format(msgspec.json.encode(whole)))
        return
    table = Table("Name", "Rank", "Type", "Cost", "Status", title=read.name, box=None)
    for fighter in read.fighters:
        rank = fighter.rank.label if fighter.rank else "(to be asked)"
        table.add_row(fighter.name, rank, fighter.type, str(fighter.cost), fighter.status)
    Console(markup=False, emoji=False, highlight=False).print(table)
    totals = {"Rating": read.value, "Credits": read.credits, "Reputation": read.reputation}
    typer.echo(", ".join(f"{what} {figure:,}" for what, figure in totals.items() if figure is not None))
    for remark in read.remarks:
        typer.echo(remark)
