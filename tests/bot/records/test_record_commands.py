import json

from engine.rules.necromunda.gangs.books import add_credits


async def pay(server, amount, why="A windfall"):
    await server.arrange(lambda turn: add_credits(turn, turn.game.gangs[1], amount, why))


async def credits(server):
    return await server.read(lambda scene: scene.game.gangs[1].credits)


def channel_text(server, viewer, channel=None):
    messages = (channel or server.channel).history()
    return "\n".join(viewer.looking_at(message).text for message in messages if not message.flags.ephemeral)


async def test_an_undo_is_previewed_again_when_play_moves_on_and_survives_a_restart(server):
    [player, _] = await server.open_campaign(2, start=True)
    before = await credits(server)
    await pay(server, 40)
    assert "Only this campaign's Arbitrator" in (await player.slash("arbitrator undo")).text
    assert await player.suggestions("arbitrator undo", "to") == []
    [point, *_] = await server.arbitrator.suggestions("arbitrator undo", "to")
    preview = await server.arbitrator.slash("arbitrator undo", to=point, reason="Paid by mistake")
    assert preview.private and "A windfall" in preview.text
    await pay(server, 2, "Loose change")
    assert (await server.arbitrator.suggestions("arbitrator undo", "to"))[1] == point
    await server.restart()
    again = await preview.click("Confirm undo")
    assert "moved on" in again.text and "Loose change" in again.text and await credits(server) == before + 42
    assert f"Back at entry {point}" in (await again.click("Confirm undo")).text
    assert await credits(server) == before and "Paid by mistake" in channel_text(server, player)


async def test_a_former_arbitrators_buttons_are_refused(server):
    [player, _] = await server.open_campaign(2)
    await pay(server, 40)
    before = await credits(server)
    undo, deletion = [await server.arbitrator.slash(command) for command in ("arbitrator undo", "campaign delete")]
    undo = await undo.click("Further back")
    form = await deletion.click("Confirm")
    await server.arrange(lambda turn: setattr(turn.campaign, "arbitrators", [player.id]))
    for answer in (undo.click("Confirm undo"), undo.click("Further back"), form.submit("Test campaign")):
        assert "Only this campaign's Arbitrator" in (await answer).text
    assert await credits(server) == before


async def test_anyone_in_the_channel_pages_through_a_filtered_log(server):
    await server.open_campaign(2)
    for number in range(10):
        await pay(server, 1, f"Job {number} @everyone")
    newest = await server.person("Onlooker").slash("campaign log", gang="ashes", kind="credits")
    assert newest.private and "Job 9" in newest.text and "Job 0" not in newest.text and newest.buttons == ["Older"]
    assert "@everyone" not in newest.text
    await server.restart()
    older = await newest.click("Older")
    assert older.message.id == newest.message.id and "Job 0" in older.text and "Blades" not in older.text
    assert "Job 9" in (await older.click("Newer")).text


async def test_a_campaign_is_exported_imported_elsewhere_and_claimed(server):
    [player, rival] = await server.open_campaign(2, start=True)
    assert "Only this campaign's Arbitrator" in (await player.slash("campaign export")).text
    [attached] = (await server.arbitrator.slash("campaign export")).message.attachments
    body = await attached.read()
    assert json.loads(body)["campaign"]["game"]["name"] == "Test campaign" and str(player.id).encode() not in body

    elsewhere, file = server.guild.create_text_channel("second"), ("campaign.json", body)
    assert "Manage Channels" in (await player.slash("campaign import", elsewhere, file=file)).text
    assert "already being played" in (await server.arbitrator.slash("campaign import", file=file)).text
    damaged = await server.arbitrator.slash("campaign import", elsewhere, file=("campaign.json", body[:-9]))
    assert "damaged" in damaged.text and server.bot.referee.campaign_in(elsewhere.id) is None

    dms = [len(person.dms()) for person in (player, rival, server.arbitrator)]
    assert "is imported" in (await server.arbitrator.slash("campaign import", elsewhere, file=file)).text
    assert [len(person.dms()) for person in (player, rival, server.arbitrator)] == dms
    [arrival] = [message for message in elsewhere.history() if "Claim your gang" in player.looking_at(message).text]
    await (await player.looking_at(arrival).click("Claim a gang")).pick("Ashes")
    assert len(player.dms()) == dms[0]
    await server.arbitrator.dms()[-1].click("Approve")
    assert any("Declare your action" in dm.text for dm in player.dms()[dms[0] :])


async def test_a_campaign_is_deleted_only_after_its_name_is_typed(server):
    [player, _] = await server.open_campaign(2)
    assert "Only this campaign's Arbitrator" in (await player.slash("campaign delete")).text
    warning = await server.arbitrator.slash("campaign delete")
    assert "nothing was deleted" in (await (await warning.click("Confirm")).submit("yes")).text and server.campaign
    gone = await (await warning.click("Confirm")).submit("test campaign")
    assert not gone.private and "is deleted" in gone.text and server.campaign is None
    assert "no longer exists" in (await warning.click("Confirm")).text
