import asyncio
import json
import subprocess
import sys
from pathlib import Path

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as LoopbackServer
from typer.testing import CliRunner

from bot import cli, serving
from bot.client import Underhive


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path / 'underhive.db'}")
    return tmp_path / "underhive.db"


def test_a_missing_token_gets_two_lines_and_touches_nothing(database):
    result = CliRunner().invoke(cli.app, ["run"])
    assert result.exit_code == 1
    assert len(result.output.splitlines()) == 2 and "DISCORD_TOKEN" in result.output
    assert not database.exists()


async def test_a_wrong_token_gets_two_lines(monkeypatch, database):
    async def unauthorised(_):
        body = json.dumps({"message": "401: Unauthorized", "code": 0}).encode()
        return web.Response(status=401, body=body, content_type="application/json")

    site = web.Application()
    site.router.add_get("/users/@me", unauthorised)
    async with LoopbackServer(site, host="127.0.0.1") as loopback:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{loopback.port}")
        with pytest.raises(serving.CannotRun, match="Reset Token") as refused:
            await serving.keep_running("wrong", asyncio.Event())
    assert len(str(refused.value).splitlines()) == 2
    assert not database.exists()


async def test_crashes_are_followed_by_ever_longer_pauses(monkeypatch):
    stop, pauses, timeout = asyncio.Event(), [], asyncio.timeout

    async def crash(*_):
        raise RuntimeError

    def pause(seconds):
        pauses.append(seconds)
        if len(pauses) == 9:
            stop.set()
        return timeout(0)

    monkeypatch.setattr(Underhive, "login", crash)
    monkeypatch.setattr(serving.asyncio, "timeout", pause)
    await serving.keep_running("token", stop)
    assert pauses == [5, 10, 20, 40, 80, 160, 320, 600, 600]


def test_the_same_seed_prints_the_same_campaign():
    def simulate(seed):
        return CliRunner().invoke(cli.app, ["simulate", "--gangs", "3", "--cycles", "2", "--seed", seed]).output

    assert "Cycle 2: the reveal" in simulate("1")
    assert simulate("1") == simulate("1") != simulate("2")


def test_help_imports_nothing_slow():
    script = "import sys; from bot.cli import app; app(['--help'], standalone_mode=False); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], cwd=Path(cli.__file__).parents[1], capture_output=True)
    loaded = set(ran.stdout.decode().split())
    assert "typer" in loaded and not loaded & {"discord", "sqlalchemy", "pydantic", "engine.rules"}


def test_help_lists_every_command(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["underhive", "--help"])
    with pytest.raises(SystemExit):
        cli.main()
    listed = capsys.readouterr().out
    assert all(name in listed for name in ("run", "demo", "simulate", "roster", "backup", "restore", "doctor"))
    assert "<bool>" not in listed
