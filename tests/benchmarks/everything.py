"""Every slash command, autocomplete and kind of button, at the usual size and at the largest."""

import re
from functools import partial

from tests.benchmarks.buttons import time_buttons
from tests.benchmarks.errands import ERRANDS
from tests.benchmarks.rigs import Refused, rigged
from tests.benchmarks.samples import SAMPLES, STAGES, Sample, arbitrator
from tests.benchmarks.seeding import LARGEST, USUAL, resumed, seed
from tests.benchmarks.tables import Timed, show_timed
from tests.benchmarks.timing import after, in_turns
from tests.loopback.people import leaves

SIZES = {"usual": USUAL, "largest": LARGEST}

_ROUNDS = 3
_READS, _WRITES = 8, 20
_CATCHING_UP_SECONDS = 2.5  # delivery begins two seconds after a start
_SLOWEST = 10


async def run(yardsticks, options):
    for size in [SIZES[options.size]] if options.size else SIZES.values():
        timed, untimed = await _time_all(size, yardsticks, re.compile(options.only).search)
        show_timed(str(size), timed, None if options.list_all else _SLOWEST)
        for line in untimed:
            print(f"  Not timed: {line}")


async def _time_all(size, yardsticks, wanted):
    timed, untimed = [], []
    async with rigged() as rig:
        await seed(size, rig.bot.database)
        for stage in STAGES:
            async with resumed(rig.bot.database) as players:
                gang = await players.play_to(partial(_owner_of, stage))
            club = rig.club(players.campaign)
            club.gang = gang
            await rig.bot.start()
            await _change(club)(0)
            await rig.discord.quiet(_CATCHING_UP_SECONDS)
            for name, ours, theirs, durable in _acts(rig, club, stage, yardsticks):
                try:
                    timed += [await _time(name, ours, theirs, durable, rig, club, yardsticks)] if wanted(name) else []
                except Refused as refusal:
                    untimed.append(f"{name} was refused: {refusal}")
            if stage is STAGES[-1] and wanted("Control"):
                controls, unmet = await time_buttons(club, yardsticks)
                timed += controls
                untimed += (f"Control: {name} never came up" for name in unmet if name not in ERRANDS)
            await rig.settle()
            await rig.bot.terminate()
        untimed += (f"/{path} has no sample" for path, _ in leaves(rig.discord.world.commands) if path not in SAMPLES)
    return timed, untimed


async def _time(name, ours, theirs, durable, rig, club, yardsticks):
    if durable:
        timed = Timed(name, durable, await in_turns(ours, theirs, _ROUNDS, _WRITES))
        await rig.settle()
        return timed
    first = await in_turns(after(_change(club), ours), after(yardsticks.orm, theirs), _ROUNDS, _READS)
    return Timed(name, durable, first, await in_turns(ours, theirs, _ROUNDS, _READS))


def _change(club):
    return SAMPLES["arbitrator adjust"].act("arbitrator adjust", club)


def _owner_of(stage, game):
    pending = (decision.pending for decision in game.flow.decisions.values() if not decision.quiet)
    return next((each.gang for each in pending if each.kind == stage.__name__), None)


def _acts(rig, club, stage, yardsticks):
    for path, options in leaves(rig.discord.world.commands):
        sample = SAMPLES.get(path, Sample())
        if sample.stage is not stage:
            continue
        if path in SAMPLES:
            theirs = yardsticks.orm if sample.durable else yardsticks.nothing
            yield f"/{path}", sample.act(path, club), theirs, sample.durable
        for name in (option["name"] for option in options if option.get("autocomplete")):
            arbitrates = name == "for" or sample.by is arbitrator or path.startswith("arbitrator")
            person = club.arbitrator if arbitrates else club.player
            yield f"Autocomplete: /{path} {name}", partial(_complete, person, path, name), yardsticks.no_choices, False
    for name, errand in ERRANDS.items():
        if errand.stage is stage:
            theirs = yardsticks.orm if errand.durable else yardsticks.idle_button
            yield f"Button: {name}", lambda _, errand=errand: errand.run(club), theirs, errand.durable


def _complete(person, path, option, turn):
    return person.autocomplete(path, option, "sto"[: turn % 4])  # as it is typed, a letter at a time
