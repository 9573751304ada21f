import asyncio
import os
import time
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.model.flow import Lane, Pending
from engine.rules.kernel.lanes import Gather
from engine.rules.kernel.steps import pending
from engine.store.daily_backups import DailyBackups
from engine.store.heartbeat import Heartbeat, note_heartbeat
from tests.engine.store.host import Host, announce


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path / 'club.db'}"


@pytest.fixture
def underhive(url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setenv("DISCORD_TOKEN", "first.second.third")

    async def run(*words, piped=None):
        result = await asyncio.to_thread(CliRunner().invoke, app, words, piped, catch_exceptions=False)
        return result.exit_code, result.output

    return run


async def test_backup_and_restore(underhive, url, tmp_path):
    assert (await underhive("backup"))[0] == 1
    async with Host(url):
        assert await underhive("backup", "copy.db") == (0, "Backed up to copy.db\n")
        code, said = await underhive("backup", "copy.db")
        assert code == 1 and "already exists" in said
        for _ in range(2):
            await underhive("backup")
        assert len(list((tmp_path / "backups").iterdir())) == 2
    code, said = await underhive("restore", "missing.db")
    assert code == 1 and "no such file" in said
    code, said = await underhive("restore", "copy.db")
    assert code == 1 and "--overwrite" in said
    code, said = await underhive("restore", "copy.db", "--overwrite")
    assert code == 0 and "before-restore" in said


async def test_doctor_before_the_first_start_makes_nothing(underhive, tmp_path, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")
    code, said = await underhive("doctor")
    assert code == 1 and "DISCORD_TOKEN is not set" in said and "will be made" in said
    assert list(tmp_path.iterdir()) == []


async def test_doctor_names_a_stuck_campaign_and_an_unreadable_one(underhive, url):
    async with Host(url) as host:
        host.now = time.time() - 3600
        await host.do(announce("Stuck"))
        await host.sql(f"UPDATE campaigns SET wake_at = {int(host.now)}")
        code, said = await underhive("doctor")
        assert code == 0 and "first.second" not in said
        for words in ("holds 1 campaign", "“Test campaign” has 1 announcement waiting", "overdue", "bot is running"):
            assert words in said
        await host.sql("UPDATE journal SET state = x'00'")
        code, said = await underhive("doctor")
        assert code == 1 and "cannot be loaded" in said


@pytest.mark.parametrize("step", [Pending("Renamed"), Pending("Declare", {"renamed": 1}, gang=1)])
async def test_doctor_names_a_campaign_whose_waiting_step_cannot_be_read(underhive, url, step):
    async with Host(url) as host:
        lane = Lane([pending(Gather()), step])
        await host.do(lambda turn: turn.game.flow.lanes.update(first=lane, second=Lane([pending(Gather())])))
        code, said = await underhive("doctor")
    assert code == 1 and "“Test campaign” cannot be loaded" in said


async def test_the_health_check_passes_only_while_the_bot_says_that_it_is_connected(underhive, url):
    async def health(ago, connected):
        note_heartbeat(host.address, Heartbeat(connected))
        os.utime(host.address.local_file(".heartbeat"), (time.time() - ago,) * 2)
        return (await underhive("doctor", "--alive"))[0]

    async with Host(url) as host:
        assert [await health(0, False), await health(600, True), await health(0, True)] == [1, 1, 0]
    assert (await underhive("doctor", "--alive"))[0] == 1


async def test_doctor_shows_the_latest_daily_backup_and_why_the_next_is_failing(underhive, url):
    async with Host(url) as host:
        assert "no daily backup" in (await underhive("doctor"))[1]
        for day in (4, 5):
            await DailyBackups(host.referee.database).take_if_due(datetime(2027, 3, day, 9, tzinfo=UTC))
        note_heartbeat(host.address, Heartbeat(True, "The disk is nearly full."))
        said = (await underhive("doctor"))[1]
    assert "05 March 2027 at 09:00 UTC" in said and "underhive-20270305-090000-daily-club.db" in said
    assert "backup is failing. The disk is nearly full." in said


async def test_a_trailing_slash_means_a_folder_and_a_backup_can_be_piped_back(underhive, url, tmp_path):
    async with Host(url):
        assert [(await underhive("backup", "nightly/"))[0] for _ in range(2)] == [0, 0]
    first, _ = (tmp_path / "nightly").iterdir()
    assert (await underhive("restore", "-", "--overwrite", piped=b""))[0] == 1
    assert (await underhive("restore", "-", "--overwrite", piped=first.read_bytes()))[0] == 0
    assert "holds 1 campaign" in (await underhive("doctor"))[1]


async def test_doctor_finds_a_token_that_was_pasted_badly(underhive, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "“first.second.third”")
    code, said = await underhive("doctor")
    assert code == 1 and "Paste it again" in said and "second" not in said
