"""The chronicle: a campaign's whole story as one page that needs nothing outside itself."""

from base64 import b64encode
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup
from msgspec.structs import replace

from bot.gang_colours import gang_colour
from bot.pictures import chart, grime, palette, sector_map
from bot.pictures.alt_text import alt_text
from bot.pictures.domes import PITCH
from bot.pictures.drawing import Drawing
from bot.pictures.emblems import badge, emblems
from bot.pictures.lettering import FONT_FILE
from bot.pictures.raster import jpeg
from bot.pictures.vector import Gallery
from engine.model.limits import MAX_NOTE
from engine.model.names import counted, listed
from engine.model.refusal import Refusal
from engine.model.sector import Sector
from engine.views.history import Chronicle, Measure

MAX_BYTES = 10_000_000  # a little under the 10 MiB that Discord allows a file


class Detail(NamedTuple):
    """How much of each cycle is shown."""

    omitted: str = ""
    books: bool = True  # aftermaths, news and each cycle's standings
    arrows: bool = True
    account: int = MAX_NOTE  # characters
    pictures: bool = True  # of the Arbitrator's story


_EXTRAS = "any pictures and each cycle’s bookkeeping and arrows"
# The players' own words are the last thing to be cut.
_DETAILS = (
    Detail(),
    Detail("each cycle’s bookkeeping is left out", books=False),
    Detail("each cycle’s bookkeeping and arrows are left out", books=False, arrows=False),
    Detail(f"{_EXTRAS} are left out", False, False, pictures=False),
    *(
        Detail(f"long accounts are cut short, and {_EXTRAS} are left out", False, False, most, False)
        for most in (800, 300, 80)
    ),
    Detail(f"the players’ accounts, {_EXTRAS} are left out", False, False, 0, False),
)


def chronicle_page(chronicle: Chronicle, most_bytes: int = MAX_BYTES) -> bytes:
    """In as much detail as fits. The page says what, if anything, it leaves out."""
    artist = _Artist(chronicle)
    for detail in _DETAILS:
        artist.gallery = Gallery()
        page = bytearray()
        for piece in _template().generate(chronicle=chronicle, detail=detail, draw=artist):
            page += piece.encode()
            if len(page) > most_bytes:
                break
        else:
            return bytes(page)
    raise Refusal("This campaign's chronicle is too large for Discord. /campaign log still has all of it.")


class _Artist:
    """Draws what the template asks for. A gang has one badge all through the page."""

    def __init__(self, chronicle: Chronicle) -> None:
        self.gallery = Gallery()
        self._chronicle = chronicle
        self._marks = emblems(chronicle.gangs.values())
        self._fields: dict[Sector, Drawing] = {}

    def badge(self, gang: int) -> Markup:
        return self.gallery.icon(badge(self._marks[gang])) if gang in self._marks else Markup()

    def colour(self, gang: int) -> str:
        return gang_colour(gang) if gang else palette.STEEL

    def map(self, sector: Sector, arrows: bool) -> Markup:
        sector = sector if arrows else replace(sector, attacks=())
        if sector not in self._fields:
            self._fields[sector] = sector_map.field(sector, self._marks)
        field = self._fields[sector]
        picture = self.gallery.svg(field, alt_text(sector_map.descriptions(sector)))
        return Markup('<div class="map" style="--domes:{:.1f}">{}</div>').format(field.width / PITCH, picture)

    def picture(self, digest: str) -> str:
        """As an address that holds the picture itself."""
        return f"data:image/webp;base64,{b64encode(self._chronicle.pictures[digest]).decode()}"

    def key(self, sector: Sector) -> Markup:
        minor = " a small dome a minor territory," if sector_map.has_minor_ground(sector) else ""
        words = f"Key: a fort is a gang's home,{minor} and a solid arrow a battle for territory."
        return self.gallery.svg(sector_map.key(sector), words)

    def charts(self) -> list[Markup]:
        trends = self._chronicle.trends
        return [
            self.gallery.svg(chart.panel(trends, measure, self._marks), chart.ranking(trends, measure))
            for measure in Measure
        ]


@cache
def _template() -> Template:
    pages = Environment(
        loader=PackageLoader("bot.pictures"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters.update(counted=counted, listed=listed, figure="{:,}".format)
    pages.globals.update(
        palette=palette,
        font=b64encode(FONT_FILE.read_bytes()).decode(),
        wall=b64encode(jpeg(grime.wall())).decode(),
    )
    return pages.get_template("chronicle.html")
