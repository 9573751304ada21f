"""Through a PgBouncer of its own, in front of the server that UNDERHIVE_TEST_POSTGRES names."""

import asyncio
import os
import shutil
import socket
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from sqlalchemy import make_url

from engine.referee import Referee
from engine.store.address import DatabaseAddress
from engine.store.backups import back_up, restore
from engine.store.checkup import check
from engine.store.copying import connected
from engine.store.failures import Unusable
from engine.store.guard import Guard, InUse
from tests.engine.store.host import Host, pay

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")


def write_settings(folder, server, mode):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    folder.chmod(0o755)
    (folder / "users").write_text(f'"{server.username}" "{server.password}"\n')
    (folder / "settings.ini").write_text(
        f"[databases]\n* = host={server.host} port={server.port or 5432}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\npool_mode = {mode}\n"
        "auth_type = scram-sha-256\nauth_file = users\nlog_connections = 0\nlog_disconnections = 0\n"
    )
    return port


@asynccontextmanager
async def pooled(url, mode):
    with tempfile.TemporaryDirectory() as folder:
        port = write_settings(Path(folder), server := make_url(url), mode)
        user = ["--user=nobody"] if os.getuid() == 0 else []  # it will not run as root
        pooler = await asyncio.create_subprocess_exec(
            PGBOUNCER, *user, "settings.ini", cwd=folder, stderr=asyncio.subprocess.PIPE
        )
        try:
            await pooler.stderr.readuntil(b"process up")
            yield server.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
        finally:
            pooler.kill()
            await pooler.communicate()


async def test_session_mode_plays_guards_backs_up_and_restores(new_url):
    async with pooled(await new_url("postgres"), "session") as url, Host(f"{url}?schema=public") as host:
        assert await host.sql("SHOW lock_timeout") == [("1s",)]
        await host.do(pay(5))
        async with connected(host.address) as other:
            with pytest.raises(InUse):
                await Guard(None).take(other, patience=0)
        file = await back_up(host.address)
        await host.do(pay(5))
        await host.referee.close()
        await restore(file, host.address, overwrite=True)
        await host.restart()
        assert await host.credits() == 105


async def test_a_schema_is_chosen_through_a_pooler(new_url):
    async with pooled(await new_url("postgres"), "session") as url:
        await Host(url).sql("CREATE SCHEMA hive")
        async with Host(f"{url}?schema=hive") as host:
            assert await host.sql("SELECT count(*) FROM hive.campaigns") == [(1,)]


async def test_transaction_mode_is_refused_on_any_port(new_url):
    async with pooled(await new_url("postgres"), "transaction") as url:
        for attempt in (Referee.open(url), check(DatabaseAddress.parse(url), 0)):
            with pytest.raises(Unusable, match="pooler in transaction mode"):
                await attempt
