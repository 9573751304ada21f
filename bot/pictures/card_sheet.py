"""Fighters' cards as one page: a column on a phone, and two abreast on paper."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from engine.model.fighter import STATS
from engine.model.fighter_cards import CardSheet


def sheet_page(sheet: CardSheet) -> bytes:
    return _template().render(sheet=sheet, stats=STATS).encode()


@cache
def _template() -> Template:
    loader = PackageLoader("bot.pictures")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return pages.get_template("card_sheet.html")
