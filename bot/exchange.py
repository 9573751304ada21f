"""One interaction between a person and a campaign: look at something, or do something and see what comes next."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from bot.delivery.attention import Glimpse, glimpse_of, pressing
from bot.embeds.cards import Embed, embeds_of, pages, warning
from bot.embeds.message import Message
from bot.faults import log_fault
from bot.finding import Applies, Interaction, actor_of, find_campaign
from bot.prompts.control_ids import ControlId, Verb
from bot.prompts.drawing import card_messages, control_id_of, draw, news_embeds
from bot.prompts.forms import Modal, modal, only_a_form
from bot.reply import Reply
from engine.model.questions import Unfinished, follow, is_typed
from engine.model.refusal import Refusal, Stale
from engine.model.story import Card, Kind, Line, Outcome
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Command
from engine.views.prompts import Prompt, prompt

T = TypeVar("T")


class Drawn(NamedTuple):
    """It may be kept and sent again, so it must not be changed."""

    messages: list[Message]
    glimpse: Glimpse | None = None


class _Form(NamedTuple):
    modal: Modal
    control: ControlId


class Exchange:
    """A `Refusal` that escapes from a command is shown privately to its user, so cogs catch nothing."""

    def __init__(self, interaction: Interaction, campaign: int, for_gang: int = 0) -> None:
        self.interaction = interaction
        self.referee, self._delivery = interaction.client.referee, interaction.client.delivery
        self.typed_in_forms = interaction.client.typed_in_forms
        self.campaign = campaign
        self.actor = actor_of(interaction, for_gang)
        self.reply = Reply.to(interaction)

    @classmethod
    async def begin(
        cls, interaction: Interaction, for_gang: str | None = None, applies: Applies | None = None
    ) -> "Exchange":
        """For a slash command. `for_gang` is its `for` option, and `applies` chooses among a person's campaigns."""
        if for_gang:
            applies = lambda scene: scene.gang_named(for_gang)  # noqa: E731
        exchange = cls(interaction, await find_campaign(interaction, applies))
        if for_gang:
            exchange.actor = replace(exchange.actor, for_gang=await exchange.read(lambda s: s.gang_named(for_gang).id))
            await exchange.read(Scene.acting_gang)
        return exchange

    @classmethod
    async def take(cls, interaction: Interaction, ref: str, *path: str, for_gang: str | None = None) -> None:
        """A slash command that is a way through a prompt. A typed name may answer it; else its question is shown."""
        exchange = await cls.begin(interaction, for_gang, lambda scene: follow(prompt(scene, ref).question, path))
        answers = path and is_typed(path[-1])
        await (exchange.run(Answer(ref, path)) if answers else exchange.show(ref, path))

    async def read(self, view: Callable[[Scene], T]) -> T:
        return await self.referee.read(self.campaign, self.actor, view)

    async def drawn(self, view: Callable[[Scene], Card]) -> list[Message]:
        return await self.read(lambda scene: card_messages(view(scene), self.campaign, self.actor.for_gang))

    async def show_card(self, view: Callable[[Scene], Card]) -> None:
        await self.reply.send(*await self.drawn(view))

    async def show(self, ref: str = "", path: Sequence[str] = ()) -> None:
        """A prompt or, with no ref, the person's next move."""
        await self.open(ControlId(self.campaign, self.actor.for_gang, ref, tuple(path)))

    async def open(self, control: ControlId, form: bool | None = None) -> None:
        """`form` says whether to go straight to the prompt's form; by default, when there is nothing else to it."""
        view = partial(self._opened, control, form)
        try:
            opened = await self.read(view)
            if isinstance(opened, _Form) and (typed := self.typed_in_forms.get((self.actor.user, opened.control))):
                opened = await self.read(partial(view, typed=typed))
        except Stale as stale:
            return await self.refuse(stale, control)
        if isinstance(opened, _Form):  # asked only now, since a wait for the campaign may have ended in a deferral
            return await (self.reply.open(opened.modal) if self.reply.can_open_form else self.open(control, form=False))
        self._note_seen(opened)
        if control.ref:
            return await self.reply.send(*opened.messages)
        async with self._delivery.letters.collecting(self.campaign, self.actor.user) as letters:
            kept = pages(embed for card in letters for embed in embeds_of(card))
            return await self.reply.send(*opened.messages, *map(Message, kept))

    def _opened(
        self, control: ControlId, form: bool | None, scene: Scene, typed: Sequence[str] | None = None
    ) -> Drawn | _Form:
        shown = prompt(scene, control.ref, control.path)
        if form or (form is None and control.ref and only_a_form(shown.question)):
            here = control_id_of(scene, shown)
            if made := modal(shown.question, here.id(Verb.SUBMIT if self.reply.in_place else Verb.SUBMIT_APART), typed):
                return _Form(made, here)
        if control.ref and not control.sheet:
            shown.news = self._unseen(shown.news)
        return self._draw(scene, shown, control=control, news=not shown.is_menu)

    def _unseen(self, news: list[Line], just_told: Sequence[Line] = ()) -> list[Line]:
        """A line that was `just_told` is new, even if it reads like one that they have seen."""
        seen = self._delivery.attention.of(self.campaign, self.actor.user).news
        is_old = tuple(news[: len(seen)]) == seen and not any(line in just_told for line in seen)
        return news[len(seen) :] if is_old else news

    async def run(self, command: Command, asked_at: ControlId | None = None) -> bool:
        """Give a command, and show what it did and what comes next. A refusal shows the prompt `asked_at` again."""
        try:
            drawn = await self.referee.run(
                self.campaign, self.actor, command, self.interaction.id, self._after, self._note_seen
            )
        except Unfinished as further:
            await self.show(further.ref, further.path)
            return False
        except Refusal as refusal:
            if not (asked_at or isinstance(refusal, Stale)):
                raise
            await self.refuse(refusal, asked_at)
            return False
        await self.reply.send(*drawn.messages)
        return True

    async def refuse(self, refusal: Refusal, asked_at: ControlId | None = None) -> None:
        """Say why, above the prompt as it now stands or, if that is gone, the person's next move."""
        ref, path = (asked_at.ref, asked_at.path) if asked_at else ("", ())
        above = [warning(str(refusal))]
        drawn = await self.read(lambda scene: self._draw(*_present(scene, ref, path), above, asked_at, news=False))
        self._note_seen(drawn)
        await self.reply.send(*drawn.messages)

    def _note_seen(self, drawn: Drawn) -> None:
        """Before delivery can look at the campaign, or it would send them the same prompt."""
        if drawn.glimpse:
            clicked = self.interaction.message if self.reply.in_place else None
            self._delivery.attention.saw(self.campaign, self.actor.user, drawn.glimpse, clicked.id if clicked else 0)

    def _after(self, scene: Scene, outcome: Outcome) -> Drawn:
        try:
            scene, shown = _present(scene, outcome.show, outcome.show_path)
            shown.news = self._unseen(shown.news, outcome.lines)
            if outcome.reply:
                shown.others = [*outcome.reply.links, *shown.others]
                return self._draw(scene, shown, embeds_of(outcome.reply))
            lines = [line for line in outcome.lines if _may_see(scene, line)]
            # A player's own news is enough, but an Arbitrator must see all that an override did, and only that.
            if any(line.kind is Kind.OVERRIDE for line in lines):
                return self._draw(scene, shown, news_embeds(lines), news=False)
            if outcome.prompt_says_all or any(line in shown.news for line in lines):
                return self._draw(scene, shown)
            # One answer can move every gang on. The others hear of that in their own news.
            gang = shown.gang or scene.campaign.gang_of(self.actor.user)
            return self._draw(scene, shown, news_embeds([line for line in lines if line.gang in (0, gang)] or lines))
        except Exception as error:  # the command stands, and its player must hear so
            log_fault(error, f"showing what comes next in campaign {self.campaign}")
            return Drawn([Message([warning("That is done, but I could not show what comes next. Try /todo.")])])

    def _draw(
        self,
        scene: Scene,
        shown: Prompt,
        above: Sequence[Embed] = (),
        control: ControlId | None = None,
        *,
        news: bool = True,
    ) -> Drawn:
        """Without `news`, the gang's news waits for its next prompt."""
        here = control_id_of(scene, shown)
        if control and (control.page or control.sheet) and (control.ref, control.path) == (here.ref, here.path):
            here = here._replace(page=control.page, sheet=control.sheet)
        glimpse = glimpse_of(scene, shown)
        if not news:
            shown.news, glimpse = [], glimpse._replace(news=None)
        return Drawn(draw(shown, here, above), glimpse)


def _present(scene: Scene, ref: str, path: Sequence[str]) -> tuple[Scene, Prompt]:
    """The prompt asked for, as far as its path still goes; else the next move of the gang acted for, or their own."""
    for steps in range(len(path), -1, -1) if ref else ():
        with suppress(Refusal):
            return scene, prompt(scene, ref, path[:steps])
    gang = scene.actor.for_gang
    in_person = Scene(scene.campaign, replace(scene.actor, for_gang=0), scene.now)
    with suppress(Refusal):
        # Gangs with no player are all on the Arbitrator's own list, so one that is done gives way to the next.
        if gang and (gang in scene.campaign.seats or pressing(scene) or not pressing(in_person)):
            return scene, prompt(scene)
    return in_person, prompt(in_person)


def _may_see(scene: Scene, line: Line) -> bool:
    gang = scene.game.gangs.get(line.gang)
    return not line.secret or bool(gang and scene.sees_secrets_of(gang))
