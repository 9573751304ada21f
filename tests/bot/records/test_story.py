from base64 import b64encode
from io import BytesIO
from random import Random

from PIL import Image

from engine.model.tales import MAX_TALE_PICTURE_BYTES


def photograph():
    file = BytesIO()
    Image.frombytes("RGB", (60, 40), Random(1).randbytes(7200)).resize((1200, 800)).save(file, "JPEG")
    return "sump.jpg", file.getvalue()


async def chronicle(server, channel=None):
    [file] = (await server.arbitrator.slash("campaign chronicle", channel)).message.attachments
    return (await file.read()).decode()


async def test_a_story_reaches_the_channel_log_chronicle_and_export_and_an_undo_takes_it_back(server):
    [player, _] = await server.open_campaign(2)
    story = {"title": "The <flood>", "text": "It rose **fast**, @everyone.", "picture": photograph()}
    assert "Only this campaign's Arbitrator" in (await player.slash("arbitrator story", **story)).text
    broken = story | {"picture": ("sump.jpg", b"not a picture")}
    assert "cannot read that as a picture" in (await server.arbitrator.slash("arbitrator story", **broken)).text
    await server.arbitrator.slash("arbitrator story", **story)
    told = await server.bot.referee.history.last_entry(server.campaign)

    def card(id=None):
        return next(m for m in server.posted() if (m.id == id if id else "It rose" in player.looking_at(m).text))

    posted = card()
    image = await posted.attachments[0].read()
    assert len(image) <= MAX_TALE_PICTURE_BYTES and Image.open(BytesIO(image)).width == 1024
    assert "@everyone" not in player.looking_at(posted).text
    assert "It rose" in (await player.slash("campaign log", kind="story")).text

    await server.restart()
    [file] = (await server.arbitrator.slash("campaign export")).message.attachments
    elsewhere = server.guild.create_text_channel("second")
    await server.arbitrator.slash("campaign import", elsewhere, file=(file.filename, await file.read()))
    page = await chronicle(server, elsewhere)
    assert "The &lt;flood&gt;" in page and b64encode(image).decode() in page

    await (await server.arbitrator.slash("arbitrator undo")).click("Confirm undo")
    assert "Undone" in player.looking_at(card(posted.id)).text and not card(posted.id).attachments
    assert "It rose" not in await chronicle(server)
    assert "UNDONE" in (await player.slash("campaign log", kind="story")).text
    await (await server.arbitrator.slash("arbitrator undo", to=str(told))).click("Confirm undo")
    assert await card(posted.id).attachments[0].read() == image
