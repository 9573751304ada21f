"""Pictures and the chronicle as files to attach. The async functions keep the work off the event loop."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from cachetools import LRUCache

from bot.embeds.message import Attachment
from bot.pictures import chart, night_plan, sector_map
from bot.pictures.alt_text import alt_text
from bot.pictures.emblems import Emblem, badge
from bot.pictures.frame import WIDTH
from bot.pictures.raster import icon, jpeg, paint
from engine.model.fighter_cards import CardSheet
from engine.model.sector import Sector
from engine.rules.running.nights.sheet import Sheet
from engine.views.history import Chronicle, Trends

S = TypeVar("S", bound=Hashable)

_MOST_KEPT = 24
_MOST_EMBLEMS = 256
_BADGE_ACROSS = 86
_EMBLEM_PIXELS = 160

_painter = ThreadPoolExecutor(1, "painter")  # only one, so that a crowd never takes every core
_Kept = LRUCache[Hashable, Future[Attachment]]
_paintings, _emblems = _Kept(_MOST_KEPT), _Kept(_MOST_EMBLEMS)


def map_picture(sector: Sector, uploads: Mapping[str, bytes] | None = None) -> Attachment:
    painting = paint(*sector_map.poster(sector, uploads))
    return Attachment("map.jpg", jpeg(painting), alt_text(sector_map.descriptions(sector)))


def emblem_picture(gang: int, mark: Emblem) -> Attachment:
    return Attachment(
        f"emblem-{gang}.png", icon(badge(mark), _BADGE_ACROSS, _EMBLEM_PIXELS), f"{mark.name}: its emblem"
    )


def chart_picture(trends: Trends) -> Attachment:
    return Attachment("standings.jpg", jpeg(paint(chart.poster(trends), WIDTH)), alt_text(chart.descriptions(trends)))


def night_picture(plan: Sheet) -> Attachment:
    return Attachment("night.jpg", jpeg(paint(night_plan.poster(plan), WIDTH)), alt_text(night_plan.descriptions(plan)))


def chronicle_file(chronicle: Chronicle) -> Attachment:
    from bot.pictures.chronicle import chronicle_page  # most runs never need its libraries

    return Attachment("chronicle.html", chronicle_page(chronicle), f"The chronicle of {chronicle.campaign}.")


async def draw_map(sector: Sector, uploads: Mapping[str, bytes] | None = None) -> Attachment:
    return await _painted(lambda _: map_picture(sector, uploads), (sector, frozenset(uploads or ())))


async def draw_emblem(gang: int, mark: Emblem) -> Attachment:
    return await _painted(lambda _: emblem_picture(gang, mark), (gang, mark), _emblems)


async def draw_chart(trends: Trends) -> Attachment:
    return await _painted(chart_picture, trends)


async def draw_night_plan(plan: Sheet) -> Attachment:
    return await _painted(night_picture, plan)


async def _painted(picture: Callable[[S], Attachment], subject: S, kept: _Kept = _paintings) -> Attachment:
    """Requests for the same picture share one painting. A cached picture does not queue behind others."""
    painting = kept.get(subject)
    if painting is None or (painting.done() and painting.exception()):
        painting = kept[subject] = _painter.submit(picture, subject)
    return painting.result() if painting.done() else await asyncio.shield(asyncio.wrap_future(painting))


def card_sheet_file(sheet: CardSheet) -> Attachment:
    from bot.pictures.card_sheet import sheet_page  # most runs never need its library

    return Attachment("cards.html", sheet_page(sheet), f"The fighters' cards of {sheet.title}.")


async def write_card_sheet(sheet: CardSheet) -> Attachment:
    return await asyncio.to_thread(card_sheet_file, sheet)


async def write_chronicle(chronicle: Chronicle) -> Attachment:
    """Not on the painter's thread, where it would keep maps waiting."""
    return await asyncio.to_thread(chronicle_file, chronicle)
