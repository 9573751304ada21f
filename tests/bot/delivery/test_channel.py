import discord
import pytest

from bot.delivery.marks import hidden
from bot.delivery.wire import Wire
from engine.model.story import Card, Kind, Line
from tests.bot.server import text_of


def card(title, *lines):
    return Card(Kind.EVENT, title, [Line(line) for line in lines])


def titles(server):
    """Of each message after the welcome and the board."""
    return [[embed.title for embed in message.embeds] for message in server.posted()[2:]]


def fail(server, method="POST", path="", **error):
    server.env.inject_error(method, f"/channels/{server.channel.id}/messages{path}", **error)


async def adjust(server, reason="Why not"):
    await server.arbitrator.slash("arbitrator adjust", gang="Ashes", stat="credits", amount=5, reason=reason)


def copies(server, text):
    return sum(text_of(message).count(text) for message in server.posted())


def sends(server):
    path = f"/channels/{server.channel.id}/messages"
    return sum((request.method, request.path) == ("POST", path) for request in server.env.http_requests)


@pytest.fixture
def lose_an_answer(monkeypatch):
    """Discord takes the next message whose text holds this, and the bot never hears."""
    send = Wire.send

    def lose(text):
        async def lossy(self, message, identity):
            answer = await send(self, message, identity)
            if text in str(message):
                monkeypatch.setattr(Wire, "send", send)
                raise ConnectionResetError
            return answer

        monkeypatch.setattr(Wire, "send", lossy)

    return lose


async def test_announcements_share_messages_and_keep_their_order(server):
    await server.open_campaign()
    await server.arrange(lambda turn: [turn.announce(card(str(number))) for number in range(12)])
    assert titles(server) == [[str(number) for number in range(10)], ["10", "11"]]


async def test_a_keyed_announcement_edits_its_message_as_it_grows_and_shrinks(server):
    await server.open_campaign()
    await server.arrange(lambda turn: turn.announce(card("First"), key="battle"))
    await server.arrange(lambda turn: turn.announce(card("Between")))
    await server.arrange(lambda turn: turn.announce(card("Long", *["word " * 400] * 4), key="battle"))
    assert copies(server, "word") == 1600
    await server.restart()
    await server.arrange(lambda turn: turn.announce(card("Last"), key="battle"))
    assert titles(server) == [["Last"], ["Between"]]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_send_whose_answer_was_lost_is_not_repeated(server, lose_an_answer, restart):
    await server.open_campaign(1)
    lose_an_answer("Only once")
    await adjust(server, "Only once")
    await (server.restart() if restart else server.env.advance_time(600))
    assert copies(server, "Only once") == 1
    assert server.bot.referee.outbox.backlog() == []


async def test_a_board_whose_answer_was_lost_is_not_repeated(server, lose_an_answer):
    lose_an_answer(hidden("#1-b"))
    await server.arbitrator.slash("campaign create", name="Sump City")
    await server.restart()
    assert len(server.posted()) == 2
    assert [message.id for message in server.channel.pinned_messages()] == [server.posted()[1].id]


async def test_a_rejected_announcement_becomes_a_notice_and_spares_its_neighbour(server):
    await server.open_campaign()
    fail(server, status=400, code=50035, times=2)
    await server.arrange(lambda turn: [turn.announce(card("Bad", "@everyone")), turn.announce(card("Good"))])
    notice, good = server.posted()[2:]
    assert notice.content.startswith("Bad") and not notice.embeds and "@everyone" not in notice.content
    assert good.embeds[0].title == "Good"


async def test_a_forbidden_channel_backs_off_tells_the_arbitrator_once_and_catches_up(server):
    await server.open_campaign(1)
    other = server.guild.create_text_channel("other")
    before = sends(server)
    fail(server, status=403, code=50013, times=8)
    await adjust(server, "Held back")
    await server.arbitrator.slash("campaign create", channel=other, name="Unaffected")
    assert other.pinned_messages()
    await server.env.advance_time(600)
    assert sends(server) - before == 6
    assert [dm.title for dm in server.arbitrator.dms()] == ["I need your help"]
    assert "Embed Links" in server.arbitrator.dms()[0].text
    await server.env.advance_time(3600)
    assert copies(server, "Held back") == 1


async def test_a_deleted_channel_is_reported(server):
    await server.open_campaign(1)
    fail(server, status=404, code=10003, times=None)
    await adjust(server)
    assert "has been deleted" in server.arbitrator.dms()[-1].text


async def test_a_deleted_board_is_posted_and_pinned_again(server):
    await server.open_campaign(2)
    await server.bot.http.delete_message(server.channel.id, server.channel.pinned_messages()[0].id)
    await server.arbitrator.slash("campaign start", deal_at_random=True)
    [board] = server.channel.pinned_messages()
    assert "Declarations" in text_of(board)


async def test_a_board_that_cannot_be_pinned_is_still_kept_up(server):
    fail(server, "PUT", "/pins/*", status=403, code=50013, times=None)
    await server.open_campaign(2, start=True)
    assert "Cycle 1 · Declarations" in text_of(server.posted()[1])
    assert sum("could not pin" in dm.text for dm in server.arbitrator.dms()) == 1


async def test_changing_a_declaration_makes_no_request_that_others_could_see(server):
    a, *_ = await server.open_campaign(3, start=True)
    await a.slash("declare skirmish", opponent="Blades")
    before = len(server.env.http_requests)
    changed = await a.slash("declare develop", action="Explore")
    assert changed.private and "Explore" in changed.text
    paths = [request.path for request in server.env.http_requests[before:]]
    assert [
        path for path in paths if not path.startswith(("/interactions/", f"/channels/{a.user.dm_channel.id}/"))
    ] == []


async def test_a_restart_with_nothing_new_sends_and_syncs_nothing(server):
    await server.open_campaign(2, start=True)
    before = len(server.env.http_requests)
    await server.restart()
    assert {request.method for request in server.env.http_requests[before:]} == {"GET"}


async def test_a_name_pings_nobody_and_masks_no_link(server):
    await server.arbitrator.slash("campaign create", name="@everyone [a](https://example.com) <@1>")
    for message in server.posted():
        assert not message.mention_everyone and not message.mentions
        assert not any(live in message.embeds[0].title for live in ("@everyone", "://", "<@"))
    assert server.bot.allowed_mentions.to_dict() == discord.AllowedMentions.none().to_dict()
