"""The DM that brings each person their next move, kept in step with the campaign."""

from collections.abc import Sequence
from typing import NamedTuple

import discord
from msgspec import Struct
from msgspec.structs import replace

from bot.delivery.attention import Sighting, pressing
from bot.delivery.courier import Courier
from bot.delivery.letters import dms_closed
from bot.delivery.notes import Note
from bot.delivery.restored import restore_notice
from bot.delivery.wire import fingerprint
from bot.embeds.message import Message
from bot.prompts.drawing import control_id_of, draw
from engine.model.campaign import Actor
from engine.model.story import Line
from engine.rules.kernel.scene import Scene
from engine.rules.running.reach.ways import is_unanswering
from engine.store.memo import Memo
from engine.views.prompts import prompt


class Told(Struct, frozen=True, array_like=True):
    """How far into a gang's news somebody has been told."""

    lines: int = 0
    digest: str = ""

    @classmethod
    def of(cls, news: Sequence[Line]) -> "Told":
        return cls(len(news), fingerprint(news))

    def within(self, news: Sequence[Line]) -> int:
        """0 once the gang has moved, and its news has begun afresh."""
        return self.lines if self == Told.of(news[: self.lines]) else 0


class Inbox(Struct, frozen=True, omit_defaults=True):
    message: int = 0  # the DM whose buttons are live
    retired: tuple[int, ...] = ()  # earlier DMs whose buttons have yet to be taken off
    drawn: str = ""  # a fingerprint of the move that it stands for
    decisions: frozenset[str] = frozenset()  # the decisions that they have been told of
    news: str = ""  # a fingerprint of the news they know
    told: Told = Told()  # the news that is in their DMs, with the live one
    told_before: Told = Told()  # the part of it that the live one leaves out
    sighting: int = 0  # the time of the last `Sighting` that was taken into account
    unread_in: str = ""  # the phase in which the DM was sent, until they next do something
    closed_in: int | None = None  # the cycle in which a DM last bounced
    # Since DMs went unanswered, they are mentioned too, until they tap in one. These are the decisions of that time.
    unanswered: frozenset[str] = frozenset()
    restored: bool = False  # they have yet to hear that a backup was restored


INBOX = Note("inbox", Inbox)


class Updated(NamedTuple):
    newly_closed: bool = False  # their DMs have just been found closed
    untidy: bool = False  # an earlier DM has yet to be changed


class _Update(NamedTuple):
    inbox: Inbox
    message: Message | None = None
    notify: bool = False


async def distrust_inbox(memo: Memo, campaign: int, user: int, *, tell: bool) -> None:
    """After a restore, what they last saw is not known, so their move is sent afresh."""
    old = await INBOX.get(memo, campaign, user)
    await INBOX.set(memo, campaign, Inbox(old.message, old.retired, closed_in=old.closed_in, restored=tell), user)


async def update_inbox(courier: Courier, campaign: int, user: int, *, tidy: bool) -> Updated:
    """Send a new prompt if one is due. Earlier DMs are changed only with `tidy`, so that new ones can all go first."""
    referee, memo = courier.referee, courier.referee.memo
    old = await INBOX.get(memo, campaign, user)
    if old.restored:
        await courier.letters.write(campaign, user, *await restore_notice(referee, campaign))
        await INBOX.set(memo, campaign, old := replace(old, restored=False), user)

    def view(scene: Scene) -> tuple[_Update, int]:
        return _plan(scene, old, courier.attention.of(campaign, user)), scene.game.cycle

    (inbox, message, notify), cycle = await referee.read(campaign, Actor(user, ""), view)
    if message and not (notify or tidy):
        return Updated(untidy=True)
    if message:
        try:
            wire = await courier.letters.wire_to(user)
            if notify:
                sent = await wire.send(message, (campaign, old.message, inbox.drawn, referee.outbox.era()))
                retired = (*old.retired, old.message) if old.message else old.retired
                inbox = replace(inbox, message=int(sent["id"]), retired=retired, closed_in=None)
            elif not await wire.edit(old.message, message):
                inbox = replace(inbox, message=0, told=Told())
        except discord.HTTPException as error:
            if not dms_closed(error):
                raise
            inbox = replace(inbox, message=0, closed_in=cycle, told=Told())
    if inbox != old:
        await INBOX.set(memo, campaign, inbox, user)
    if tidy and inbox.retired:
        wire = await courier.letters.wire_to(user)
        for earlier in inbox.retired:
            await wire.remove_buttons(earlier)
        await INBOX.set(memo, campaign, inbox := replace(inbox, retired=()), user)
    return Updated(old.closed_in is None and inbox.closed_in is not None, bool(inbox.retired))


def _routine_aftermath(scene: Scene, news: Sequence[Line]) -> bool:
    """Whether a battle's card has told it all, and nobody is dead or captured."""
    on_cards = {line for battle in scene.game.battles.values() for line in battle.aftermath if not line.headline}
    return bool(news) and on_cards.issuperset(news)


def _plan(scene: Scene, old: Inbox, seen: Sighting) -> _Update:
    game = scene.game
    gang = game.gangs.get(scene.campaign.gang_of(scene.actor.user))
    lines = tuple(gang.news) if gang else ()
    decisions, phase = pressing(scene), f"{game.cycle} {game.phase}"
    active = seen.at not in (0, old.sighting)
    unread_in = "" if active else old.unread_in
    inbox = replace(old, decisions=decisions, news=fingerprint(lines), sighting=seen.at, unread_in=unread_in)
    gained = decisions - old.decisions - seen.decisions
    # News alone is worth one notification a phase until they respond; more of it is edited into that DM.
    fresh_news = lines and inbox.news != old.news and lines != seen.news
    worth_a_dm = fresh_news and not _routine_aftermath(scene, lines[old.told.within(lines) :])
    notify = bool(gained or (worth_a_dm and not decisions and unread_in != phase))
    if gang and is_unanswering(scene.campaign, gang.id):
        inbox = replace(inbox, unanswered=old.unanswered or decisions)
    elif active and seen.message and seen.message == old.message:
        inbox = replace(inbox, unanswered=frozenset())
    if scene.actor.user in scene.campaign.reach.by_mention:
        # With no decisions known, they get their move afresh if they go back to DMs.
        retired = (*old.retired, old.message) if old.message and seen.message != old.message else old.retired
        live = 0 if old.message in retired else old.message
        return _Update(replace(inbox, message=live, retired=retired, decisions=frozenset()))
    if old.closed_in == game.cycle or not (notify or old.message):
        return _Update(inbox)
    shown = prompt(scene)
    before = old.told if notify else old.told_before
    if active:  # they have moved or looked since, and been shown the news as it then stood
        before = Told.of(seen.news) if notify else Told()
    shown.news = shown.news[before.within(lines) if gang and shown.gang == gang.id else 0 :]
    telling = replace(inbox, told=Told.of(lines) if gang and shown.gang == gang.id else Told(), told_before=before)
    message = draw(shown, control_id_of(scene, shown))[-1]
    # Who is being waited for changes with every rival's click, and is not worth an edit.
    drawn = fingerprint((message.embeds, message.components) if shown.ref else (shown.question.title, lines))
    if notify:
        return _Update(replace(telling, drawn=drawn, unread_in=phase), message, notify=True)
    inbox = replace(inbox, drawn=drawn)
    if active:
        inbox = replace(inbox, told=Told.of(seen.news), told_before=Told())
    if seen.message == old.message:
        own_doing = active and lines == seen.news and decisions <= seen.decisions
        if own_doing or (seen.browsing and decisions == old.decisions):
            return _Update(inbox)
    return _Update(inbox) if drawn == old.drawn else _Update(replace(telling, drawn=drawn), message)
