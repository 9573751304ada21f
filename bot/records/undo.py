"""Previewing an undo, and confirming it."""

from collections.abc import Sequence

from discord import app_commands

from bot.delivery.notes import Note
from bot.embeds.cards import Embed, embeds_of, pages, warning
from bot.embeds.escaping import label
from bot.embeds.message import Message
from bot.exchange import Exchange
from bot.finding import Interaction, actor_of, campaigns_in_reach
from bot.options import LONGEST_CHOICE, choice_of
from bot.prompts.components import MENU_CHOICES, button, row
from bot.prompts.control_ids import ControlId, Verb
from bot.prompts.drawing import card_messages
from engine.model.questions import Tone
from engine.model.story import Card, Kind, Line, Link
from engine.undoing import MovedOn, Undoing

_REASON = Note("undo reason", str)  # too long for a button's id, so stored under the slash command's id


def _undoing(exchange: Exchange) -> Undoing:
    return Undoing(exchange.referee, exchange.campaign, exchange.actor)


async def begin_undo(exchange: Exchange, entry: int | None, reason: str) -> None:
    given_in = exchange.interaction.id
    if reason:
        await _REASON.set(exchange.referee.memo, exchange.campaign, reason, given_in)
    await _show_preview(exchange, entry, reason, given_in)


async def carry_on_undo(exchange: Exchange, verb: Verb, control: ControlId) -> None:
    (entry, last, given_in), memo = map(int, control.path), exchange.referee.memo
    reason = await _REASON.get(memo, exchange.campaign, given_in)
    if verb is Verb.PREVIEW_UNDO:
        return await _show_preview(exchange, entry, reason, given_in)
    try:
        new_dice = verb is Verb.UNDO_ANEW
        await _undoing(exchange).undo(entry, last, reason, new_dice=new_dice, request=exchange.interaction.id)
    except MovedOn as moved_on:
        return await _show_preview(exchange, entry, reason, given_in, [warning(str(moved_on))])
    told = Line("Everyone has been told, and prompts are sent again. /arbitrator undo takes this undo back.")
    done = Card(Kind.OVERRIDE, f"Back at entry {entry}", [told], links=[Link("My move")])
    await exchange.reply.send(*card_messages(done, exchange.campaign))
    return await _REASON.set(memo, exchange.campaign, "", given_in)


async def _show_preview(
    exchange: Exchange, entry: int | None, reason: str, given_in: int, above: Sequence[Embed] = ()
) -> None:
    preview = await _undoing(exchange).preview(entry, reason)

    def id(verb: Verb, entry: int) -> str:
        return ControlId(exchange.campaign).at(entry, preview.last, given_in).id(verb)

    buttons = [
        button("Confirm undo", id(Verb.UNDO, preview.entry), Tone.DANGER),
        *([button("Confirm, with new dice", id(Verb.UNDO_ANEW, preview.entry))] if preview.may_keep_dice else []),
        button("Further back", id(Verb.PREVIEW_UNDO, preview.further), disabled=not preview.further),
    ]
    messages = [Message(embeds) for embeds in pages([*above, *embeds_of(preview.card)])]
    messages[-1].components = [row(*buttons)]
    await exchange.reply.send(*messages)


async def complete_entry(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
    """Entry numbers mean nothing across campaigns, so in a DM there must be only one that they arbitrate."""
    referee, actor = interaction.client.referee, actor_of(interaction)
    own = [id for id in campaigns_in_reach(interaction) if await referee.read(id, actor, lambda s: s.is_arbitrator)]
    points = await Undoing(referee, own[0], actor).points(text, MENU_CHOICES) if len(own) == 1 else {}
    return [choice_of(str(n), label(words.removeprefix(f"#{n} "), LONGEST_CHOICE)) for n, words in points.items()]
