"""Result first, the rest behind Details, and nothing told twice."""

from bot.delivery.marks import hidden, marks_in
from engine.rules.necromunda.gangs.books import add_credits
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.downtime.choice import ChooseDowntime


def earn(turn, *places):
    for place in places:
        roll = turn.roll(turn.game.gangs[1], "D6x10", "takings")
        add_credits(turn, turn.game.gangs[1], roll.total, place, roll)


async def test_details_open_after_a_restart_and_an_undo_and_the_footer_gives_the_log_number(server):
    a, _ = await server.open_campaign(2, start=True)
    opening = a.looking_at(next(each for each in server.posted() if "Cycle 1 begins" in a.looking_at(each).text))
    entry = await server.bot.referee.history.last_entry(server.campaign)
    assert "2D6" not in opening.text and "#" not in opening.text and f"Log entry {entry}" in opening.text
    await (await server.arbitrator.slash("arbitrator undo")).click("Confirm undo")
    assert await server.read(lambda scene: scene.game.cycle) == 0
    await server.restart()
    details = await opening.click("Details")
    assert details.private and "2D6" in details.text


async def test_long_news_is_summed_with_its_dice_behind_details(server):
    [a] = await server.open_campaign(1)
    await server.arrange(lambda turn: setattr(turn.game.gangs[1], "news", []))
    await server.arrange(lambda turn: earn(turn, "Slag", "Still", "Sump", "Sprawl"))
    credits, dm = await server.read(lambda scene: scene.game.gangs[1].credits), a.dms()[-1]
    assert f"Credits 1,000 → {credits:,}" in dm.text and "D6" not in dm.text
    assert (await dm.click("Details")).text.count("D6") == 4


async def test_news_is_in_one_dm_only_and_never_above_a_refusal(server):
    [a] = await server.open_campaign(1)
    for place, decision in (("Slag", ChooseDowntime()), ("Still", TradingPost())):
        await server.arrange(lambda turn, p=place, d=decision: (earn(turn, p), turn.open(turn.game.gangs[1], d)))
    first, second = a.dms()[-2:]
    assert "Slag" in first.text and "Slag" not in second.text and "Still" in second.text
    refusal = await a.slash("declare develop", action="Recover")
    assert "cannot" in refusal.text and "Still" not in refusal.text


def test_a_serial_is_read_back_after_any_name_and_as_it_used_to_be_written():
    footers = ["Sump\u200d" + hidden("#12-g3r9fa.2"), "Cycle 1 · #1-283", "Cycle 1 · Log entry 5\u200b"]
    assert list(marks_in({"embeds": [{"footer": {"text": text}} for text in footers]})) == ["#12-g3r9fa.2", "#1-283"]
