"""Fighters' cards as one page: a column on a phone, and two abreast on paper."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.model.fighter import STATS
from engine.model.fighter_cards import CardSheet

_PAGES = Environment(loader=PackageLoader("bot.pictures"), autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def sheet_page(sheet: CardSheet) -> bytes:
    return _PAGES.get_template("card_sheet.html").render(sheet=sheet, stats=STATS).encode()
