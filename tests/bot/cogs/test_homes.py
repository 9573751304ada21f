"""Where a campaign may live, and reaching one that has lost its place."""

import json

import discord

from engine.model.game import Phase
from tests.bot.server import text_of

HOSTING = discord.Permissions(manage_channels=True)
MANAGING = discord.Permissions(manage_guild=True, manage_channels=True)


async def test_a_server_manager_recovers_a_campaign_with_no_channel_and_no_arbitrator(server):
    ashes, _ = await server.open_campaign(gangs=2)
    campaign, new = server.campaign, server.guild.create_text_channel("new")
    manager = server.person("Manager", roles=[server.guild.create_role("Admin", permissions=MANAGING)])
    host = server.person("Host", roles=[server.guild.create_role("Host", permissions=HOSTING)])
    await server.env.settle()
    assert "has been deleted" in (await manager.slash("campaign move", new)).text  # only then may they

    await server.bot.http.delete_channel(server.channel.id)
    await server.env.settle()
    for other in (ashes, host):
        assert "Only a campaign's Arbitrator" in (await other.slash("campaign move", new)).text
    await manager.slash("campaign move", new)
    assert server.bot.referee.campaign_in(new.id) == campaign
    told = "\n".join(map(text_of, new.history()))
    assert "as a server manager" in told and "/arbitrator appoint" in told

    await manager.slash("arbitrator appoint", new, user=ashes.member)
    assert (await ashes.slash("campaign settings", new)).menu


async def test_an_ended_campaign_keeps_its_chronicle_and_export_when_another_takes_its_channel(server):
    await server.open_campaign(gangs=2)
    await server.arrange(lambda turn: setattr(turn.game, "phase", Phase.ENDED))
    await server.arbitrator.slash("campaign create", name="Second season")
    onlooker = server.person("Onlooker")
    assert "Second season" in (await onlooker.slash("campaign status")).text

    which = await onlooker.slash("campaign chronicle", share=True)
    assert [label.partition(",")[0] for label in which.buttons] == ["Second season (#campaign", "Test campaign (ended"]
    await which.click("Test campaign")
    chronicle = server.posted()[-1]
    assert "The chronicle of Test campaign" in text_of(chronicle) and chronicle.attachments

    assert "Only this campaign's" in (await (await onlooker.slash("campaign export")).click("Test campaign")).text
    exported = await (await server.arbitrator.slash("campaign export")).click("Test campaign")
    [file] = server.channel.history(viewer=server.arbitrator.member)[-1].attachments
    assert exported.private and "Test campaign" in json.dumps(json.loads(await file.read()))


async def test_a_voice_channels_chat_cannot_hold_a_campaign(server):
    await server.open_campaign()
    voice = server.guild.create_voice_channel("lounge")
    await server.env.settle()
    for command, options in (("create", {"name": "Other"}), ("import", {"file": ("x.json", b"{}")}), ("move", {})):
        assert "voice channel" in (await server.arbitrator.slash(f"campaign {command}", voice, **options)).text
    assert server.bot.referee.campaign_in(voice.id) is None


async def test_commands_are_for_servers_that_have_added_the_bot(server):
    registered = await server.bot.http.get_global_commands(server.bot.application_id)
    assert registered and all(command["integration_types"] == [0] for command in registered)
