"""Every kind of button, menu and form, met by players who click their way through the campaign."""

import asyncio
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from discord import ComponentType

from bot.prompts.control_ids import Verb, read_control_id
from tests.benchmarks.rigs import Refused, accepted
from tests.benchmarks.tables import Timed
from tests.benchmarks.timing import PAUSE_SECONDS, Comparison
from tests.loopback.calls import controls_of

_ROUNDS = 5
_VISITS = 40
_CLICKS = 6
_ENOUGH = 30
_DURABLE = {Verb.ACT, Verb.PICK_SOME, Verb.PICK_NONE, Verb.KEEP_PICKS, Verb.SUBMIT, Verb.SUBMIT_APART}


async def time_buttons(club, yardsticks):
    """What was timed, and the kinds that nobody came across."""
    wander, found = _Wander(club, yardsticks), defaultdict(lambda: Comparison([], []))
    for number in range(_ROUNDS + 1):
        times = await wander.round()
        for kind, pairs in times.items() if number else ():
            ours, theirs = zip(*pairs, strict=True)
            found[kind].ours.append(ours)
            found[kind].theirs.append(theirs)
    timed = [Timed(f"Control: {_name(verb)}", durable, comparison) for (verb, durable), comparison in found.items()]
    return timed, [_name(verb) for verb in Verb if verb not in {met for met, _ in found}]


class _Wander:
    def __init__(self, club, yardsticks):
        self._club, self._yardsticks = club, yardsticks
        self._chance = Random(1)
        self._met = Counter()
        self._times = defaultdict(list)

    async def round(self):
        self._times = defaultdict(list)
        for _ in range(_VISITS):
            person = self._chance.choice(list(self._club.players.values()))
            with suppress(Refused):
                await self._visit(person)
        return self._times

    async def _visit(self, person):
        starts = [*person.channel.pins, *list(person.channel.messages.values())[-1:]]
        starts = [message for message in starts if controls_of(message)] if self._chance.random() < 0.3 else []
        message = self._chance.choice(starts) if starts else (await person.command("todo")).messages[-1]
        for _ in range(_CLICKS):
            controls = [(verb, control) for control in controls_of(message) if (verb := _verb_of(control))]
            if not controls:
                return
            [(verb, control)] = self._chance.choices(controls, [self._weight(verb) for verb, _ in controls])
            values = self._values(control) if "options" in control else None
            answers = verb is Verb.PICK_ONE and values[0].startswith(Verb.ACT)
            call = await self._note(verb, await person.use(message, control, values), answers)
            if call.modal:
                boxes = [part["component"] for part in call.modal["components"] if "component" in part]
                call = await self._note(_verb_of(call.modal), await person.submit(call, *map(self._values, boxes)))
            message = call.messages[-1]

    def _weight(self, verb):
        """The rarer kinds are favoured, and then whatever moves the game on to new prompts."""
        return 20 if self._met[verb] < _ENOUGH else 4 if verb in _DURABLE else 1

    def _values(self, control):
        if control["type"] == ComponentType.text_input.value:
            return control.get("value") or control.get("placeholder", "1").partition(" to ")[0]
        options = self._chance.sample(control["options"], max(control.get("min_values", 1), 1))
        return [option["value"] for option in options]

    async def _note(self, verb, call, answers=False):
        ours, durable = accepted(call).seconds, answers or verb in _DURABLE
        await asyncio.sleep(PAUSE_SECONDS)
        theirs = await (self._yardsticks.orm if durable else self._yardsticks.idle_button)(self._met.total())
        await asyncio.sleep(PAUSE_SECONDS)
        self._times[verb, durable].append((ours, theirs.seconds))
        self._met[verb] += 1
        return call


def _verb_of(control):
    read = read_control_id(control["custom_id"])
    return read and read[0]


def _name(verb):
    return verb.name.lower().replace("_", " ")
