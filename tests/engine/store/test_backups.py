import asyncio

import pytest

from engine.rules.kernel.lanes import waiting_rules
from engine.store.backups import back_up, restore
from engine.store.checkup import check
from engine.store.failures import Unusable
from tests.engine.store.host import Host, announce, pay


async def opened(url):
    host = Host(url)
    host.id = 1
    await host.restart()
    return host


async def test_a_backup_taken_in_mid_play_restores_into_either_kind(host, new_url, other_kind):
    def act(turn):
        pay(1)(turn)
        announce("Paid")(turn)
        turn.record("battle", str(turn.game.gangs[1].credits), {})

    await host.do(act, 2**62)
    await host.referee.memo.set(host.id, "board", b"1")
    backing_up = asyncio.create_task(back_up(host.address))
    while not backing_up.done():
        await host.do(act)
    url = await new_url(other_kind)
    assert await restore(backing_up.result(), Host(url).address) is None
    copy = await opened(url)
    paid = await copy.credits() - 100
    assert paid == len(await copy.told()) == len(await copy.referee.history.records(1)) > 0
    assert await copy.sql("SELECT count(*) FROM outbox") == [(paid,)]
    assert await copy.referee.memo.get(1, "board") == b"1"
    await copy.do(act)
    assert await copy.add(21) == 2
    await copy.referee.close()


async def test_restoring_needs_the_bot_stopped_and_consent_and_keeps_what_it_replaces(host):
    file = await back_up(host.address)
    await host.do(pay(5))
    assert (await check(host.address, host.now)).running
    with pytest.raises(Unusable, match="Stop that one"):
        await restore(file, host.address, overwrite=True)
    await host.referee.close()
    assert not (await check(host.address, host.now)).running
    with pytest.raises(Unusable, match="--overwrite"):
        await restore(file, host.address)
    kept = await restore(file, host.address, overwrite=True)
    await host.restart()
    assert await host.credits() == 100
    replaced = await opened(f"sqlite:///{kept}")
    assert await replaced.credits() == 105
    await replaced.referee.close()


async def test_a_damaged_backup_is_refused_and_a_damaged_database_can_be_replaced(new_url, tmp_path):
    async with Host(await new_url("sqlite")) as host:
        good = await back_up(host.address)
    bad = tmp_path / "bad.db"
    for damage in (b"", b"not a database", good.read_bytes()[:9000]):
        bad.write_bytes(damage)
        with pytest.raises(Unusable, match="Cannot restore"):
            await restore(bad, host.address, overwrite=True)
    assert len((await check(host.address, host.now, waiting_rules)).campaigns) == 1

    host.address.file.write_bytes(b"ruined" * 1000)
    with pytest.raises(Unusable, match="--overwrite"):
        await restore(good, host.address)
    kept = await restore(good, host.address, overwrite=True)
    assert kept.read_bytes() == b"ruined" * 1000
    assert len((await check(host.address, host.now, waiting_rules)).campaigns) == 1
