"""Bringing a file up as a new campaign, with a new dice key and nobody seated but its importer."""

import asyncio
from typing import NamedTuple

from engine.model.campaign import Actor, Campaign
from engine.model.copying import copied
from engine.model.refusal import Refusal
from engine.model.story import Line, Record
from engine.referee import Referee
from engine.rules.kernel.play import play
from engine.rules.kernel.scene import Scene
from engine.rules.running.creation import new_campaign
from engine.rules.running.imported_campaign import ResumeImported
from engine.store.entries import Entry
from engine.transfer.checks import Damaged
from engine.transfer.document import PublicEntry
from engine.transfer.reading import read
from engine.views.board import board
from engine.views.gang_sheet import gang_sheet
from engine.views.history import history
from engine.views.prompts import prompt


class Imported(NamedTuple):
    campaign: Campaign
    log: list[Entry]
    records: list[Record]


async def bring_up(
    referee: Referee, body: bytes, guild: int, channel: int, actor: Actor, request: int | None = None
) -> int:
    campaign, log, records = await asyncio.to_thread(prepare, body, guild, channel, actor)
    return await referee.adopt(campaign, actor, ResumeImported(), request, log, records)


def prepare(body: bytes, guild: int, channel: int, actor: Actor) -> Imported:
    whole = read(body)
    campaign = new_campaign(0, guild, channel, actor, whole.campaign.game.name)
    campaign.game, campaign.gangs_founded = whole.campaign.game, whole.campaign.gangs_founded
    records = [Record(record.kind, record.key, record.body.copy()) for record in whole.records]
    _rehearse(copied(campaign), actor, records)
    return Imported(campaign, list(map(_entry, whole.log)), records)


def _entry(entry: PublicEntry) -> Entry:
    """An entry that was undone keeps its place, so that the others keep their numbers."""
    if not 0 <= entry.cycle < 2**31 or entry.at < 0:
        raise Damaged(f"log entry {entry.number} has an impossible cycle or time")
    if entry.undone:
        return Entry(entry.number, entry.at, entry.cycle, entry.actor, lines=[Line("Undone before the import.")])
    return Entry(entry.number, entry.at, entry.cycle, entry.actor, lines=entry.lines, rolls=entry.rolls)


def _rehearse(campaign: Campaign, actor: Actor, records: list[Record]) -> None:
    """Resume a copy of the import and draw its views, to catch faults that the checks miss."""
    doing = "its steps cannot be taken up"
    try:
        play(campaign, actor, ResumeImported(), 0)
        scene = Scene(campaign, actor, 0)
        doing = "its board and history cannot be drawn"
        board(scene)
        history(scene, records)
        for gang in campaign.game.gangs.values():
            doing = f"{gang.name} cannot be shown"
            gang_sheet(scene, gang)
        for id, decision in campaign.game.flow.decisions.items():
            doing = f"the step {decision.pending.kind} cannot be asked"
            if card := prompt(scene, id).question.card:
                card()
    except Exception as error:  # whatever a rule raises here, the file's parts do not fit together
        raise Damaged(f"{doing}. {error}" if isinstance(error, Refusal) else doing) from None
