import asyncio

import pytest

from engine.model.campaign import Actor
from engine.model.game import Phase
from engine.model.refusal import Refusal
from tests.club import ARBITRATOR, NOW
from tests.engine.store.host import CHANNEL, announce


def end(turn):
    turn.game.phase = Phase.ENDED
    turn.tell(None, "The end")


def move(channel):
    return lambda turn: setattr(turn.campaign, "channel", channel)


async def test_two_creations_at_once_make_one_campaign_with_one_welcome(host):
    referee = host.referee
    made, refused = await asyncio.gather(
        *(referee.create(10, 5, ARBITRATOR, name, request) for request, name in enumerate(("First", "Second"))),
        return_exceptions=True,
    )
    assert referee.campaign_in(5) == made
    assert "First is already being played" in str(refused)
    [welcome] = await referee.outbox.pending(made, *referee.outbox.destinations(made))
    assert welcome.announcement.card.title == "First"


async def test_an_ended_campaign_makes_way_and_stays_reachable(host):
    await host.do(end)
    assert host.referee.campaign_in(CHANNEL) == host.id
    new = await host.referee.create(10, CHANNEL, ARBITRATOR, "Season two")
    await host.restart()
    assert host.referee.campaign_in(CHANNEL) == new
    assert host.referee.campaigns_of(ARBITRATOR.user) == [new, host.id]
    with pytest.raises(Refusal, match="Season two is already being played"):
        await host.undo(1)
    assert await host.read(lambda scene: scene.game.phase) is Phase.ENDED


async def test_one_off_games_are_no_campaign(host):
    visitor = Actor(7, "Visitor")
    first, second = await asyncio.gather(*(host.referee.one_off(10, 5, visitor) for _ in range(2)))
    assert first == second
    assert host.referee.campaign_in(5) is None
    assert host.referee.campaigns_of(7) == []
    campaign = await host.referee.create(10, 5, ARBITRATOR, "Beside them")
    await host.restart()
    assert (host.referee.campaign_in(5), await host.referee.one_off(10, 5, visitor)) == (campaign, first)


async def test_lookups_follow_seats_arbitrators_and_channel(host):
    def act(turn):
        turn.campaign.seats[1] = 51
        turn.campaign.arbitrators.append(52)
        del turn.game.gangs[2]
        move(21)(turn)

    await host.do(act)
    for _ in range(2):
        assert [user for user in (1, 2, 3, 51, 52, 99) if host.referee.campaigns_of(user)] == [3, 51, 52, 99]
        assert (host.referee.campaign_in(CHANNEL), host.referee.campaign_in(21)) == (None, host.id)
        await host.restart()


async def test_a_campaign_cannot_move_onto_another(host):
    await host.add(21)
    with pytest.raises(Refusal, match="already being played"):
        await host.do(move(21))
    assert await host.read(lambda scene: scene.campaign.channel) == CHANNEL


async def test_wake_times(host, monkeypatch):
    monkeypatch.setattr(
        "engine.rules.running.pace.upkeep.reschedule", lambda turn: None
    )  # the rules would set their own times
    other = await host.add(21)
    assert host.referee.next_wake() is None
    await host.do(lambda turn: setattr(turn.campaign, "wake_at", NOW + 60))
    await host.do(lambda turn: setattr(turn.campaign, "wake_at", NOW + 90), campaign=other)
    await host.restart()
    assert (host.referee.due(), host.referee.next_wake()) == ([], NOW + 60)
    host.now += 60
    assert host.referee.due() == [host.id]
    await host.do(lambda turn: setattr(turn.campaign, "wake_at", 0))
    assert (host.referee.due(), host.referee.next_wake()) == ([], NOW + 90)
    assert await host.sql("SELECT wake_at FROM campaigns ORDER BY id") == [(None,), (NOW + 90,)]


async def test_deleting_leaves_nothing_and_never_frees_the_id(host):
    await host.do(lambda turn: (announce("News")(turn), turn.record("battle", "1", {})))
    await host.undo(1)
    await host.referee.memo.set(host.id, "board", b"1")
    with pytest.raises(Refusal, match="Arbitrator"):
        await host.referee.delete(host.id, Actor(1, "Player"))
    await host.referee.delete(host.id, ARBITRATOR)
    await host.referee.memo.set(host.id, "late", b"1")
    assert (host.referee.outbox.backlog(), host.referee.campaigns_of(1)) == ([], [])
    for table in ("journal", "undos", "records", "outbox", "memos"):
        assert await host.sql(f"SELECT campaign FROM {table} WHERE campaign > 0") == []
    await host.restart()
    assert await host.add(CHANNEL) == host.id + 1
    with pytest.raises(Refusal, match="no longer exists"):
        await host.credits()
