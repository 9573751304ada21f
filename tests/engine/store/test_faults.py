import asyncio
import sqlite3
import time

import pytest
from sqlalchemy import text

from engine.model.refusal import Refusal
from engine.referee import Referee
from engine.store import guard
from engine.store.address import DatabaseAddress
from engine.store.backups import back_up, restore
from engine.store.checkup import check
from engine.store.copying import connected
from engine.store.database import watch_for_rivals
from engine.store.failures import Unavailable, Unusable
from engine.store.heartbeat import Heartbeat, note_heartbeat
from tests.club import ARBITRATOR, Do
from tests.engine.store.host import Host, announce, another_process, pay

BUSY_BOT = """
import asyncio, itertools, sys
from engine.referee import Referee
from engine.store.heartbeat import Heartbeat, note_heartbeat
from tests.club import ARBITRATOR, Do
from tests.engine.store.host import announce, pay

async def main():
    referee = await Referee.open(sys.argv[1])
    for request in itertools.count(1):
        await referee.run(1, ARBITRATOR, Do(lambda turn: (pay(1)(turn), announce("Paid")(turn))), request, print_it)

def print_it(scene, outcome):
    print(scene.game.gangs[1].credits, flush=True)

asyncio.run(main())
"""
CUT_OFF = (
    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
    "WHERE datname = current_database() AND pid <> pg_backend_pid()"
)


async def test_a_second_process_is_refused_and_a_killed_one_loses_nothing(host, monkeypatch):
    await host.referee.close()
    bot = await another_process(BUSY_BOT, host.url)
    try:
        answers = [await bot.stdout.readline() for _ in range(30)]
        with monkeypatch.context() as impatient, pytest.raises(Unusable, match="Another Underhive process"):
            impatient.setattr(guard, "PATIENCE_SECONDS", 0.1)
            await Referee.open(host.url)
    finally:
        bot.kill()
    answered = int([*answers, *(await bot.communicate())[0].split()][-1])
    await host.restart()
    credits = await host.credits()
    assert credits in (answered, answered + 1)
    assert await host.sql("SELECT count(*), max(serial) FROM outbox") == [(credits - 100, credits - 100)]


async def test_an_earlier_referee_in_this_process_can_do_no_harm(host):
    earlier = host.referee
    await host.restart()
    await host.do(pay(1))
    await host.referee.memo.set(host.id, "board", b"new")
    with pytest.raises(Refusal, match="restarting"):
        await earlier.run(host.id, ARBITRATOR, Do(pay(50)), None, lambda *_: None)
    await earlier.memo.set(host.id, "board", b"old")
    await earlier.close()
    await host.do(pay(1))
    await host.restart()
    assert (await host.credits(), await host.referee.memo.get(host.id, "board")) == (102, b"new")


async def test_a_locked_database_refuses_and_then_recovers(host, monkeypatch):
    monkeypatch.setattr("engine.store.address._LOCK_WAIT_MS", 20)
    await host.restart()
    async with connected(host.address) as other:
        await other.execute(text("BEGIN IMMEDIATE" if host.address.file else "LOCK journal IN EXCLUSIVE MODE"))
        with pytest.raises(Unavailable, match=r"locked.*nothing has changed"):
            await host.do(pay(5), 1)
        assert await host.credits() == 100
    await host.do(pay(5), 1)
    assert await host.credits() == 105


async def test_a_full_disk_refuses_whole_commands_and_logs_no_values(new_url, caplog):
    def act(turn):
        pay(5)(turn)
        announce("Hush " * 10_000)(turn)

    async with Host(await new_url("sqlite")) as host:
        driver = host.referee.database._writer._connection._driver
        await driver.execute_fetchall("PRAGMA max_page_count=1")
        with pytest.raises(Unavailable, match=r"disk is full.*nothing has changed"):
            await host.do(act)
        assert (await host.credits(), host.referee.outbox.backlog()) == (100, [])
        assert "disk is full" in caplog.text and "Hush" not in caplog.text
        await driver.execute_fetchall("PRAGMA max_page_count=100000")
        await host.do(act)
        assert await host.credits() == 105


@pytest.mark.parametrize("retry_works", [True, False])
async def test_a_commit_whose_answer_was_lost_is_applied_and_announced_once(host, monkeypatch, retry_works):
    writing = host.referee.database._writer._connection
    write, tries = writing.write, []

    async def lose_the_answer(*rows):
        tries.append(rows)
        if len(tries) == 1 or retry_works:
            await write(*rows)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as faulty:
        faulty.setattr(writing, "write", lose_the_answer)
        command = host.do(lambda turn: (pay(5)(turn), announce("Paid")(turn)))
        if retry_works:
            await command
        else:
            with pytest.raises(Unavailable):
                await command
    assert await host.credits() == 105
    outbox = host.referee.outbox
    assert len(await outbox.pending(host.id, *outbox.destinations(host.id))) == 1


async def test_postgres_reconnects_and_takes_the_guard_again(new_url):
    async with Host(await new_url("postgres")) as host:
        await host.sql(CUT_OFF)
        await host.do(pay(5))
        assert await host.told() == ["Paid 5"]
        async with connected(host.address) as other:
            with pytest.raises(guard.InUse):
                await guard.Guard(None).take(other, patience=0)


async def test_an_idle_bot_lets_postgres_sleep_and_takes_the_guard_again_when_someone_looks(new_url):
    async with Host(await new_url("postgres")) as host, asyncio.timeout(30), connected(host.address) as watcher:

        async def count(where):
            await watcher.rollback()
            mine = "datname = current_database() AND pid <> pg_backend_pid()"
            return await watcher.scalar(text(f"SELECT count(*) FROM pg_stat_activity WHERE {mine} AND {where}"))

        for _ in range(2):
            await watcher.execute(text(CUT_OFF))  # as Neon does when it goes to sleep
            note_heartbeat(host.address, Heartbeat(connected=True))
            assert (await check(host.address, int(time.time()))).heartbeat.connected
            await asyncio.sleep(0.3)
            assert await count("true") == 0
            assert await host.credits() == 100
            while not await count("pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')"):  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def test_a_restore_is_refused_while_the_bot_runs_and_postgres_sleeps(new_url):
    async with Host(await new_url("postgres")) as host:
        file = await back_up(host.address)
        await host.sql(CUT_OFF)
        with pytest.raises(Unusable, match="Stop that one"):
            await restore(file, host.address, overwrite=True)


async def test_the_health_check_does_not_touch_the_database(host, monkeypatch):
    note_heartbeat(host.address, Heartbeat(connected=True))
    monkeypatch.delattr(DatabaseAddress, "engine")
    assert (await check(host.address, int(time.time()))).heartbeat.connected


@pytest.mark.parametrize("rival_runs", [True, False])
async def test_postgres_gives_way_once_another_process_has_had_the_database(new_url, rival_runs):
    async with Host(await new_url("postgres")) as host:
        await host.sql("UPDATE memos SET value = 'another' WHERE key = 'owner'")
        async with connected(host.address) as rival, asyncio.timeout(30):
            await rival.execute(text(CUT_OFF))
            if rival_runs:
                await guard.Guard(None).take(rival, patience=5)
            await asyncio.sleep(0.1)
            await host.credits()
            with pytest.raises(Unusable, match="Another process has used"):
                await watch_for_rivals()
        with pytest.raises(Unavailable):
            await host.do(pay(5))
        await host.restart()
        assert await host.credits() == 100


async def test_a_server_that_does_not_answer_is_not_waited_for_twice(host, monkeypatch, caplog):
    tries = []

    async def hang(*rows):
        tries.append(rows)
        raise TimeoutError

    with monkeypatch.context() as faulty, pytest.raises(Unavailable):
        faulty.setattr(host.referee.database._writer._connection, "write", hang)
        await host.do(pay(5))
    assert len(tries) == 1 and "did not answer" in caplog.text
    await host.do(pay(1))
    assert await host.credits() == 101
