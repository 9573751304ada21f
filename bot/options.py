"""Slash-command options, and the suggestions of those that name a thing."""

from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, TypeVar

from discord import app_commands
from msgspec.structs import replace

from bot.finding import Interaction, actor_of, campaigns_in_reach
from engine.model.limits import MAX_NAME
from engine.model.names import suggest
from engine.model.questions import PickOne, typed
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.views.prompts import prompt

T = TypeVar("T")
Names = Callable[[Scene], Iterable[str | tuple[str, str]]]  # each a name, or a name and a few words about it
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]

Name = app_commands.Range[str, 1, MAX_NAME]

LONGEST_CHOICE = 100
_ABOUT = "\N{NO-BREAK SPACE}· "  # no name holds a no-break space, so a label's value is all that comes before this


def option(name: str, about: str, names: Names | None = None, *, complete: Completer | None = None) -> Callable[[T], T]:
    """Describes a command's option. It suggests any `names`, or whatever its own `complete` callback gives."""
    completer = _completing(names) if names else complete

    def decorate(callback: T) -> T:
        if completer:
            callback = app_commands.autocomplete(**{name: completer})(callback)
        return app_commands.describe(**{name: about})(callback)

    return decorate


def _completing(names: Names) -> Completer:
    async def complete(interaction: Interaction, text: str) -> list[app_commands.Choice[str]]:
        return await suggestions(interaction, text, names)

    return complete


async def suggestions(interaction: Interaction, text: str, names: Names) -> list[app_commands.Choice[str]]:
    """`names` sees the scene of the gang in the command's `for` option, if that is filled in."""
    referee, actor = interaction.client.referee, actor_of(interaction)
    for_gang = vars(interaction.namespace).get("for")

    def view(scene: Scene) -> tuple[tuple[str, str], ...]:
        if for_gang:
            with suppress(Refusal):  # it may be half typed
                scene.actor = replace(scene.actor, for_gang=scene.gang_named(for_gang).id)
        return tuple([(entry, "") if isinstance(entry, str) else entry for entry in names(scene)])

    found: tuple[tuple[str, str], ...] = ()
    for campaign in campaigns_in_reach(interaction):
        with suppress(Refusal):
            found += await referee.read(campaign, actor, view)
    return choices_like(text, found)


@lru_cache(maxsize=256)
def choices_like(text: str, described: tuple[tuple[str, str], ...]) -> list[app_commands.Choice[str]]:
    about = dict(described)
    return [choice_of(name, about[name]) for name in suggest(text, about, str)]


@lru_cache(maxsize=1024)
def choice_of(name: str, about: str) -> app_commands.Choice[str]:
    """Every suggestion is made here, so that `take_labels_for_values` can read it back."""
    has_room = len(name) + len(_ABOUT) < LONGEST_CHOICE
    shown = f"{name}{_ABOUT}{about}" if about and has_room else name
    return app_commands.Choice(name=shown[:LONGEST_CHOICE], value=name[:LONGEST_CHOICE])


def take_labels_for_values(interaction: Interaction) -> None:
    """Some Discord clients send a suggestion's label in place of its value. Call this before the options are read."""
    command = interaction.command
    labels = [given for given in _given(interaction.data or {}) if _ABOUT in str(given["value"])]
    if labels and isinstance(command, app_commands.Command):
        completed = {known.display_name for known in command.parameters if known.autocomplete}
        for given in labels:
            if given["name"] in completed:
                given["value"] = given["value"].partition(_ABOUT)[0]


def _given(command: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    for given in command.get("options") or ():
        yield from [given] if "value" in given else _given(given)


def named(name: str | None) -> list[str]:
    """The step of an answer that an optional name stands for, if it was given."""
    return [typed(name)] if name else []


def offered(ref: str, *path: str) -> Names:
    """What a prompt lists at this path, so that a command suggests exactly what it would accept."""

    def names(scene: Scene) -> list[tuple[str, str]]:
        entry = prompt(scene, ref, path).question.entry
        choices = entry.choices if isinstance(entry, PickOne) else []
        return [(choice.label, choice.detail) for choice in choices if not choice.barred]

    return names


def gang_names(scene: Scene) -> list[str]:
    return [gang.name for gang in scene.game.gangs.values()]


def gangs_to_act_for(scene: Scene) -> list[str]:
    return gang_names(scene) if scene.is_arbitrator else []
