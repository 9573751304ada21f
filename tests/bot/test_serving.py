import asyncio
import logging

import pytest

from bot import serving
from bot.client import Underhive
from bot.faults import DiscreetFormatter
from bot.logins import pause_before_login
from engine.store.failures import Unusable

DAY = 86_400


@pytest.mark.parametrize("life", [0.1, 5, 60])
def test_a_crash_loop_never_uses_up_the_days_logins(life):
    now, remaining = 0, 1_000
    while (now := now + pause_before_login(1_000, remaining, DAY - now)) < DAY:
        remaining, now = remaining - 1, min(now + life, DAY)
    assert 0 < remaining < 500


def test_an_ordinary_restart_does_not_wait():
    assert pause_before_login(1_000, 900, DAY) == 0


def test_faulty_tables_stop_the_bot_before_it_logs_in(monkeypatch):
    def check():
        raise ValueError("tables/loot.toml: no row for 7")

    monkeypatch.setattr(serving, "check_shipped_data", check)
    monkeypatch.setattr(serving, "keep_running", None)
    with pytest.raises(serving.CannotRun, match="no row for 7"):
        serving.serve("token")


def test_a_librarys_log_of_an_exception_does_not_quote_it():
    secret = "a declaration"
    with pytest.raises(KeyError) as raised:
        {}[secret]
    record = logging.makeLogRecord({"msg": "Ignoring it", "exc_info": (raised.type, raised.value, raised.tb)})
    logged = DiscreetFormatter().format(record)
    assert "KeyError" in logged and "test_serving.py" in logged and secret not in logged


@pytest.mark.parametrize("token", ["“a.b.c”", "a.b\n.c", "a. b.c"])
def test_a_token_that_was_pasted_badly_is_never_sent(monkeypatch, token):
    monkeypatch.setattr(serving, "keep_running", None)
    with pytest.raises(serving.CannotRun, match="Paste it again"):
        serving.serve(token)


async def test_a_bot_whose_database_another_has_used_stops_for_good(monkeypatch):
    bot = Underhive("")

    async def displaced():
        raise Unusable("Another process has used the database")

    monkeypatch.setattr(serving, "create_bot", lambda: bot)
    monkeypatch.setattr(bot, "login", lambda _: asyncio.sleep(0))
    monkeypatch.setattr(Underhive, "application_id", 1)
    monkeypatch.setattr(serving, "wait_to_log_in", lambda _: asyncio.Event().wait())
    monkeypatch.setattr(serving, "watch_for_rivals", displaced)
    with pytest.raises(serving.CannotRun, match="Another process"):
        await serving.keep_running("token", asyncio.Event())
    assert bot.is_closed()
