import shutil
from importlib import resources
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from engine.model.campaign import CLOCK
from engine.referee import Referee
from engine.store import formats, migrate
from engine.store.copying import connected
from engine.store.failures import Unusable
from engine.store.schema import metadata
from tests.engine.store.host import Host, pay

NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{last}"

def upgrade():
    op.create_table("extra", sa.Column("id", sa.Integer, primary_key=True))
    {then}
"""


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def release(then=""):
        folder = shutil.copytree(resources.files("migrations"), tmp_path / "migrations")
        script = NEXT_MIGRATION.format(last=migrate.revisions()[-1], then=then)
        (folder / "versions" / "9999_extra.py").write_text(script)
        monkeypatch.setattr(migrate, "resources", SimpleNamespace(files=lambda _: folder))
        migrate.revisions.cache_clear()

    yield release
    migrate.revisions.cache_clear()


async def tables(address):
    async with connected(address) as connection:
        return await connection.run_sync(lambda sync: inspect(sync).get_table_names())


async def test_the_migrations_build_the_tables_that_the_code_expects(host):
    async with connected(host.address) as connection:
        assert (
            await connection.run_sync(lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)) == []
        )


async def test_a_migration_is_preceded_by_a_backup(host, next_release):
    await host.do(pay(5))
    await host.restart()
    assert not host.address.backups.exists()
    next_release()
    await host.restart()
    assert "extra" in await tables(host.address)
    [backup] = host.address.backups.iterdir()
    copy = Host(f"sqlite:///{backup}")
    assert "extra" not in await tables(copy.address)
    assert await copy.sql("SELECT count(*) FROM journal") == [(2,)]


async def test_a_migration_that_fails_changes_nothing(host, next_release):
    next_release(then="raise RuntimeError('Half way')")
    with pytest.raises(Unusable, match="Half way"):
        await host.restart()
    assert "extra" not in await tables(host.address)
    assert not list(host.address.backups.iterdir())


async def test_an_older_state_is_upgraded_once_and_so_is_its_past(host, monkeypatch):
    def double_credits(campaign):
        for gang in campaign["game"]["gangs"].values():
            gang["credits"] *= 2
            gang.get("memory", {}).get("last_checklist", []).append(["Boss", "retires"])

    await host.do(lambda turn: (pay(5)(turn), turn.game.gangs[1].memory.last_checklist.append(("Kid", "dies"))))
    monkeypatch.setitem(formats.UPGRADES, formats.current_format() + 1, [formats.Upgrade(double_credits, ())])
    await host.restart()
    assert await host.credits() == 210
    await host.do(pay(1))
    await host.restart()
    assert await host.credits() == 211
    remembered = await host.referee.read(host.id, CLOCK, lambda scene: scene.game.gangs[1].memory.last_checklist)
    assert remembered == [("Kid", "dies"), ("Boss", "retires")]
    assert (await host.referee.history.game_after(host.id, 1)).gangs[1].credits == 200
    assert len(list(host.address.backups.iterdir())) == 1


@pytest.mark.parametrize(
    "newer",
    ["UPDATE alembic_version SET version_num = '9999'", "UPDATE memos SET value = '9999' WHERE key = 'state format'"],
)
async def test_a_newer_database_is_refused_untouched(host, newer):
    async def contents():
        return host.address.file.read_bytes() if host.address.file else await host.sql("SELECT * FROM memos")

    await host.referee.close()
    await host.sql(newer)
    before = await contents()
    with pytest.raises(Unusable, match="newer version"):
        await Referee.open(host.url)
    assert await contents() == before


async def test_another_programs_file_is_refused(new_url):
    other = Host(await new_url("sqlite"))
    await other.sql("CREATE TABLE recipes (name TEXT)")
    with pytest.raises(Unusable, match="not an Underhive database"):
        await Referee.open(other.url)
    assert await tables(other.address) == ["recipes"]
