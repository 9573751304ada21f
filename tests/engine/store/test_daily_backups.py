import shutil
from datetime import UTC, datetime, timedelta

import pytest

from engine.store.address import DatabaseAddress
from engine.store.backups import back_up, restore
from engine.store.daily_backups import DailyBackups, daily_backups
from tests.engine.store.host import Host, pay

NOW = datetime(2027, 12, 15, 9, tzinfo=UTC)  # a Wednesday
DAY = timedelta(days=1)


@pytest.fixture
def daily(host):
    return DailyBackups(host.referee.database)


async def test_one_is_taken_each_day_that_something_happens_and_it_restores(host, daily, new_url, monkeypatch):
    await daily.take_if_due(NOW)
    with monkeypatch.context() as asleep:
        asleep.delattr(DatabaseAddress, "engine")
        await daily.take_if_due(NOW + 3 * DAY)
        await host.do(pay(5))
        await daily.take_if_due(NOW + DAY / 2)
        await DailyBackups(host.referee.database).take_if_due(NOW + DAY / 2)  # after a restart
        assert not daily.failure
    await daily.take_if_due(NOW + DAY)
    taken = daily_backups(host.address)
    assert list(taken) == [NOW + DAY, NOW]
    copy = Host(await new_url("sqlite"))
    await restore(taken[NOW + DAY], copy.address)
    await copy.restart()
    assert await copy.credits(host.id) == 105
    await copy.referee.close()


async def test_old_ones_are_thinned_to_days_weeks_and_months_and_no_other_file_is_touched(host, daily):
    folder = host.address.backups
    others = [await back_up(host.address), folder / "underhive-20200101-000000-daily-another.db"]
    others[1].touch()
    for ago in range(1, 400):
        (folder / f"underhive-{NOW - ago * DAY:%Y%m%d-%H%M%S}-daily-{host.address.label}.db").touch()
    await daily.take_if_due(NOW)
    days = [f"12-{day:02}" for day in range(15, 8, -1)]
    older = ["12-05", "11-30", "11-28", "10-31", "09-30", "08-31", "07-31"]
    assert [f"{at:%m-%d}" for at in daily_backups(host.address)] == days + older
    assert all(file.exists() for file in others)


async def test_a_failure_is_reported_and_tried_again_while_play_goes_on(host, daily, caplog):
    host.address.backups.write_text("in the way")
    await daily.take_if_due(NOW)
    assert "exists" in daily.failure and "daily backup failed" in caplog.text
    await host.do(pay(5))
    host.address.backups.unlink()
    await daily.take_if_due(NOW)
    assert (daily.failure, list(daily_backups(host.address))) == ("", [NOW])


async def test_it_never_takes_the_last_of_the_disk(host, daily, monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    await daily.take_if_due(NOW)
    assert "nearly full" in daily.failure and not daily_backups(host.address)
