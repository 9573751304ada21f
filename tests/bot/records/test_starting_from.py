from engine.model.trade import Ware
from engine.rules.necromunda.roster_sync.price_list import UploadPrices


async def last_season(server):
    players = await server.open_campaign(2)
    await server.play(UploadPrices((Ware("Sump Gin", 35),)), server.arbitrator)
    form = await (await server.arbitrator.slash("campaign settings")).pick("Starting credits")
    await (form if form.modal else await form.click("Starting credits")).submit("1,200")
    return players, server.guild.create_text_channel("next")


async def test_gangs_are_carried_over_and_a_cut_survives_a_restart_and_an_undo(server):
    [player, _], server.channel = await last_season(server)
    assert await server.arbitrator.suggestions("campaign create", "from") == ["Test campaign"]
    await server.arbitrator.slash("campaign create", name="Season two", budget=500, **{"from": "test CAMPAIGN"})
    assert await server.read(lambda s: (s.game.settings.starting_credits, [*s.game.wares])) == (1200, ["sumpgin"])
    prompt = player.dms()[-1]
    assert prompt.title == "Cut Ashes to 500 credits"
    await server.restart()
    marked = await (await prompt.click("Mark fighters")).pick("Gunner")
    assert "leaves behind Gunner. It keeps 30 credits" in marked.text
    await marked.click("Confirm my choice")
    assert await server.read(lambda s: (len(s.game.gangs[1].fighters), s.game.gangs[1].wealth)) == (4, 500)
    await (await server.arbitrator.slash("arbitrator undo")).click("Confirm undo")
    assert await server.read(lambda s: len(s.game.gangs[1].fighters)) == 5
    assert (await player.slash("todo")).title == "Cut Ashes to 500 credits"


async def test_another_organiser_can_start_from_the_file_but_not_from_the_campaign(server):
    [player, _], channel = await last_season(server)
    assert "Only this campaign's Arbitrator" in (await player.slash("campaign export", house_rules=True)).text
    [file] = (await server.arbitrator.slash("campaign export", house_rules=True)).message.attachments
    body = await file.read()
    assert file.filename == "test-campaign-house-rules.json" and b"Ashes" not in body
    await server.arrange(lambda turn: setattr(turn.campaign, "arbitrators", [player.id]))
    await server.arrange(lambda turn: turn.campaign.seat(2, server.arbitrator.id))
    server.channel, organiser, upload = channel, server.arbitrator, (file.filename, body)
    assert await organiser.suggestions("campaign create", "from") == []
    for options, cause in [
        ({"from": "Test campaign", "gangs": True}, "Only an Arbitrator of the earlier campaign"),
        ({"file": upload, "gangs": True}, "Gangs come from an earlier campaign"),
        ({"file": upload, "from": "Test campaign"}, "not both"),
        ({"file": (file.filename, body[:-9])}, "not whole JSON"),
    ]:
        assert cause in (await organiser.slash("campaign create", name="Ours", **options)).text
    assert server.campaign is None
    await organiser.slash("campaign create", name="Ours", file=upload)
    game = await server.read(lambda scene: scene.game)
    assert (game.name, game.settings.starting_credits, [*game.wares], game.gangs) == ("Ours", 1200, ["sumpgin"], {})


async def test_of_two_campaigns_with_one_name_the_organiser_says_which(server):
    _, server.channel = await last_season(server)
    await server.open_campaign()
    server.channel = server.guild.create_text_channel("third")
    refused = await server.arbitrator.slash("campaign create", name="Three", **{"from": "Test campaign"})
    assert "More than one campaign of yours" in refused.text and server.campaign is None
    _, older = await server.arbitrator.suggestions("campaign create", "from", "Test")
    await server.arbitrator.slash("campaign create", name="Three", **{"from": older})
    assert await server.read(lambda scene: scene.game.settings.starting_credits) == 1200
