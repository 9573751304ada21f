"""/map, /campaign standings and chronicle, /help, /rules and /roll."""

import msgspec
from markdown_it import MarkdownIt

from bot.pictures import files
from engine.model.history import AMENDMENT, CYCLE
from engine.model.tables import Row, Table
from engine.model.trade import Ware
from tests.bot.server import text_of

NASTY = "<b>x</b> **y** [z](http://a.b) @everyone"


async def test_the_map_has_alt_text_and_is_drawn_once(server, monkeypatch):
    ashes, _ = await server.open_campaign(2)
    refused = await ashes.slash("map", share=True)
    assert refused.private and "/campaign start" in refused.text
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    own = await ashes.slash("map")
    monkeypatch.setattr(files, "paint", None)
    shared = await ashes.slash("map", share=True)
    assert own.private and not shared.private
    assert "Blades" in shared.message.attachments[0].description


async def test_the_chart_is_read_and_drawn_again_only_when_it_would_differ(server, monkeypatch):
    ashes, _ = await server.open_campaign(2)
    assert not (await ashes.slash("campaign standings")).message.attachments
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    history, reads = server.bot.referee.history, []
    records = history.records
    monkeypatch.setattr(history, "records", lambda *asked: reads.append(asked) or records(*asked))
    first = await ashes.slash("campaign standings")
    with monkeypatch.context() as no_painter:
        no_painter.setattr(files, "paint", None)
        assert (await ashes.slash("campaign standings")).message.attachments
    assert [kind for _, kind in reads] == [CYCLE, AMENDMENT]
    assert first.message.attachments and "Ashes" in first.text
    await server.arrange(lambda turn: setattr(turn.game.gangs[1], "credits", 9_000))
    assert "Ashes 9,570" in (await ashes.slash("campaign standings")).message.attachments[0].description


async def test_the_chronicle_replaces_a_working_reply(server):
    ashes, _ = await server.open_campaign(2, start=True)
    shown = await ashes.slash("campaign chronicle")
    callback = [request for request in server.env.http_requests if request.path.endswith("/callback")][-1]
    assert "Working" in callback.json["data"]["embeds"][0]["title"]
    assert shown.private and "Working" not in shown.text
    assert b"Blades" in await shown.message.attachments[0].read()


async def test_learning_needs_no_campaign(server):
    sam = server.person("Sam")
    assert "Someone with Manage Channels" in (await sam.slash("help")).text
    assert "you are its Arbitrator" in (await server.arbitrator.slash("help")).text
    assert "/gang found" in (await sam.slash_in_dm("help")).text
    assert (await sam.slash_in_dm("rules", topic="lie lo")).title == "Lie Low"
    assert (await sam.suggestions("rules", "topic", "blab"))[0] == "Blabbermouth"
    assert len(await sam.suggestions("rules", "topic")) == len(await sam.suggestions("roll", "dice")) == 25
    assert (await sam.slash("rules", topic="scavenge")).private
    assert (await sam.slash_in_dm("roll", dice="D3+3")).title in ("4", "5", "6")
    assert not (await sam.slash("roll", dice="explore")).private
    assert (await sam.slash("roll", dice="D0")).private


async def test_help_leads_to_the_next_move_and_a_roll_changes_nothing(server):
    ashes, _ = await server.open_campaign(2, start=True)
    assert (await (await ashes.slash("help")).click("My move")).title == "Declare your action"
    before = await server.read(lambda scene: msgspec.msgpack.encode(scene.campaign))
    assert len({(await ashes.slash("roll", dice="D1000000")).title for _ in range(3)}) > 1
    assert await server.read(lambda scene: msgspec.msgpack.encode(scene.campaign)) == before


async def test_names_stay_text(server):
    ashes, _ = await server.open_campaign(2, start=True)

    def rename(turn):
        turn.game.name = turn.game.gangs[1].name = turn.game.territories[1].name = NASTY
        turn.game.wares["nasty"] = Ware(NASTY, 5)
        turn.game.tables["doc"] = Table(NASTY, "D6", (Row(roll="1-6", name=NASTY, text=NASTY),), NASTY)

    await server.arrange(rename)
    for command, options in [
        ("help", {}),
        ("gang show", {"share": True}),
        ("campaign standings", {"share": True}),
        ("rules", {"topic": "doc", "share": True}),
        ("rules", {"topic": NASTY, "share": True}),
        ("roll", {"dice": "doc"}),
        ("campaign chronicle", {"share": True}),
    ]:
        message = (await ashes.slash(command, **options)).message
        assert "everyone" in text_of(message) and not message.mention_everyone and not message.content
        for embed in message.embeds:
            texts = [embed.title, embed.description, *(part for f in embed.fields for part in (f.name, f.value))]
            page = MarkdownIt().render("\n\n".join(filter(None, texts)))
            assert not [markup for markup in ("<b>", "<strong>y", "<a ") if markup in page], command
    page = await message.attachments[0].read()
    assert b"&lt;b&gt;x" in page and b"<b>x" not in page
    picture = (await ashes.slash("map", share=True)).message
    assert NASTY in picture.attachments[0].description and not picture.content


async def test_an_unsure_rule_or_roll_is_asked_privately_and_shared_once_chosen(server):
    sam = server.person("Sam")
    asked = await sam.slash("roll", dice="bottle")
    assert asked.private and "rolled nothing" in asked.text
    await asked.click("Old Battle Wound")
    assert [message.embeds[0].title for message in server.channel.history() if not message.flags.ephemeral] == [
        "Old Battle Wound"
    ]
    asked = await sam.slash("rules", topic="bottle")
    assert (await asked.click("Iron Will")).title == "Iron Will"
