from engine.model.questions import typed
from engine.rules.kernel.answers import Answer


async def declare(server, player, *labels):
    await server.play(Answer("Declare", tuple(map(typed, labels))), player)


def board(server):
    [pinned] = server.channel.pinned_messages()
    return pinned


def card(server, title):
    return next(message for message in server.posted() if title in message.embeds[-1].title)


async def test_the_board_holds_the_map_and_uploads_it_again_only_when_it_changes(server):
    ashes, blades = await server.open_campaign(2, start=True)
    [before] = board(server).attachments
    assert "Ashes" in before.description

    await declare(server, ashes, "Skirmish", "Blades")
    assert "declared" in board(server).embeds[0].fields[0].value
    assert [picture.id for picture in board(server).attachments] == [before.id]

    await declare(server, blades, "Develop", "Recover", "Confirm and reveal")
    [after] = board(server).attachments
    assert after.id != before.id


async def test_a_late_announcement_shows_the_map_as_it_stood(server):
    ashes, blades = await server.open_campaign(2, start=True)
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50001, times=None)
    await declare(server, ashes, "Skirmish", "Blades")
    await declare(server, blades, "Develop", "Recover", "Confirm and reveal")
    for _ in range(2):
        await server.play(Answer("Advance-", (typed("Confirm"),)), server.arbitrator)
    server.env.backend.faults.clear()
    await server.arbitrator.slash("arbitrator adjust", gang="Ashes", stat="heat", amount=1)
    [picture] = card(server, "the reveal").attachments
    assert "Cycle 1" in picture.description
    assert "Cycle 2" in board(server).attachments[0].description


async def test_without_attach_files_the_story_is_posted_without_its_picture(server):
    ashes, blades = await server.open_campaign(2, start=True)
    await declare(server, ashes, "Skirmish", "Blades")
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=403, code=50013)
    await declare(server, blades, "Develop", "Recover", "Confirm and reveal")
    reveal = card(server, "the reveal")
    assert (reveal.attachments, reveal.embeds[-1].image.url) == ([], None)
