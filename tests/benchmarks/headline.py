"""The commonest commands in a new campaign of 8 gangs of 15 fighters, and a crowd at once."""

from statistics import median

from tests.benchmarks.rigs import rigged
from tests.benchmarks.samples import SAMPLES
from tests.benchmarks.seeding import NEW, multiply, seed
from tests.benchmarks.tables import Timed, ratio, show, show_timed
from tests.benchmarks.timing import after, all_at_once, compare, in_turns

_ROUNDS = 5
_CALLS = 100
_BURSTS = 9
_CAMPAIGNS = 25
_AT_ONCE = 200
_RATE_TARGET = 4


async def run(yardsticks, _options):
    async with rigged() as rig:
        await seed(NEW, rig.bot.database)
        clubs = [rig.club(campaign) for campaign in await multiply(rig.bot.database, _CAMPAIGNS)]
        await rig.bot.start()
        await _singly(clubs[0], yardsticks)
        await _together(rig, clubs, yardsticks)


async def _singly(club, yardsticks):
    def command(path):
        return f"/{path}", SAMPLES[path].act(path, club)

    def completion(turn):
        return club.player.autocomplete("declare takeover", "territory", "se")

    timed, change = [], command("declare skirmish")[1]
    for name, ours, theirs in (
        (*command("gang show"), yardsticks.nothing),
        (*command("todo"), yardsticks.nothing),
        ("Autocomplete of a territory", completion, yardsticks.no_choices),
    ):
        first = await in_turns(after(change, ours), after(yardsticks.orm, theirs), _ROUNDS, _CALLS)
        timed.append(Timed(name, False, first, await in_turns(ours, theirs, _ROUNDS, _CALLS)))
    for name, ours in map(command, ("arbitrator adjust", "declare skirmish")):
        timed.append(Timed(name, True, await in_turns(ours, yardsticks.orm, _ROUNDS, _CALLS)))
    show_timed("8 gangs of 15 fighters", timed)


async def _together(rig, clubs, yardsticks):
    acts = [SAMPLES["arbitrator adjust"].act("arbitrator adjust", club) for club in clubs]
    ours = all_at_once(lambda turn: acts[turn % len(acts)](turn), _AT_ONCE)
    bursts = await compare(ours, all_at_once(yardsticks.orm, _AT_ONCE), _BURSTS, rig.settle)
    rates = (f"{_AT_ONCE / median(seconds):,.0f} a second" for seconds in (bursts.our_times, bursts.their_times))
    row = ["/arbitrator adjust", *rates, *ratio([1 / each for each in bursts.ratios], _RATE_TARGET, at_least=True)]
    headings = ["", "Rate", "Yardstick", "Ratio (range of rounds)", "Target"]
    show(f"{_AT_ONCE} at once across {_CAMPAIGNS} campaigns", headings, [row])
