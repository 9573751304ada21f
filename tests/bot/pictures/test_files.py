import asyncio
import threading
from io import BytesIO

import pytest
from PIL import Image

from bot.pictures import files
from bot.pictures.files import chart_picture, draw_chart, draw_map, map_picture, write_chronicle
from engine.model.actions import Action, ActionKind, Declaration
from engine.model.game import Phase
from engine.model.sector_snapshot import sector
from engine.views.history import history, trends
from tests.bot.pictures.campaigns import mapped, played
from tests.club import Club


def pixels_like(picture, colour):
    image = Image.open(BytesIO(picture.body)).reduce(4)
    counts = image.getcolors(image.width * image.height)
    return sum(count for count, seen in counts if max(abs(a - b) for a, b in zip(seen, colour, strict=True)) < 45)


def test_ground_takes_the_colour_of_its_new_holder():
    club, sky_blue = mapped(2), (98, 192, 245)
    before = pixels_like(map_picture(sector(club.scene().game)), sky_blue)
    for territory in (3, 5, 7, 9):
        club.game.territories[territory].holder = 2
    assert pixels_like(map_picture(sector(club.scene().game)), sky_blue) > before * 1.2 > 0


def test_alt_text_tells_the_attacks_what_is_free_and_who_holds_what():
    club = mapped(2, each=3, names=["@everyone", "**<b>**"])
    for number, name in zip((3, 4, 5, 6), ("Mine", "Pit", "Den", "Still"), strict=True):
        club.game.territories[number].name = name
    club.game.territories[6].holder = 0
    club.game.actions = [Action(1, Declaration(ActionKind.TAKEOVER, territory=4))]
    assert map_picture(sector(club.scene().game)).description == (
        "Map of Test campaign: Cycle 1. @everyone attacks **<b>** for Pit. Free: Still. "
        "@everyone holds its home, Mine, Den. **<b>** holds its home, Pit."
    )


def test_the_largest_campaign_fits_discords_limits():
    club = mapped(40, each=8, names=[f"{'💀Ж' * 30} {number}" for number in range(40)])
    records = played(club, 2)
    club.game.actions = [Action(gang, Declaration(ActionKind.TAKEOVER, 41 + gang * 7)) for gang in range(1, 40)]
    for picture in (map_picture(sector(club.scene().game)), chart_picture(trends(club.scene(), records))):
        assert Image.open(BytesIO(picture.body)).format == "JPEG"
        assert len(picture.body) < 10 * 2**20
        assert 100 < len(picture.description.encode("utf-16-le")) // 2 <= 1024


def test_the_chart_is_described_by_its_latest_figures():
    club = mapped(2, each=2)
    records = played(club, 3)
    club.a.credits, club.b.credits = 30, 1_000_000
    assert "Wealth: Blades 1,000,570, Ashes 600." in chart_picture(trends(club.scene(), records)).description


@pytest.mark.parametrize("gangs", [0, 1])
async def test_a_campaign_that_has_not_started_can_be_drawn(gangs):
    scene = Club(gangs, cycle=0, phase=Phase.SETUP).scene()
    assert (await draw_map(sector(scene.game))).description == "Map of Test campaign: Setup."
    assert Image.open(BytesIO((await draw_chart(trends(scene, []))).body)).width == 1200
    assert b"Before the first shot" in (await write_chronicle(history(scene, []))).body


async def test_a_map_is_painted_once_and_off_the_event_loop(monkeypatch):
    painters, paint = [], files.paint
    monkeypatch.setattr(files, "paint", lambda *what: painters.append(threading.current_thread()) or paint(*what))
    club = mapped(2)
    club.a.name = "Never painted"
    await asyncio.gather(*(draw_map(sector(club.scene().game)) for _ in range(5)))
    assert len(painters) == 1
    assert painters[0] is not threading.current_thread()
    club.a.name = "Renamed"
    await draw_map(sector(club.scene().game))
    assert len(painters) == 2


async def test_a_painting_that_failed_is_tried_again(monkeypatch):
    club = mapped(2)
    club.a.name = "Out of memory"
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(files, "paint", lambda *_: 1 / 0)
        await draw_map(sector(club.scene().game))
    assert "Out of memory" in (await draw_map(sector(club.scene().game))).description
