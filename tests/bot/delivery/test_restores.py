import pytest

from engine.model.story import Card, Kind
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.store.address import DatabaseAddress
from engine.store.backups import back_up, restore
from tests.bot.server import text_of

NOTICE = "The host has restored a backup"


@pytest.fixture
def backup(server, tmp_path):
    """Takes one, and gives the way back to it."""
    address = DatabaseAddress.of_file(tmp_path / "underhive.db")

    async def take():
        file = await back_up(address)

        async def go_back():
            await server.bot.referee.close()
            await restore(file, address, overwrite=True)
            await server.restart()

        return go_back

    return take


def announce(title):
    return lambda turn: turn.announce(Card(Kind.EVENT, title))


def times(words, messages):
    return sum(text_of(message).count(words) for message in messages)


def fail_next_post(server):
    server.env.inject_error("POST", f"/channels/{server.channel.id}/messages", status=503, times=1)


async def test_a_new_announcement_is_not_taken_for_one_that_a_restore_left_behind(server, backup):
    await server.open_campaign()
    go_back = await backup()
    await server.arrange(announce("Abandoned"))
    for title in ("After one restore", "After another"):
        await go_back()
        fail_next_post(server)
        await server.arrange(announce(title))
        await server.arrange(announce("Next"))
        assert times(title, server.posted()) == 1


async def test_one_that_was_waiting_in_the_backup_and_was_posted_since_is_not_repeated(server, backup):
    await server.open_campaign()
    fail_next_post(server)
    await server.arrange(announce("Waiting"))
    go_back = await backup()
    assert times("Waiting", server.posted()) == 0
    await server.arrange(announce("Next"))
    assert times("Waiting", server.posted()) == 1
    await go_back()
    assert times("Waiting", server.posted()) == 1


async def test_the_board_and_the_dms_go_back_too_and_everyone_is_told_once(server, backup):
    def move_to(cycle):
        return lambda turn: setattr(turn.game, "cycle", cycle)

    players = await server.open_campaign(2, start=True)
    [board] = map(text_of, server.channel.pinned_messages())
    moves = [player.dms()[-1].title for player in players]
    go_back = await backup()
    await server.arrange(move_to(8))
    await server.arrange(lambda turn: turn.open(turn.game.gangs[1], ChooseDowntime()))
    assert text_of(server.channel.pinned_messages()[0]) != board
    await go_back()
    await server.env.advance_time(3_600)
    await server.restart()
    assert [text_of(message) for message in server.channel.pinned_messages()] == [board]
    assert times(f"{NOTICE}\nWe are in cycle 1.", server.posted()) == 1
    for player, move in zip(players, moves, strict=True):
        assert [dm.title for dm in player.dms()[-2:]] == [NOTICE, move]
        assert player.dms()[-1].controls
