"""Reaching someone in the channel although their DMs are open."""

from engine.model.pace import DAY
from tests.bot.delivery.test_dms import pings, write
from tests.bot.server import text_of


async def nudged(server, by):
    await server.arrange(
        lambda turn: [setattr(each, "at", turn.now - DAY) for each in turn.campaign.reach.pokes.values()]
    )
    await by.slash("nudge")


async def test_a_player_can_choose_mentions_and_go_back_to_dms(server):
    a, _ = await server.open_campaign(2)
    more = await (await a.slash("todo")).click("More")
    choice = await (await more.pick("DMs or mentions")).click("By a mention")
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    await server.arrange(write("For your eyes only"))
    assert not a.dms() and len(pings(server, a)) == 1
    assert not any("your eyes" in text_of(message) for message in server.posted())
    await choice.click("By DM")
    assert "For your eyes only" in (await a.slash("todo")).text
    await server.arbitrator.slash("nudge")
    assert "A nudge" in [dm.title for dm in a.dms()]


async def test_a_player_who_ignores_dms_is_mentioned_too_until_they_tap_in_one(server):
    a, b = await server.open_campaign(2, start=True)
    [board] = [message for message in server.posted() if message.pinned]
    assert f"<@{a.id}>" in text_of(board) and not board.mentions
    await b.slash("declare skirmish", opponent="Ashes")
    await (await b.looking_at(board).click("Nudge")).click("Confirm")
    assert not pings(server, a)
    await nudged(server, b)
    assert len(pings(server, a)) == 1 and [dm.title for dm in a.dms()].count("A nudge") == 2
    await (await server.arbitrator.slash("arbitrator advance", gang="Ashes")).click("Confirm")
    assert len(pings(server, a)) == 2  # for the battle, without waiting for reminders
    await next(dm for dm in reversed(a.dms()) if "Report result" in dm.buttons).click("Report result")
    await nudged(server, b)
    assert len(pings(server, a)) == 2 and not pings(server, b)
