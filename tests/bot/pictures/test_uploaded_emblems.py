"""A gang's own emblem, from the upload to the map, and through undo, export and deletion."""

from io import BytesIO

import pytest
from PIL import Image

from bot.gang_colours import gang_colour
from bot.pictures.album import Album
from bot.pictures.emblems import emblems
from bot.pictures.files import emblem_picture
from engine.model.campaign import Actor
from engine.model.pictures import PICTURE
from engine.model.refusal import Refusal
from engine.model.sector import Holder
from engine.model.sector_snapshot import sector
from engine.readers.pictures import read_picture
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up

MAGENTA = (255, 0, 255)


def file_of(size=(300, 200), kind="PNG", mode="RGB", **options):
    file = BytesIO()
    Image.new("RGB", (1, 1), MAGENTA).convert(mode).resize(size).save(file, kind, **options)
    return file.getvalue()


def shows_the_upload(attachment):
    colours = Image.open(BytesIO(attachment.body)).convert("RGB").getcolors(2**24)
    return sum(count for count, (red, green, blue) in colours if min(red, blue) > 235 and green < 25) > 500


def test_a_photograph_is_shrunk_turned_upright_and_stripped():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "taken at home"  # on its side, and with a description
    kept = read_picture(file_of(kind="JPEG", exif=exif) + b"trailing", 192).image
    assert Image.open(BytesIO(kept)).size == (128, 192)
    assert b"home" not in kept and b"trailing" not in kept


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b"<svg/>", "cannot read"),
        (lambda: file_of()[:80], "cannot read"),
        (lambda: file_of(kind="TIFF"), "cannot read"),
        (lambda: bytes(8 * 2**20 + 1), "8 MB"),
        (lambda: file_of((5_001, 5_000), mode="1"), "25 million pixels"),
    ],
)
def test_what_cannot_be_kept_is_refused_with_the_cause(content, why):
    with pytest.raises(Refusal, match=why):
        read_picture(content(), 192)


def test_a_damaged_picture_from_an_export_leaves_an_empty_frame():
    mark = emblems([Holder(1, "Rats", "a")], {"a": b"not a picture"})[1]
    assert not shows_the_upload(emblem_picture(1, mark))


async def test_an_emblem_is_worn_and_follows_export_undo_and_deletion(server):
    ashes, _ = await server.open_campaign(2)
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    referee = server.bot.referee
    album = Album(referee, server.campaign)
    assert "Attach a picture" in (await ashes.slash("gang emblem")).text
    assert not shows_the_upload(await album.map(await server.read(lambda scene: sector(scene.game))))

    await ashes.slash("gang emblem", picture=("ours.png", file_of()))
    for [*_, embed] in (server.posted()[-1].embeds, (await ashes.slash("gang show")).message.embeds[:1]):
        assert str(embed.colour) == gang_colour(1) and "emblem-1.png" in embed.thumbnail.url
    assert shows_the_upload(await album.emblem(1)) and not shows_the_upload(await album.emblem(2))
    assert shows_the_upload(await album.map(await server.read(lambda scene: sector(scene.game))))

    arbitrator = Actor(server.arbitrator.member.id, "Arbitrator")
    copy = await bring_up(referee, (await export(referee, server.campaign, arbitrator)).body, 1, 2, arbitrator)
    assert shows_the_upload(await Album(referee, copy).emblem(1))
    await referee.delete(copy, arbitrator)
    assert await referee.history.records(copy, PICTURE) == []

    await ashes.slash("gang emblem", remove=True)
    assert not shows_the_upload(await album.emblem(1))
    preview = await server.arbitrator.slash("arbitrator undo")
    await preview.click(preview.buttons[0])
    assert shows_the_upload(await album.emblem(1))
