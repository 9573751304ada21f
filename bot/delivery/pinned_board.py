"""The pinned board, drawn from the present state and edited only when it differs."""

from contextlib import suppress
from http import HTTPStatus

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.delivery.courier import Courier
from bot.delivery.marks import marked
from bot.delivery.notes import Note
from bot.delivery.trouble import report_trouble
from bot.delivery.wire import Wire, fingerprint
from bot.embeds.cutting import cut_to_fit
from bot.embeds.message import Message
from bot.pictures.album import Album
from bot.prompts.drawing import card_messages
from engine.model.campaign import CLOCK
from engine.model.sector_snapshot import sector
from engine.store.memo import Memo
from engine.views.board import board

_MOVED = "This campaign has moved to <#{}>."
_CANNOT_PIN = (
    "I could not pin the campaign's board. Play goes on without it. "
    "Pin it yourself, or give me the Pin Messages permission and make room among the pins."
)


class _Board(Struct, frozen=True, omit_defaults=True):
    channel: int = 0
    message: int = 0
    drawn: str = ""
    mapped: str = ""  # a fingerprint of the map that it holds
    edition: int = 0  # how many times it has been posted
    posting_since: int = 0  # when a send began that Discord has not confirmed
    pin_tried: bool = False
    era: str = ""  # the outbox's era when it was posted, since edition numbers repeat after a restore


_BOARD = Note("board", _Board)


async def board_is_gone(memo: Memo, campaign: int, wire: Wire) -> bool:
    kept = await _BOARD.get(memo, campaign)
    return kept.channel == wire.channel and bool(kept.message) and not await wire.holds(kept.message)


async def distrust_board(memo: Memo, campaign: int) -> None:
    """Forget what the board shows, so that the next round draws it afresh."""
    kept = await _BOARD.get(memo, campaign)
    await _BOARD.set(memo, campaign, replace(kept, drawn="", mapped=""))


async def update_board(courier: Courier, campaign: int, wire: Wire, *, gone: bool) -> None:
    """`gone` when it seems to have been deleted."""
    memo = courier.referee.memo
    card, shown, now = await courier.referee.read(
        campaign, CLOCK, lambda scene: (board(scene), sector(scene.game), scene.now)
    )
    drawn, mapped = fingerprint(card), fingerprint((shown, wire.allowed.attach_files))
    kept = await _BOARD.get(memo, campaign)

    async def note(board: _Board) -> _Board:
        await _BOARD.set(memo, campaign, board)
        return board

    async def drawing(*, new_map: bool) -> Message:
        # The map hangs beside the embed, not in it, so that an edit of the words need not upload it again.
        message = card_messages(cut_to_fit(card, "/campaign status"), campaign)[0]
        message.keeps_attachments = not new_map
        message.attachments = [await Album(courier.referee, campaign).map(shown)] if new_map and shown.sites else []
        return message

    if kept.channel != wire.channel:
        if kept.message:
            with suppress(discord.HTTPException):  # its channel may be gone
                await Wire(courier.http, kept.channel).edit(kept.message, Message(content=_MOVED.format(wire.channel)))
        kept = await note(_Board(wire.channel, edition=kept.edition))
    if kept.posting_since:
        found = await wire.marks_since(kept.posting_since, courier.own_id)
        if message_id := found.get(_mark(campaign, kept)):
            kept = await note(_Board(wire.channel, message_id, edition=kept.edition))  # an edit will take its mark off
    if kept.message and (gone or (kept.drawn, kept.mapped) != (drawn, mapped)):
        # Until Discord answers, what the board shows is not known.
        kept = await note(replace(kept, drawn="", mapped=mapped if kept.mapped == mapped else ""))
        if await wire.edit(kept.message, await drawing(new_map=not kept.mapped)):
            kept = await note(replace(kept, drawn=drawn, mapped=mapped))
        else:
            kept = replace(kept, message=0)
    if not kept.message:
        again = bool(kept.posting_since)
        since = kept.posting_since or now
        edition, era = (kept.edition, kept.era) if again else (kept.edition + 1, courier.referee.outbox.era())
        kept = await note(_Board(wire.channel, edition=edition, posting_since=since, era=era))
        message = await drawing(new_map=True)
        message.embeds[-1] = marked(message.embeds[-1], _mark(campaign, kept))
        sent = int((await wire.send(message, _mark(campaign, kept)))["id"])
        if again:  # Discord may have answered with the earlier try's message, which is out of date
            await note(replace(kept, message=sent, posting_since=0))
            await wire.edit(sent, await drawing(new_map=True))
        kept = await note(_Board(wire.channel, sent, drawn, mapped, kept.edition))
    if not kept.pin_tried:
        await report_trouble(courier, campaign, "pin", "" if await _pin(wire, kept.message) else _CANNOT_PIN)
        if wire.allowed.pin_messages:
            await note(replace(kept, pin_tried=True))


async def _pin(wire: Wire, message: int) -> bool:
    if not wire.allowed.pin_messages:
        return False
    try:
        await wire.pin(message)
    except discord.HTTPException as error:
        if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or error.status == HTTPStatus.TOO_MANY_REQUESTS:
            raise
        return False
    return True


def _mark(campaign: int, kept: _Board) -> str:
    return f"#{campaign}-b{kept.edition}{kept.era}"
