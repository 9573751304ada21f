import discord

from engine.model.game import Phase
from engine.model.pace import DAY, HOUR
from tests.bot.server import text_of


def phase(scene):
    return scene.game.phase


def channel_text(channel):
    return "\n".join(text_of(message) for message in channel.history() if not message.flags.ephemeral)


async def test_a_deadline_shows_on_the_board_survives_a_restart_and_takes_the_defaults(server):
    ashes, blades = await server.open_campaign(gangs=2, start=True)
    await server.arbitrator.slash("arbitrator deadline", part="Declarations", when="1 day")
    [due] = await server.read(lambda scene: {deadline.due for deadline in scene.campaign.pace.deadlines.values()})
    assert any(
        "Deadlines" in text_of(post) and f"<t:{due}:R>" in text_of(post) for post in server.posted() if post.pinned
    )
    await ashes.slash("declare skirmish", opponent="Blades")
    await server.restart()
    await server.env.advance_time(DAY - HOUR)
    warning = blades.dms()[-1]
    assert warning.title == "A deadline is near" and f"<t:{due}:R>" in warning.text
    assert (await warning.click("My move")).title == "Declare your action"
    assert not any(dm.title == "A deadline is near" for dm in ashes.dms())
    await server.env.advance_time(HOUR + 5)
    assert await server.read(phase) is Phase.ACTIONS
    assert "I take the safe defaults for Blades" in channel_text(server.channel)


async def test_a_deadline_that_passes_while_the_bot_is_down_is_put_back(server):
    ashes, _ = await server.open_campaign(gangs=2, start=True)
    await server.arbitrator.slash("arbitrator deadline", part="Declarations", when="1 day")
    await server.bot.remove_cog("Timekeeping")
    await server.env.advance_time(3 * DAY)
    await server.restart()
    await server.env.advance_time(60)
    assert await server.read(phase) is Phase.DECLARATIONS
    assert ashes.dms()[-1].title == "A deadline is near" and "put back" in channel_text(server.channel)
    await server.env.advance_time(DAY)
    assert await server.read(phase) is not Phase.DECLARATIONS


async def test_a_reminder_finds_that_a_player_has_left_the_server_and_one_tap_carries_on(server):
    _, blades = await server.open_campaign(gangs=2, start=True)
    server.guild.remove_member(blades.member)
    await server.env.advance_time(2 * DAY + 60)
    ruling = server.arbitrator.dms()[-1]
    assert ruling.title == "The player of Blades has left the server"
    await ruling.click("Carry on without them")
    assert await server.read(lambda scene: (list(scene.campaign.seats), len(scene.present()))) == ([1], 1)


async def test_a_gang_is_handed_over_and_its_new_player_is_asked_to_declare(server):
    ashes, _ = await server.open_campaign(gangs=2, start=True)
    sam = server.person("Sam")
    await ashes.slash("declare skirmish", opponent="Blades")
    await server.arbitrator.slash("arbitrator seat", gang="ashes", player=sam.member)
    assert "Declare your action" in [dm.title for dm in sam.dms()]
    assert "You have no gang" in (await ashes.slash("declare show")).text
    assert "Remove the gang" in (await server.arbitrator.slash("arbitrator seat", gang="Blades")).buttons


async def test_a_server_manager_appoints_an_arbitrator_and_a_player_cannot(server):
    [player] = await server.open_campaign(gangs=1)
    role = server.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    manager = server.person("Manager", roles=[role])
    assert "Only this campaign's Arbitrator" in (await player.slash("arbitrator appoint", user=player.member)).text
    await manager.slash("arbitrator appoint", user=player.member)
    await server.arbitrator.slash("arbitrator dismiss")
    assert await server.read(lambda scene: scene.campaign.arbitrators) == [player.id]
    assert "as a server manager" in channel_text(server.channel)
    assert "needs an Arbitrator" in (await player.slash("arbitrator dismiss")).text


async def test_a_campaign_moves_with_its_board_and_can_be_brought_back(server):
    ashes, _ = await server.open_campaign(gangs=2, start=True)
    campaign, new = server.campaign, server.guild.create_text_channel("new")
    await server.env.settle()
    assert "Arbitrator" in (await ashes.slash("campaign move", channel=new)).text
    await server.arbitrator.member.slash(server.channel, "campaign move", to=new)
    assert "has moved here" in channel_text(new)
    assert any("Waiting for" in text_of(message) for message in new.history() if message.pinned)
    [signpost] = (message for message in server.channel.history() if message.pinned)
    assert (signpost.content, signpost.embeds) == (f"This campaign has moved to <#{new.id}>.", [])
    assert not (signpost.components or signpost.attachments)
    assert (await ashes.slash("todo", channel=new)).title == "Declare your action"
    assert "no campaign in this channel" in (await ashes.slash("todo")).text
    await server.arbitrator.slash("campaign move")
    assert server.campaign == campaign


async def test_a_campaign_does_not_move_in_on_another_and_a_dm_asks_which_is_meant(server):
    await server.open_campaign()
    first, other = server.campaign, server.guild.create_text_channel("other")
    await server.arbitrator.slash("campaign create", channel=other, name="Second")
    refused = await server.arbitrator.slash("campaign move", to=other)
    assert "Second is already being played" in refused.text and server.campaign == first
    which = await server.arbitrator.slash_in_dm("arbitrator deadline", part="Battles", when="1 week")
    await which.click("Test campaign")
    assert await server.read(lambda scene: scene.campaign.pace.allowed) == {"Battles": "1 week"}


async def test_a_club_moves_in(server):
    ashes, _ = await server.open_campaign(gangs=2)
    guide = await server.arbitrator.slash("campaign move-in", cycle=5)
    guide = await (await guide.pick("Ashes")).submit("Old Ruins, Slag Furnace", "210", "4", "3", "2")
    await (await guide.click("Play cycle 5")).click("Confirm")
    move = await ashes.slash("todo")
    assert move.title == "Declare your action" and "Cycle 5" in move.text
