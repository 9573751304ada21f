"""A PostgreSQL address as hosts write it, put into terms that asyncpg understands."""

import os
import re
import ssl
from pathlib import Path

from sqlalchemy import URL

from engine.store.failures import Unusable

# asyncpg would take these options of libpq and Prisma for server settings, which the server then rejects.
_OTHER_DRIVERS = (
    *("channel_binding", "connect_timeout", "fallback_application_name", "gssencmode", "load_balance_hosts"),
    *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "sslcompression", "sslsni"),
    *("connection_limit", "pool_timeout", "socket_timeout", "statement_cache_size", "pgbouncer", "supa"),
)
_SSL_MODES = {"true": "require", "false": "disable", "no-verify": "require"}
_TRANSACTION_POOLERS = re.compile(r"-pooler\..*\.neon\.tech:|\.supabase\.com?:6543$")

TRANSACTION_POOLER = (
    "DATABASE_URL is the address of a pooler in transaction mode, which cannot hold the lock that keeps a second bot "
    "out. Use the database's direct address, or a pooler in session mode: on Supabase, port 5432 in place of 6543."
)


def for_asyncpg(url: URL) -> URL:
    query = {name: values[-1] for name, values in url.normalized_query.items()}
    if query.get("pgbouncer") == "true" or _TRANSACTION_POOLERS.search(f"{url.host}:{url.port}"):
        raise Unusable(TRANSACTION_POOLER)
    if mode := query.pop("ssl", query.get("sslmode")):
        query["sslmode"] = _SSL_MODES.get(mode, mode)
    if (schema := query.pop("schema", "public")) != "public":
        query["search_path"] = schema
    return url.set(drivername="postgresql", query=query).difference_update_query(_OTHER_DRIVERS)


def is_ipv6_only(url: URL) -> bool:
    return (url.host or "").endswith(".supabase.co")


def system_trust(url: URL) -> ssl.SSLContext | None:
    """For an address that wants the server verified but names no authority. asyncpg sees to every other."""
    query = {name: str(value) for name, value in url.query.items()}
    root = query.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    for name in ("sslrootcert", "sslcert", "sslkey"):
        if (file := query.get(name, "system")) != "system" and not Path(file).is_file():
            raise Unusable(f"DATABASE_URL gives {file} as its {name}, but there is no such file.")
    if root != "system":
        verified = query.get("sslmode", "").startswith("verify")
        if root or not verified or Path("~/.postgresql/root.crt").expanduser().exists():
            return None
    context = ssl.create_default_context()
    if "sslcert" in query:
        context.load_cert_chain(query["sslcert"], query.get("sslkey"), query.get("sslpassword"))
    return context
