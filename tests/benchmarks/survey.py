"""Every command and autocomplete that the bot has synced, and the controls they lead to, at each stage of a cycle."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from random import Random
from statistics import median

from discord import ComponentType

from bot import cli
from bot.delivery.service import Delivery
from tests.benchmarks.campaigns import STAGES
from tests.benchmarks.markdown import judged, milliseconds, table
from tests.benchmarks.rigs import Refused, answered, bot_running
from tests.benchmarks.scripts import SCRIPTS, adjust
from tests.loopback.calls import controls_of
from tests.loopback.people import leaves

_MOST = 25  # times the empty handler
_CALLS, _QUICK = 3, 5  # one call is enough if it takes under five times the empty handler
_WALKS, _CLICKS = 1, 5
_LISTED = 10
_ENDS_PLAY = "campaign end"
_UNDELIVERED = (f"{__name__}:run_without_delivery", "run")


def run_without_delivery():
    """Many controls are met only once, and a board drawn at that moment would be charged to them."""
    Delivery.gathering_seconds = 3_600
    cli.main()


async def run(size, files, yardsticks, wanted):
    """Returns what could not be timed, and why."""
    survey = _Survey(yardsticks, wanted)
    for stage in STAGES:
        async with bot_running(files, stage, program=_UNDELIVERED) as (_, [club]):
            await survey.visit(club, stage)
    survey.show(size)
    timed = {name for name, _ in survey.times}
    return [f"{name}, with {size}: {' '.join(why)}" for name, why in survey.refusals.items() if name not in timed]


class _Survey:
    def __init__(self, yardsticks, wanted):
        self.times, self.refusals = defaultdict(list), {}  # by name and stage; by name
        self._yardsticks, self._wanted, self._chance = yardsticks, wanted, Random(1)
        self._empty, self._with_file = [], set()

    async def visit(self, club, stage):
        self._club, self._stage, starts = club, stage, {}
        for path, options in leaves(club.discord.world.commands):
            for person in () if f"/{path}" in SCRIPTS else (club.player, club.arbitrator):
                if await self._time(f"/{path}", give := partial(_give, person, path, options)):
                    starts[path] = person, give
                    break
            for name in (option["name"] for option in options if option.get("autocomplete")):
                offered = (await club.player.autocomplete(path, name)).choices
                person = club.player if offered else club.arbitrator
                await self._time(f"/{path} {name}: autocomplete", partial(person.autocomplete, path, name, "s"))
        for name, script in SCRIPTS.items():
            if not any(name == timed for timed, _ in self.times):
                await self._time(name, partial(script, club))
        # These change the game at random, so they come last.
        for player in list(club.players.values())[:6] if "todo" in starts else ():
            await self._walk("todo", player, partial(player.command, "todo"))
        for path in sorted(starts, key=lambda path: (path == _ENDS_PLAY, path.startswith("arbitrator"))):
            await self._walk(path, *starts[path])

    async def _time(self, name, interaction):
        """Each call is the first after a change, so that nothing kept from the last one helps it."""
        if not self._wanted(name):
            return False
        try:
            for _ in range(_CALLS):
                await answered(adjust(self._club))
                call = await self._note(name, interaction())
                if name in self._with_file or call.seconds < _QUICK * self._empty[-1]:
                    break
        except (Refused, AssertionError) as refusal:  # the second, for a button that is not there
            self.refusals.setdefault(name, set()).add(str(refusal))
            return False
        return True

    async def _note(self, name, interaction):
        call = await answered(interaction)
        self.times[name, self._stage].append(call.seconds)
        self._empty.append((await answered(self._yardsticks.empty())).seconds)
        sent = call.payload["data"].get("resolved", {}).get("attachments")
        if sent or any(message["attachments"] for message in call.messages):
            self._with_file.add(name)
        return call

    async def _walk(self, path, person, give):
        for _ in range(0 if f"/{path}" in self._with_file else _WALKS):
            with suppress(Refused):
                call = await answered(give())
                for _ in range(_CLICKS):
                    if call.modal:
                        boxes = [part["component"] for part in call.modal["components"] if "component" in part]
                        label, use = call.modal["title"], person.submit(call, *map(self._values, boxes))
                    elif controls := controls_of(call.messages[-1]):
                        control = self._chance.choice(controls)
                        label = control.get("label") or control["placeholder"]
                        values = self._values(control) if "options" in control else None
                        use = person.use(call.messages[-1], control, values)
                    else:
                        break
                    call = await self._note(f"/{path} › {label}", use)

    def _values(self, control):
        if control["type"] == ComponentType.text_input.value:
            return control.get("value") or control.get("placeholder", "1").partition(" to ")[0]
        options = self._chance.sample(control["options"], max(control.get("min_values", 1), 1))
        return [option["value"] for option in options]

    def show(self, size):
        """Each interaction as it was at its slowest stage."""
        slowest, empty = {}, median(self._empty)
        for (name, _), times in self.times.items():
            slowest[name] = max(slowest.get(name, 0), median(times))
        ranked = sorted(slowest.items(), key=lambda each: -each[1])
        plain = [(name, seconds) for name, seconds in ranked if name not in self._with_file]
        listed = max(_LISTED, sum(seconds > _MOST * empty for _, seconds in plain))
        rows = [(f"`{name}`", seconds) for name, seconds in plain[:listed]]
        rows.append((f"The median of all {len(plain)}", median(seconds for _, seconds in plain)))
        cells = ([name, milliseconds(s), judged(f"{s / empty:.1f}×", s <= _MOST * empty)] for name, s in rows)
        table(f"The slowest without a file: {size}", ["Interaction", "Time", f"Ratio, at most {_MOST}×"], cells)
        files = [[f"`{name}`", milliseconds(seconds)] for name, seconds in ranked if name in self._with_file]
        table(f"The slowest with a file: {size}", ["Interaction", "Time"], files[: _LISTED // 2])


async def _give(person, path, options):
    """With its required options alone, each as the first choice that the bot offers."""
    given = {}
    for option in (option for option in options if option.get("required")):
        name, choices = option["name"], option.get("choices")
        if option.get("autocomplete"):
            choices = (await person.autocomplete(path, name, **given)).choices
        if not choices:
            raise Refused(f"Nothing is offered for its option {name}.")
        given[name] = choices[0]["value"]
    return await person.command(path, **given)
