"""Showing a rule or a free roll, with buttons for what else might be meant. They need no campaign."""

from collections.abc import Callable
from secrets import randbelow
from typing import TypeVar

from bot.finding import Interaction, actor_of, campaigns_in_reach
from bot.prompts.components import button, rows
from bot.prompts.control_ids import ControlId, Verb
from bot.prompts.drawing import card_messages
from bot.reply import Reply
from engine.rules.kernel.scene import Scene
from engine.views.rulebook.lookup import AS_PRINTED, Reading, look_up, look_up_offer
from engine.views.rulebook.rolling import free_roll

T = TypeVar("T")

_SHARE = "share"


async def by_the_rules_here(interaction: Interaction, view: Callable[[Scene], T]) -> T:
    """Those of the one campaign in reach or, failing that, the printed ones."""
    campaigns = campaigns_in_reach(interaction)
    if len(campaigns) != 1:
        return view(AS_PRINTED)
    return await interaction.client.referee.read(campaigns[0], actor_of(interaction), view)


async def show_rule(interaction: Interaction, typed: str, share: bool) -> None:
    await _show(interaction, Verb.RULE, lambda scene: look_up(scene, typed), share)


async def show_roll(interaction: Interaction, typed: str, share: bool) -> None:
    await _show(interaction, Verb.ROLL, lambda scene: free_roll(scene, typed, lambda n: randbelow(n) + 1), share)


async def take_offer(interaction: Interaction, verb: Verb, control: ControlId) -> None:
    share = _SHARE in control.path
    if verb is Verb.ROLL:
        await show_roll(interaction, control.ref, share)
    else:
        await _show(interaction, verb, lambda scene: look_up_offer(scene, control.ref), share)


async def _show(interaction: Interaction, verb: Verb, view: Callable[[Scene], Reading], share: bool) -> None:
    """A question is never shared. Its buttons carry the wish to share on to the answer."""
    reading = await by_the_rules_here(interaction, view)
    path = (_SHARE,) if share and not reading.sure else ()
    buttons = [button(label, ControlId(0, ref=token, path=path).id(verb)) for token, label in reading.offers.items()]
    messages = card_messages(reading.card, 0)
    messages[-1].components = rows(buttons)
    reply = Reply.to(interaction)
    reply.shared = share and reading.sure
    await reply.send(*messages)
