"""The host's commands: backup, restore and doctor."""

import asyncio
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

import typer

from bot.settings import Settings, token_slip
from engine.model.names import counted
from engine.rules.kernel.lanes import waiting_rules
from engine.store import backups
from engine.store.address import DatabaseAddress
from engine.store.checkup import LATE_SECONDS, Checkup, check
from engine.store.copying import backup_name
from engine.store.failures import Unusable

_LITTLE_ROOM = 100 * 2**20


class _Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "problem"


_COLOURS = {_Verdict.OK: "green", _Verdict.WARNING: "yellow", _Verdict.PROBLEM: "red"}


def backup(file: str | None) -> None:
    target = Path(file) if file else None
    if file and file.endswith(("/", os.sep)):  # a folder, even if it is not there yet
        target = backup_name(Path(file))
    with _database() as address:
        typer.echo(f"Backed up to {asyncio.run(backups.back_up(address, target))}")


def restore(file: Path, *, overwrite: bool) -> None:
    with _database() as address, _on_disk(file) as source:
        kept = asyncio.run(backups.restore(source, address, overwrite=overwrite))
    typer.echo(f"Restored {'the backup' if source != file else file} into {address}")
    if kept:
        typer.echo(f"What was there before is kept in {kept}")


def check_up(*, alive: bool) -> None:
    findings = [] if alive else [_token_finding(Settings())]
    try:
        address = DatabaseAddress.parse(Settings().database_url)
        found = asyncio.run(check(address, int(time.time()), None if alive else waiting_rules))
    except Unusable as error:
        findings.append((_Verdict.PROBLEM, str(error)))
    else:
        if not alive:
            findings += _database_findings(address, found)
        findings.append(_running_finding(address, found, _Verdict.PROBLEM if alive else _Verdict.WARNING))
    for finding in findings:
        _tell(*finding)
    _exit_on_problem(findings)


def check_discord(channel: int) -> None:
    from bot.trial.requests import try_discord  # here, so that the other commands start quickly

    settings, findings = Settings(), list[tuple[_Verdict, str]]()

    def report(passed: bool, words: str) -> None:
        findings.append((_Verdict.OK if passed else _Verdict.PROBLEM, words))
        _tell(*findings[-1])

    verdict, words = _token_finding(settings)
    if verdict is _Verdict.PROBLEM:
        report(False, words)
    else:
        asyncio.run(try_discord(settings.discord_token.get_secret_value(), channel, report))
    _exit_on_problem(findings)


def _tell(verdict: _Verdict, words: str) -> None:
    typer.echo(f"{typer.style(f'{verdict:8}', fg=_COLOURS[verdict])} {words}")


def _exit_on_problem(findings: list[tuple[_Verdict, str]]) -> None:
    if any(verdict is _Verdict.PROBLEM for verdict, _ in findings):
        raise typer.Exit(1)


@contextmanager
def _database() -> Iterator[DatabaseAddress]:
    try:
        yield DatabaseAddress.parse(Settings().database_url)
    except Unusable as error:
        sys.exit(str(error))


@contextmanager
def _on_disk(file: Path) -> Iterator[Path]:
    if file != Path("-"):
        yield file
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "standard input"
        with copy.open("wb") as writing:
            shutil.copyfileobj(sys.stdin.buffer, writing)
        yield copy


def _token_finding(settings: Settings) -> tuple[_Verdict, str]:
    token = settings.discord_token.get_secret_value()
    if not token:
        return _Verdict.PROBLEM, "DISCORD_TOKEN is not set. Put it in the environment or in a .env file."
    if slip := token_slip(token):
        return _Verdict.PROBLEM, slip
    if token.count(".") != 2:
        return (
            _Verdict.WARNING,
            "DISCORD_TOKEN does not look like a bot token. Copy it from the application's Bot page.",
        )
    return _Verdict.OK, "DISCORD_TOKEN is set. Discord checks it when the bot starts."


def _running_finding(address: DatabaseAddress, found: Checkup, failing: _Verdict) -> tuple[_Verdict, str]:
    if not found.running:
        return failing, "The bot is not running." if address.file else "The bot is not running on this machine."
    if found.heartbeat is None:
        return _Verdict.OK, "The bot is running elsewhere. Run doctor there to see whether it is connected to Discord."
    if found.heartbeat.connected:
        return _Verdict.OK, "The bot is running, and connected to Discord."
    return failing, "The bot is running, but is not connected to Discord. Its log says why."


def _backup_findings(address: DatabaseAddress, found: Checkup) -> Iterator[tuple[_Verdict, str]]:
    if found.heartbeat and found.heartbeat.backup_failure:
        yield _Verdict.WARNING, f"The daily backup is failing. {found.heartbeat.backup_failure}"
    if found.backups:
        at, file = next(iter(found.backups.items()))
        yield _Verdict.OK, f"The latest daily backup was taken on {at:%d %B %Y at %H:%M} UTC: {file}"
    else:
        yield _Verdict.WARNING, f"There is no daily backup in {address.backups} yet. The bot takes one when it starts."


def _database_findings(address: DatabaseAddress, found: Checkup) -> Iterator[tuple[_Verdict, str]]:
    if found.free_bytes is not None and found.free_bytes < _LITTLE_ROOM:
        yield _Verdict.WARNING, f"The database's disk has only {found.free_bytes // 2**20} MB free."
    if not found.made:
        yield _Verdict.OK, f"The database at {address} will be made when the bot first starts."
        return
    if not found.current:
        yield _Verdict.OK, f"The database at {address} will be backed up and upgraded when the bot next starts."
        return
    held = sum(not listing.one_off for listing in found.campaigns)
    yield _Verdict.OK, f"The database at {address} holds {counted(held, 'campaign')}."
    yield from _backup_findings(address, found)
    for listing in found.unreadable:
        yield _Verdict.PROBLEM, f"The campaign “{listing.name}” cannot be loaded. Restore a backup."
    for listing, late in found.late:
        yield (
            _Verdict.WARNING,
            f"“{listing.name}” has {counted(late, 'announcement')} waiting for over {LATE_SECONDS // 60} minutes. "
            f"Check that the bot may post in channel {listing.channel}.",
        )
    if not found.late:
        yield _Verdict.OK, f"Delivery has {counted(found.waiting, 'announcement')} waiting."
    if found.overdue:
        yield _Verdict.WARNING, f"Deadlines or reminders are overdue in {counted(found.overdue, 'campaign')}."
