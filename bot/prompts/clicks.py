"""A press of a button, a pick from a menu or a submitted form. The engine checks each afresh."""

from collections.abc import Mapping
from typing import Any

from bot.exchange import Exchange
from bot.finding import Interaction, resume_command
from bot.prompts.control_ids import ControlId, Verb, read_address
from bot.prompts.forms import submitted
from bot.records.buttons import on_record_click
from bot.records.tickets import read_ticket
from bot.reply import Reply
from engine.model.questions import PickSome
from engine.model.refusal import Refusal, Stale
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Scene
from engine.views.prompts import prompt


async def on_click(interaction: Interaction) -> None:
    data: Mapping[str, Any] = interaction.data or {}
    read = read_address(data.get("custom_id", ""))
    if read is None:
        if ticket := read_ticket(data.get("custom_id", "")):
            return await on_record_click(interaction, ticket, data)
        raise Refusal("That button no longer works. /todo shows your move.")
    verb, address = read
    message = interaction.message
    private = message is not None and (message.flags.ephemeral or interaction.guild_id is None)
    Reply(interaction, in_place=private and verb not in (Verb.LINK, Verb.SUBMIT_APART))
    if verb is Verb.CAMPAIGN:
        return await resume_command(interaction, address)
    return await _carry_out(Exchange(interaction, address.campaign, address.gang), verb, address, data)


async def _carry_out(exchange: Exchange, verb: Verb, address: ControlId, data: Mapping[str, Any]) -> None:
    match verb:
        case Verb.LINK | Verb.OPEN:
            await exchange.open(address)
        case Verb.BACK | Verb.TURN | Verb.FORM:
            await exchange.open(address, form=verb is Verb.FORM)
        case Verb.ACT:
            await exchange.run(Answer(address.ref, address.path), address.at(*address.path[:-1]))
        case Verb.PICK_ONE:
            picked = data["values"][0]
            path = (*address.path, picked[1:])
            if picked[0] == Verb.OPEN:
                await exchange.open(address.at(*path))
            else:
                await exchange.run(Answer(address.ref, path), address)
        case Verb.PICK_SOME | Verb.PICK_NONE:
            await exchange.run(Answer(address.ref, address.path, tuple(data.get("values", ()))), address)
        case Verb.KEEP_PICKS:
            try:
                values = await exchange.read(lambda scene: _picked(scene, address))
            except Stale as stale:
                await exchange.refuse(stale)
            else:
                await exchange.run(Answer(address.ref, address.path, values), address)
        case Verb.SUBMIT | Verb.SUBMIT_APART:
            drafts, key, values = exchange.bot.drafts, (exchange.actor.user, address), submitted(data)
            drafts[key] = values
            if await exchange.run(Answer(address.ref, address.path, values), address):
                drafts.pop(key, None)


def _picked(scene: Scene, address: ControlId) -> tuple[str, ...]:
    entry = prompt(scene, address.ref, address.path).question.entry
    if not isinstance(entry, PickSome):
        raise Stale("That choice has changed.")
    return tuple(entry.picked)
