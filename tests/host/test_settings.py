import logging

import pytest

from engines.game import Refusal
from host.settings.owner import load_settings

CLEAN = "# café\nDISCORD_TOKEN=abc.def\nDEV_GUILD_ID=42\nLOG_LEVEL=debug\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_env_files_load_however_they_were_saved(tmp_path, encoding, line_end):
    (tmp_path / ".env").write_bytes(CLEAN.replace("\n", line_end).encode(encoding))
    settings = load_settings()
    assert (settings.token, settings.dev_guild_id) == ("abc.def", 42)
    assert settings.log_level == logging.DEBUG


@pytest.mark.parametrize(
    "value", ['"abc.def"', "'abc.def'", " abc.def  # mine", "Bot abc.def", "“abc.def”"]
)
def test_a_token_is_understood_as_people_paste_it(tmp_path, value):
    (tmp_path / ".env").write_text(f"export DISCORD_TOKEN ={value}", encoding="utf-8")
    assert load_settings().token == "abc.def"
    assert "abc.def" not in repr(load_settings())


def test_the_environment_wins_unless_it_is_empty(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text(CLEAN, encoding="utf-8")
    monkeypatch.setenv("DEV_GUILD_ID", "7")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert (load_settings().dev_guild_id, load_settings().token) == (7, "abc.def")


def test_the_database_is_in_the_home_folder_unless_named(home, tmp_path, monkeypatch):
    assert load_settings().database == home / "parlour.db"
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/other.db")
    assert load_settings().database == tmp_path / "other.db"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DEV_GUILD_ID=my server", "DEV_GUILD_ID must be"),
        ("DATABASE_URL=sqlite:///~nobody-at-all/p.db", "unknown user"),
        ("LOG_LEVEL=loud", "LOG_LEVEL must be"),
        ("DATABASE_URL=mysql://me:hunter2@db/parlour", "DATABASE_URL must"),
        ("DATABASE_URL=postgres://me:hunter2@db:port/parlour", "DATABASE_URL must"),
        ("DATABASE_URL=postgres://me:hunter2/parlour", "DATABASE_URL must"),
        ("DATABASE_URL=postgres://me:hunter2@db:99999/parlour", "DATABASE_URL must"),
        ("DATABASE_URL=postgres://me:hunter2@db/parlour?sslmode=maybe", "sslmode in DATABASE_URL"),
        ("SHARD_COUNT=0", "SHARD_COUNT must be"),
        ("SHARD_COUNT=two", "SHARD_COUNT must be"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-2", "has 2, but .* 0 to 1"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "SHARD_IDS must"),
        ("SHARD_COUNT=4\nSHARD_IDS=-1", "SHARD_IDS must"),
        ("SHARD_COUNT=4\nSHARD_IDS=,", "SHARD_IDS must"),
        ("\n\nhunter2", "Line 3 of"),
        ("DISCORD_TOKEN: hunter2", "Line 1 of"),
    ],
)
def test_a_bad_setting_gets_one_sentence_without_secrets(tmp_path, line, cause):
    (tmp_path / ".env").write_text(line)
    with pytest.raises(Refusal, match=cause) as refusal:
        load_settings()
    assert "hunter2" not in str(refusal.value)
    assert "\n" not in str(refusal.value)
