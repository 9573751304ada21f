import pytest

from bot.delivery.marks import marks_in
from bot.delivery.wire import Wire
from engine.model.story import Card, Kind, Line
from tests.bot.server import text_of


@pytest.fixture
def stop_after(monkeypatch):
    """Discord carries out the next such request, and the bot never hears."""

    def stop(name):
        request = getattr(Wire, name)

        async def unheard(*arguments):
            monkeypatch.setattr(Wire, name, request)
            await request(*arguments)
            raise ConnectionResetError

        monkeypatch.setattr(Wire, name, unheard)

    return stop


async def test_an_old_card_that_grew_into_a_second_message_keeps_both_halves(server, stop_after):
    await server.open_campaign()
    await server.arrange(lambda turn: turn.announce(Card(Kind.BATTLE, "Short"), key="battle"))
    await server.env.advance_time(7_200)
    stop_after("send")
    lines = [Line(f"{word} " * 400) for word in ("north", "south", "east", "west")]
    await server.arrange(lambda turn: turn.announce(Card(Kind.BATTLE, "Long", lines), key="battle"))
    await server.restart()
    story = "".join(map(text_of, server.posted()))
    assert [story.count(word) for word in ("north", "south", "east", "west")] == [400] * 4


async def test_a_board_found_after_a_lost_answer_is_not_lost_by_a_second(server, stop_after, monkeypatch):
    send = Wire.send

    async def board_unheard(wire, message, identity):
        answer = await send(wire, message, identity)
        if any(mark.startswith("#1-b") for mark in marks_in(message.body())):
            monkeypatch.setattr(Wire, "send", send)
            raise ConnectionResetError
        return answer

    monkeypatch.setattr(Wire, "send", board_unheard)
    await server.arbitrator.slash("campaign create", name="Sump City")
    stop_after("edit")
    await server.restart()
    await server.restart()
    assert len(server.posted()) == 2 and len(server.channel.pinned_messages()) == 1


async def test_a_card_that_can_wait_costs_no_message_and_a_reminder_costs_one_for_everyone(server):
    players = await server.open_campaign(3)
    for player in players:
        player.close_dms()

    def write(kind):
        return lambda turn: [turn.write_to(gang, Card(kind, "Private")) for gang in turn.game.gangs.values()]

    before, everyone = len(server.posted()), {player.id for player in players}
    await server.arrange(write(Kind.GANG))
    assert len(server.posted()) == before
    for title in ("Next", "After that"):
        await server.arrange(lambda turn, title=title: turn.announce(Card(Kind.EVENT, title)))
    await server.arrange(write(Kind.PROMPT))
    later = server.posted()[before:]
    assert [{user.id for user in message.mentions} for message in later] == [everyone, set(), everyone]
    assert "Private" not in "".join(map(text_of, later))
