import pytest

from bot.settings import Settings
from engine.store.address import DatabaseAddress, data_folder


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DATABASE_URL", raising=False)


def test_an_empty_database_url_means_the_data_folder(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "")
    assert DatabaseAddress.parse(Settings().database_url).file == (data_folder() / "underhive.db").resolve()


def test_the_environment_wins_over_the_file_and_neither_is_shown(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text('DISCORD_TOKEN=" hush "\r\nDATABASE_URL=sqlite:///a.db\r\nOTHER=1\r\n', "utf-8-sig")
    monkeypatch.setenv("DATABASE_URL", "postgres://bot:hush@127.0.0.1/club")
    settings = Settings()
    assert settings.discord_token.get_secret_value() == "hush"
    assert settings.database_url.startswith("postgres")
    assert "hush" not in repr(settings)


def test_the_prefix_from_discords_examples_is_dropped(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "Bot a.b.c")
    assert Settings().discord_token.get_secret_value() == "a.b.c"


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_gets_one_line(tmp_path, encoding):
    (tmp_path / ".env").write_text("# café\nDISCORD_TOKEN=a.b.c\n", encoding)
    with pytest.raises(SystemExit, match=r"Save \.env as UTF-8"):
        Settings()
