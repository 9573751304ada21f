import asyncio

import pytest

from engine.model.story import Card, Kind, Line
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.store.write_connection import SqliteWriteConnection


def ask(decision, **how):
    return lambda turn: turn.open(turn.game.gangs[1], decision, **how)


def tell(text):
    return lambda turn: turn.tell(turn.game.gangs[1], text)


def write(text):
    return lambda turn: turn.write_to(turn.game.gangs[1], Card(Kind.GANG, "Private", [Line(text)]))


def pings(server, person):
    return [message for message in server.posted() if person.id in [user.id for user in message.mentions]]


async def test_a_new_decision_brings_a_dm_and_retires_the_old_buttons(server):
    a, b = await server.open_campaign(2)
    await server.arrange(ask(ChooseDowntime()))
    await server.arrange(ask(TradingPost()))
    old, new = a.dms()
    assert not old.controls
    assert "Trading Post" in new.buttons
    assert not b.dms()


async def test_a_quiet_decision_brings_no_dm(server):
    [a] = await server.open_campaign(1)
    await server.arrange(ask(TradingPost(), quiet=True))
    assert not a.dms()


async def test_what_their_own_click_showed_is_not_sent_again(server):
    [a] = await server.open_campaign(1)
    await server.arrange(lambda turn: turn.then_for(turn.game.gangs[1], ChooseDowntime(), TradingPost()))
    await a.dms()[0].pick("Lie Low")
    assert [dm.title for dm in a.dms()] == ["Trading Post"]


@pytest.mark.parametrize("tapped", [True, False])
async def test_nor_is_it_when_a_round_of_dms_begins_while_the_answer_is_being_written(server, monkeypatch, tapped):
    [a] = await server.open_campaign(1)
    await server.arrange(lambda turn: turn.then_for(turn.game.gangs[1], ChooseDowntime(), TradingPost()))
    commit = SqliteWriteConnection.write

    async def slowly(writing, rows, durable):
        if durable:
            server.bot.delivery._people.wake(server.campaign)
            for _ in range(100):
                await asyncio.sleep(0)
        await commit(writing, rows, durable)

    monkeypatch.setattr(SqliteWriteConnection, "write", slowly)
    await (a.dms()[0].pick("Lie Low") if tapped else a.slash("downtime", action="Lie Low"))
    assert [dm.title for dm in a.dms()] == ["Trading Post"]


async def test_answering_elsewhere_brings_the_dm_up_to_date(server):
    [a] = await server.open_campaign(1)
    await server.arrange(lambda turn: turn.then_for(turn.game.gangs[1], ChooseDowntime(), TradingPost()))
    await a.slash("downtime", action="lie low")
    assert [dm.title for dm in a.dms()] == ["Trading Post"]


async def test_a_rivals_move_leaves_someone_in_mid_choice_where_they_are(server):
    a, b, _ = await server.open_campaign(3, start=True)
    await a.dms()[-1].click("Skirmish")
    await b.slash("declare develop", action="Explore")
    await server.arrange(tell("Something happened."))
    assert a.dms()[-1].title == "Skirmish: which opponent?"


async def test_news_notifies_once_and_then_gathers_in_that_dm(server):
    [a] = await server.open_campaign(1)
    await server.arrange(tell("A raid."))
    await server.arrange(tell("Another raid."))
    [dm] = a.dms()
    assert "A raid.\nAnother raid." in dm.text


async def test_closed_dms_get_one_call_in_the_channel_while_it_stands(server):
    a, b = await server.open_campaign(2)
    a.close_dms()
    await server.arrange(ask(ChooseDowntime()))
    await server.arrange(ask(TradingPost()))
    [call] = pings(server, a)
    assert not pings(server, b)
    mine = await a.looking_at(call).click("My move")
    assert mine.private and mine.title == "How do you spend your Downtime?"
    assert (await b.looking_at(call).click("My move")).title == "Nothing to decide yet"


async def test_a_private_card_goes_by_dm_or_waits_for_todo(server):
    a, b = await server.open_campaign(2)
    await server.arrange(write("First secret"))
    assert "First secret" in a.dms()[0].text
    a.close_dms()
    await server.arrange(write("Second secret"))
    await server.restart()
    assert "secret" not in (await b.slash("todo")).text
    assert "secret" not in (await server.arbitrator.slash("todo", **{"for": "Ashes"})).text
    shown = await a.slash("todo")
    assert shown.private and "Second secret" in shown.text
    assert "secret" not in (await a.slash("todo")).text


async def test_one_failing_dm_holds_up_nobody_and_arrives_later(server):
    a, b = await server.open_campaign(2)
    server.env.inject_error("POST", f"/channels/{a.user.dm_channel.id}/messages", status=503)
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    assert (len(a.dms()), len(b.dms())) == (0, 1)
    await server.env.advance_time(60)
    assert (len(a.dms()), len(b.dms())) == (1, 1)
