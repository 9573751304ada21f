"""Connecting to PostgreSQL, directly or through a pooler in session mode. Importing this needs the postgres extra."""

from typing import Any

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL

from engine.store.failures import Unusable, cause
from engine.store.postgres_url import TRANSACTION_POOLER, is_ipv6_only, system_trust


async def connect(url: URL, wait: float, lock_wait_ms: int) -> Any:
    """Settings are made once connected, since PgBouncer refuses them as start-up parameters."""
    settings = {"lock_timeout": f"{lock_wait_ms}ms", "search_path": url.query.get("search_path")}
    connection = await _open(url, wait)
    try:
        for name, value in settings.items():
            if value:
                await connection.execute("SELECT set_config($1, $2, false)", name, value)
    except BaseException:
        connection.terminate()
        raise
    return connection


async def require_own_sessions(url: URL, wait: float) -> None:
    """Refuse a pooler in transaction mode, which shows itself by sharing server processes between connections."""
    connections: list[Any] = []
    try:
        for _ in range(2):
            connections.append(await _open(url, wait, statement_cache_size=0))
        first, second = connections
        processes = [await _process_of(connection) for connection in (first, second, second, first)]
    finally:
        for connection in connections:
            await connection.close()
    if processes != processes[::-1] or len(set(processes)) == 1:
        raise Unusable(TRANSACTION_POOLER)


async def _process_of(connection: Any) -> int:
    async with connection.transaction():
        return int(await connection.fetchval("SELECT pg_backend_pid()"))


async def _open(url: URL, wait: float, **options: object) -> Any:
    try:
        # From a dsn, asyncpg reads sslmode and its kin itself.
        return await asyncpg.connect(
            url.difference_update_query(["search_path"]).render_as_string(hide_password=False),
            ssl=system_trust(url),
            timeout=wait,
            command_timeout=wait,
            server_settings={"application_name": "underhive"},
            **options,
        )
    except OSError as error:
        if not is_ipv6_only(url):
            raise
        advice = "Supabase's direct address needs IPv6. Use its Session pooler address, on port 5432."
        raise Unusable(f"{cause(error).rstrip('.')}. {advice}") from error
