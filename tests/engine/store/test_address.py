import logging
import ssl

import pytest

from engine.referee import Referee
from engine.store.address import DatabaseAddress
from engine.store.backups import restore
from engine.store.checkup import check
from engine.store.failures import Unusable
from engine.store.postgres_url import system_trust
from tests.engine.store.host import Host, pay


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg", "postgresql+psycopg2"])
def test_postgres_as_hosts_write_it(scheme):
    address = DatabaseAddress.parse(
        f"{scheme}://bot:p%40ss@127.0.0.1:6543/club?sslmode=require&channel_binding=require"
    )
    assert address.url.render_as_string(False) == "postgresql://bot:p%40ss@127.0.0.1:6543/club?sslmode=require"
    assert str(address) == "postgresql://bot:***@127.0.0.1:6543/club"


@pytest.mark.parametrize("option", ["ssl=true", "ssl=require", "sslmode=no-verify"])
def test_other_spellings_of_sslmode(option):
    assert DatabaseAddress.parse(f"postgres://127.0.0.1/club?{option}").url.query == {"sslmode": "require"}


@pytest.mark.parametrize("option", ["keepalives_interval", "keepalives_count", "sslsni", "sslcompression"])
def test_options_that_only_libpq_knows_never_reach_the_server(option):
    assert not DatabaseAddress.parse(f"postgres://127.0.0.1/club?{option}=1").url.query


async def test_sslmode_reaches_the_driver(new_url):
    url = await new_url("postgres")
    await (await Referee.open(f"{url}?sslmode=disable&channel_binding=require&connect_timeout=5")).close()
    with pytest.raises(Unusable, match="sslmode"):
        await Referee.open(f"{url}?sslmode=nonsense")


@pytest.mark.parametrize(
    "url", ["hunter2", "mysql://bot:hunter2@127.0.0.1/club", "postgres://bot:x@127.0.0.1:hunter2/a"]
)
def test_a_bad_address_is_explained_without_repeating_it(url):
    with pytest.raises(Unusable, match="DATABASE_URL") as raised:
        DatabaseAddress.parse(url)
    assert "hunter2" not in str(raised.value)


async def test_a_new_file_is_private_and_its_data_folder_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store.address.data_folder", lambda: tmp_path / "new folder")
    file = tmp_path / "new folder" / "club.db"
    async with Host(f"sqlite+aiosqlite:///{file}") as host:
        assert await host.sql("PRAGMA journal_mode") == [("wal",)]
    assert file.stat().st_mode & 0o077 == 0


async def test_a_database_in_memory_works_with_a_warning(caplog):
    async with Host("sqlite://") as host:
        await host.do(pay(5))
        assert await host.told() == ["Paid 5"]
    assert "will be lost" in caplog.text


@pytest.mark.parametrize("password", ["Hunter@Two99", "Hunter@Two99/x", "Hunter@Two99?x=y", "Hunter@Two99:x"])
def test_a_bare_at_in_the_password_is_refused_without_repeating_it(password):
    with pytest.raises(Unusable, match="%40") as raised:
        DatabaseAddress.parse(f"postgres://bot:{password}@127.0.0.1/club")
    assert "Two99" not in str(raised.value)


def test_an_at_in_the_users_name_is_no_slip():
    assert DatabaseAddress.parse("postgres://bot@club:hush@127.0.0.1/club").url.username == "bot@club"


def test_prismas_options_are_dropped_or_translated():
    assert not DatabaseAddress.parse("postgres://127.0.0.1/club?schema=public&connection_limit=1").url.query
    assert DatabaseAddress.parse("postgres://127.0.0.1/club?schema=hive").url.query == {"search_path": "hive"}


@pytest.mark.parametrize(
    "place",
    [
        "127.0.0.1/club?pgbouncer=true&connection_limit=1",
        "aws-0-eu-west-2.pooler.supabase.com:6543/postgres?supa=base-pooler.x",
        "db.club.supabase.co:6543/postgres",
        "ep-club-pooler.eu-west-2.aws.neon.tech/club",
    ],
)
def test_a_pooler_in_transaction_mode_is_refused_by_name(place):
    with pytest.raises(Unusable, match=r"transaction mode.*direct address.*5432 in place of 6543"):
        DatabaseAddress.parse(f"postgres://{place}")


def test_supabases_session_pooler_is_accepted():
    url = "postgres://postgres.club:hush@aws-0-eu-west-2.pooler.supabase.com:5432/postgres?supa=base-pooler.x"
    assert not DatabaseAddress.parse(url).url.query


async def test_supabases_direct_address_out_of_reach_points_to_the_session_pooler(monkeypatch):
    async def unreachable(*_, **__):
        raise OSError("Network is unreachable")

    monkeypatch.setattr(pytest.importorskip("asyncpg"), "connect", unreachable)
    with pytest.raises(OSError, match="unreachable"):
        await DatabaseAddress.parse("postgres://127.0.0.1/postgres").require_own_sessions()
    with pytest.raises(Unusable, match=r"unreachable.*IPv6.*Session pooler"):
        await DatabaseAddress.parse("postgres://db.club.supabase.co/postgres").require_own_sessions()


def test_verified_tls_trusts_the_system_unless_an_authority_is_named(tmp_path, monkeypatch):
    def trust(options):
        return system_trust(DatabaseAddress.parse(f"postgres://127.0.0.1/club?{options}").url)

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PGSSLROOTCERT", raising=False)
    for options in ("sslmode=verify-full", "sslmode=verify-ca", "sslmode=verify-full&sslrootcert=system"):
        context = trust(options)
        assert context.check_hostname and context.verify_mode is ssl.CERT_REQUIRED
    assert trust("sslmode=require") is None
    named = f"sslmode=verify-full&sslrootcert={tmp_path / 'root.crt'}"
    with pytest.raises(Unusable, match=r"root\.crt as its sslrootcert"):
        trust(named)
    (tmp_path / "root.crt").touch()
    assert trust(named) is None


async def test_any_other_missing_folder_is_refused_and_not_made(tmp_path):
    url = f"sqlite:///{tmp_path / 'not mounted' / 'club.db'}"
    for attempt in (
        Referee.open(url),
        check(DatabaseAddress.parse(url), 0),
        restore(tmp_path / "b.db", DatabaseAddress.parse(url)),
    ):
        with pytest.raises(Unusable, match=r"no folder .*not mounted"):
            await attempt
    assert not list(tmp_path.iterdir())


async def test_the_log_names_the_database_and_says_when_it_is_new(new_url, kind, caplog):
    caplog.set_level(logging.INFO)
    async with Host(await new_url(kind)) as host:
        await host.restart()
    assert caplog.text.count(f"Made a new, empty database at {host.address}") == 1
    assert f"{host.address}, which holds 1 campaign" in caplog.text
