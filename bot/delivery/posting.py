"""Announcements into one channel: each once, in order, and several to a message where they fit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import discord
from msgspec.structs import replace

from bot.delivery.marks import hidden, marked, marks_in
from bot.delivery.wire import Wire, rejects_content
from bot.embeds.cards import Embed, embeds_of, fit
from bot.embeds.escaping import escape
from bot.embeds.message import Message
from bot.embeds.plain import plain_text
from bot.pictures.album import Album
from bot.prompts.components import link_rows
from engine.model.sector import Sector
from engine.model.story import Audience, Link
from engine.store.outbox import Post

MY_MOVE = Link("My move")

_AUDIENCE_LETTERS = {Audience.CHANNEL: "", Audience.GANG: "g", Audience.ARBITRATORS: "a"}
_LONGEST_NOTICE = 1_800


@dataclass(slots=True)
class Part:
    """One embed of an announcement."""

    post: Post
    mark: str
    embed: Embed
    last: bool


@dataclass(slots=True)
class Posting:
    wire: Wire
    album: Album | None = None  # for a campaign's channel, where announcements have maps and emblems
    sent: dict[str, int] = field(default_factory=dict)  # the message that holds each mark
    called: bool = False  # whether a call to players went out with an announcement

    async def send(self, parts: Sequence[Part], calling: Sequence[int] = ()) -> None:
        """Post those not yet sent. The last message also calls these users to their move."""
        while waiting := [part for part in parts if part.mark not in self.sent]:
            batch = next(batches(waiting))
            await self._send_batch(batch, calling if len(batch) == len(waiting) else ())

    async def revise(
        self, parts: Sequence[Part], messages: Sequence[int], calling: Sequence[int], identity: object
    ) -> list[int]:
        """Put an announcement in place of the messages of an earlier one, and give the messages that now hold it.

        `identity` is shared with the earlier versions, so that Discord posts only one if an old send arrives late.
        """
        spare = list(messages)
        for number, batch in enumerate(batches(parts)):
            if edited := await self._edit_first(spare, batch):
                self.sent.update((part.mark, edited) for part in batch)
            else:
                await self._send_batch(batch, calling if batch[-1].last else (), (identity, number))
        holders = list(dict.fromkeys(self.sent[part.mark] for part in parts))
        for message in spare:
            if message not in holders:
                await self.wire.delete(message)
        return holders

    async def _edit_first(self, spare: list[int], batch: Sequence[Part]) -> int:
        """Takes the first message that still exists off the list, and gives it; or 0 if none can hold the batch."""
        try:
            while spare:
                edited, message = await self.wire.edit(spare[0], await _message(batch, self.album)), spare.pop(0)
                if edited:
                    return message
        except discord.HTTPException as error:
            if not rejects_content(error):
                raise
        return 0

    async def _send_batch(self, batch: Sequence[Part], calling: Sequence[int], identity: object = None) -> None:
        first = batch[0]
        forms = [await _message(batch, self.album, calling), *(_notices(first) if len(batch) == 1 else ())]
        for form in forms:
            try:
                answer = await self.wire.send(form, identity or (first.mark, first.post.at))
            except discord.HTTPException as error:
                if not rejects_content(error) or (len(batch) == 1 and form is forms[-1]):
                    raise
            else:
                # Discord answers a repeated nonce with the earlier message, which may have held fewer parts.
                held = list(marks_in(answer))
                if held and first.mark not in held:
                    await self.wire.edit(int(answer["id"]), form)
                marks = held if first.mark in held else [part.mark for part in batch]
                self.sent.update(dict.fromkeys(marks, int(answer["id"])))
                self.called = self.called or bool(calling and form.pings)
                return
        for part in batch:
            await self._send_batch([part], calling if part is batch[-1] else ())


def parts_of(post: Post) -> list[Part]:
    mark = f"#{post.campaign}-{_AUDIENCE_LETTERS[post.destination.audience]}{post.serial}{post.era}"
    card, entry = post.announcement.card, post.announcement.entry
    if entry and post.destination.audience is Audience.CHANNEL:
        card = replace(card, footer=" · ".join(filter(None, (card.footer, f"Log entry {entry}"))))
    embeds = embeds_of(card)
    marks = [mark, *(f"{mark}.{number}" for number in range(2, len(embeds) + 1))]
    return [Part(post, mark, marked(embed, mark), mark == marks[-1]) for mark, embed in zip(marks, embeds, strict=True)]


def batches(parts: Sequence[Part]) -> Iterator[list[Part]]:
    """Buttons sit under a message's last embed, so a card with links ends its message. So does one with a map."""
    batch: list[Part] = []
    for part in parts:
        if batch and (
            _links(batch[-1]) or _sector(batch[-1]) or not fit([*(held.embed for held in batch), part.embed])
        ):
            yield batch
            batch = []
        batch.append(part)
    yield batch


def call(campaign: int, users: Sequence[int]) -> Message:
    return Message([], link_rows(campaign, [MY_MOVE]), f"{_mentions(users)} Your move.", users)


def _links(part: Part) -> list[Link]:
    return part.post.announcement.card.links if part.last else []


def _sector(part: Part) -> Sector | None:
    return part.post.announcement.sector if part.last else None


def _mentions(users: Sequence[int]) -> str:
    return " ".join(f"<@{user}>" for user in users)


async def _message(batch: Sequence[Part], album: Album | None, calling: Sequence[int] = ()) -> Message:
    pings = list(
        dict.fromkeys([*(user for part in batch if part.last for user in part.post.announcement.pings), *calling])
    )
    links = link_rows(batch[0].post.campaign, [*_links(batch[-1]), *([MY_MOVE] if calling else [])])
    message = Message([part.embed for part in batch], links, _mentions(pings), pings)
    if album is None:
        return message
    card = batch[-1].post.announcement.card
    if sector := _sector(batch[-1]):
        message.illustrate(await album.map(sector))
    elif (
        card.picture and batch[-1].last and (art := await album.picture(card.picture, f"A picture for “{card.title}”"))
    ):
        message.illustrate(art)
    for place, part in enumerate(batch):
        if part.last and (gang := part.post.announcement.card.gang) and (emblem := await album.emblem(gang)):
            message.decorate(place, emblem)
    return message


def _notices(part: Part) -> list[Message]:
    """What to post in place of an embed that Discord rejects."""
    text = escape(plain_text(part.post.announcement.card))[:_LONGEST_NOTICE]
    notices = (text, "Discord would not take an announcement here. The campaign's log has it.")
    return [Message(content=notice + hidden(part.mark)) for notice in notices]
