import asyncio

import pytest

from engine import referee
from engine.model.fighter import Item
from engine.model.questions import Unfinished
from engine.model.refusal import Refusal
from engine.referee import Crashed
from engine.store import journal
from engine.store.failures import Replayed
from tests.club import ARBITRATOR, Do
from tests.engine.store.host import announce, pay


async def test_the_answer_comes_after_the_commit_and_outlives_a_restart(host):
    host.commits.clear()
    seen = await host.referee.run(host.id, ARBITRATOR, Do(pay(5)), 1, lambda scene, _: scene.game.gangs[1].credits)
    assert (seen, await host.sql("SELECT count(*) FROM journal WHERE request = 1")) == (105, [(1,)])
    assert host.commits[0][:2] == (host.id, ARBITRATOR)
    before = await host.state()
    await host.restart()
    assert await host.state() == before


async def test_a_replayed_request_is_applied_once_even_after_a_restart(host):
    first, second = await asyncio.gather(host.do(pay(5), 2**62), host.do(pay(5), 2**62), return_exceptions=True)
    assert first.lines and isinstance(second, Replayed)
    await host.restart()
    with pytest.raises(Replayed):
        await host.do(pay(5), 2**62)
    assert await host.credits() == 105


@pytest.mark.parametrize("bad_request", [7, 2**70])
async def test_a_write_that_fails_spoils_nothing_else_in_its_batch(host, bad_request):
    others = [await host.add(channel) for channel in (1, 2)]
    await host.do(pay(5), 7)
    results = await asyncio.gather(
        host.do(pay(1), 8, others[0]),
        host.do(pay(5), bad_request),
        host.do(pay(2), 9, others[1]),
        return_exceptions=True,
    )
    assert [isinstance(result, Refusal) for result in results] == [False, True, False]
    await host.restart()
    assert [await host.credits(campaign) for campaign in (host.id, *others)] == [105, 101, 102]


@pytest.mark.parametrize("failure", [Refusal("No."), Unfinished("1.1", [])])
async def test_a_refused_command_changes_nothing(host, failure):
    def act(turn):
        pay(5)(turn)
        announce("Never")(turn)
        del turn.game.gangs[2]
        raise failure

    before = await host.state()
    with pytest.raises(type(failure)) as raised:
        await host.do(act)
    assert raised.value is failure
    assert await host.state() == before
    assert host.referee.outbox.backlog() == []


async def test_a_crash_changes_nothing_and_is_logged_without_its_secret(host, caplog):
    await host.do(lambda turn: turn.game.gangs[1].secrets.tactics.append("Hidden Passage"))

    def act(turn):
        pay(5)(turn)
        raise KeyError(turn.game.gangs[1].secrets)

    with pytest.raises(Crashed, match="nothing has changed"):
        await host.do(act)
    assert await host.credits() == 100
    assert "KeyError" in caplog.text and "in act" in caplog.text
    assert "Hidden" not in caplog.text


@pytest.mark.parametrize("value", [2.5, None, object()])
async def test_state_that_would_not_load_is_never_stored(host, value):
    with pytest.raises(Crashed):
        await host.do(lambda turn: setattr(turn.game.gangs[1], "credits", value))
    assert await host.credits() == 100
    await host.restart()
    assert await host.credits() == 100


async def test_a_burst_loses_nothing_and_shares_commits(host, monkeypatch):
    campaigns = [await host.add(channel) for channel in range(1, 11)]
    writing, transactions = host.referee.database._writer._connection, []
    write = writing.write
    monkeypatch.setattr(writing, "write", lambda *rows: transactions.append(1) or write(*rows))
    await asyncio.gather(*(host.do(pay(1), n, campaigns[n % 10]) for n in range(80)))
    assert len(transactions) <= 16
    await host.restart()
    assert [await host.credits(campaign) for campaign in campaigns] == [108] * 10


async def test_a_reader_never_sees_a_command_that_is_then_not_committed(host):
    await host.do(pay(5), 7)
    played = asyncio.Event()
    replay = asyncio.create_task(host.do(lambda turn: (pay(5)(turn), played.set()), 7))
    await played.wait()
    assert await host.credits() == 105
    with pytest.raises(Replayed):
        await replay


async def test_a_caller_cancelled_in_mid_commit_leaves_memory_and_disk_agreeing(host):
    played = asyncio.Event()
    caller = asyncio.create_task(host.do(lambda turn: (pay(5)(turn), announce("Paid")(turn), played.set())))
    await played.wait()
    caller.cancel()
    await host.do(pay(1))
    assert host.referee.outbox.backlog() == [host.id]
    await host.restart()
    assert await host.credits() == 106


async def test_closing_finishes_the_commands_in_hand(host):
    commands = [asyncio.create_task(host.do(pay(1))) for _ in range(5)]
    await asyncio.sleep(0)
    await host.referee.close()
    await asyncio.gather(*commands)
    await host.restart()
    assert await host.credits() == 105


async def test_campaigns_pushed_out_of_the_cache_come_back_right(host, monkeypatch):
    monkeypatch.setattr(referee, "MOST_CACHED", 2)
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 3)
    await host.restart()
    campaigns = [await host.add(channel) for channel in range(1, 5)]
    await asyncio.gather(*(host.do(pay(1), None, campaign) for _ in range(7) for campaign in campaigns))
    assert [await host.credits(campaign) for campaign in campaigns] == [107] * 4
    assert sum(host.referee._cache.get(campaign) is not None for campaign in campaigns) == 2


async def test_loading_reads_no_further_back_than_the_last_snapshot(host, monkeypatch):
    monkeypatch.setattr(journal, "SNAPSHOT_EVERY", 4)
    await host.restart()
    for _ in range(10):
        await host.do(pay(1))
    assert await host.sql("SELECT revision FROM journal WHERE snapshot ORDER BY 1") == [(1,), (5,), (9,)]
    await host.sql("DELETE FROM journal WHERE revision < 9")
    await host.restart()
    assert await host.credits() == 110


@pytest.mark.parametrize(
    ("reach", "change"),
    [
        (lambda gang: gang.leader, lambda fighter: fighter.skills.append("Nerves of Steel")),
        (lambda gang: gang.stash, lambda stash: stash.append(Item("Knife"))),
        (lambda gang: gang.memory, lambda memory: memory.last_checklist.append(("Kid", "dies"))),
    ],
    ids=["fighter", "stash", "memory"],
)
async def test_a_change_to_something_kept_from_an_earlier_read_is_stored(host, reach, change):
    kept = await host.referee.read(host.id, ARBITRATOR, lambda scene: reach(scene.game.gangs[1]))
    await host.do(pay(5))
    before = await host.state()
    await host.do(lambda turn: change(kept))
    after = await host.state()
    await host.restart()
    assert await host.state() == after != before


async def test_a_command_stands_when_what_comes_next_cannot_be_drawn(host):
    with pytest.raises(ZeroDivisionError):
        await host.referee.run(host.id, ARBITRATOR, Do(pay(5)), 1, lambda *_: 1 / 0)
    await host.restart()
    assert await host.credits() == 105
