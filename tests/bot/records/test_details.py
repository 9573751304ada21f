"""Result first, the rest behind Details, and nothing told twice."""

import re

from bot.delivery.marks import hidden, marks_in
from engine.model.questions import typed
from engine.rules.kernel.answers import Answer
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


async def ashes_beat_blades(server):
    ashes, blades, _ = await server.open_campaign(3, start=True)

    async def answer(by, ref, *labels):
        await server.play(Answer(ref, tuple(map(typed, labels))), by)

    await answer(ashes, "Declare", "Skirmish", "Blades")
    await answer(blades, "Declare", "Develop", "Recover")
    await answer(server.players[2], "Declare", "Develop", "Recover", "Confirm and reveal")
    scenarios = await (await server.arbitrator.slash("arbitrator battle", battle="ashes")).click("Change the scenario")
    await (await scenarios.pick("Ambush")).submit("")
    for label in ("Ashes won", "None of these", "Leave them for now", "Confirm and send"):
        await answer(ashes, "Fight", "Report result", label)
    await answer(blades, "ConfirmReport", "Confirm result")


def battle_in_the_channel(server):
    [card] = [each for each in map(server.players[2].looking_at, server.posted()) if " beat " in each.text]
    return card


async def test_a_finished_battle_is_shown_result_first_to_a_player_an_onlooker_and_an_arbitrator(server):
    await ashes_beat_blades(server)
    for person in (server.players[0], server.players[2], server.arbitrator):
        shown = await person.slash("battle show")
        assert shown.message.embeds[0].description.startswith("**Ashes beat Blades.**") and "→" not in shown.text
        details = await shown.click("Details")
        assert "Won by Ashes" in details.text and re.search(r"Reputation \d+ → \d+", details.text)
        assert "Ashes beat Blades" in (await details.click("Back")).text


async def test_details_follow_a_correction_and_its_undo(server):
    await ashes_beat_blades(server)
    first = (await battle_in_the_channel(server).click("Details")).text
    screen = await server.arbitrator.slash("arbitrator battle", battle="ashes")
    for label in ("Edit the report", "Change result", "Blades won", "Use these", "Preview the difference", "Confirm"):
        screen = await screen.click(label)
    await screen.submit("They swapped the names.")

    card = battle_in_the_channel(server)
    details = await card.click("Details")
    assert "Blades beat Ashes" in card.text and "Won by Blades" in details.text
    gains = {field.name: field.value for field in details.message.embeds[0].fields}
    assert "Won" in gains["Blades"] and "Won" not in gains.get("Ashes", "")
    assert "Won by Blades" in (await (await server.players[0].slash("battle show")).click("Details")).text

    await (await server.arbitrator.slash("arbitrator undo")).click("Confirm undo")
    assert (await battle_in_the_channel(server).click("Details")).text == first


def test_a_serial_is_read_back_after_any_name_and_as_it_used_to_be_written():
    footers = ["Sump\u200d" + hidden("#12-g3r9fa.2"), "Cycle 1 · #1-283", "Cycle 1 · Log entry 5\u200b"]
    assert list(marks_in({"embeds": [{"footer": {"text": text}} for text in footers]})) == ["#12-g3r9fa.2", "#1-283"]
