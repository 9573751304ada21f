from engine.model.pace import DAY

SCHEDULE = {"when": "every other thursday 7pm", "tables": 2, "zone": "London"}


async def events(server):
    with server.env.time_context():
        return await server.bot.get_guild(server.guild.id).fetch_scheduled_events()


async def test_the_scheduled_event_follows_the_night_through_a_restart_a_move_and_the_end(server):
    await server.open_campaign(gangs=2)
    menu = await server.arbitrator.slash("night schedule", **SCHEDULE)
    [event] = await events(server)
    assert event.name == "Club night: Test campaign"
    assert f"<t:{event.start_time.timestamp():.0f}:f>" in menu.text

    await server.restart()
    night = await (await server.arbitrator.slash("night schedule")).pick(menu.menu.options[0].label)
    await (await night.click("Move it")).submit("friday")
    [moved] = await events(server)
    assert (moved.id, (moved.start_time - event.start_time).total_seconds()) == (event.id, DAY)

    await (await (await server.arbitrator.slash("night schedule")).click("Stop them")).click("Confirm")
    assert await events(server) == []


async def test_a_refused_event_is_asked_for_once_and_breaks_nothing(server):
    ashes, blades = await server.open_campaign(gangs=2, start=True)
    path = f"/guilds/{server.guild.id}/scheduled-events"
    server.env.inject_error("POST", path, status=403, code=50013, times=None)
    await server.arbitrator.slash("night schedule", **SCHEDULE)
    assert "No battle is waiting" in (await ashes.slash("night plan")).text
    await ashes.slash("declare skirmish", opponent="Blades")
    await (await blades.slash("declare skirmish", opponent="Ashes")).click("Confirm and reveal")
    assert sum(each.method == "POST" and each.path.endswith(path) for each in server.env.http_requests) == 1

    shared = await ashes.slash("night plan", share=True)
    [picture] = shared.message.attachments
    assert not shared.private
    assert "Round 2, table 1" in picture.description


async def test_deleting_the_campaign_deletes_its_event(server):
    await server.open_campaign()
    await server.arbitrator.slash("night schedule", **SCHEDULE)
    assert await events(server)
    await (await (await server.arbitrator.slash("campaign delete")).click("Confirm")).submit("Test campaign")
    assert await events(server) == []
