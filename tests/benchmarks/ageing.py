"""Whether an old campaign is slower than a young one, and how much disk one takes. Every cycle is played."""

from engine.store import journal
from tests.benchmarks.rigs import rigged, scratch
from tests.benchmarks.samples import SAMPLES
from tests.benchmarks.seeding import FIRST, USUAL, Size, resumed, seed
from tests.benchmarks.tables import show_comparisons, show_figures
from tests.benchmarks.timing import compare, in_turns, seconds_of

_YOUNG, _OLD = Size(8, 2), Size(8, 299)
_TARGET = 1.2
_MOST_MEGABYTES = 10
_ROUNDS = 5
_CALLS = 60


async def run(_yardsticks, _options):
    async with rigged() as old, rigged() as young:
        await seed(_OLD, old.bot.database)
        await seed(_YOUNG, young.bot.database)
        async with resumed(old.bot.database) as late, resumed(young.bot.database) as early:
            compared = [("Loading", await compare(_loading(late), _loading(early), _ROUNDS), _TARGET)]
        clubs = old.club(late.campaign), young.club(early.campaign)
        await old.bot.start()
        await young.bot.start()
        for path in ("arbitrator adjust", "declare skirmish", "todo"):
            acts = (SAMPLES[path].act(path, club) for club in clubs)
            compared.append((f"/{path}", await in_turns(*acts, _ROUNDS, _CALLS), _TARGET))
    show_comparisons("8 gangs in cycle 300, against cycle 3", compared, "Cycle 3")
    with scratch() as folder:
        await seed(USUAL, file := folder / "usual.db")
        figures = [(f"On disk: {USUAL}", file.stat().st_size / 1e6, "MB", _MOST_MEGABYTES)]
    for players in (early, late):
        game = players.campaign.game
        name = f"State in cycle {game.cycle}, with {sum(len(gang.fighters) for gang in game.gangs.values())} fighters"
        figures.append((name, sum(map(len, players.stored.parts.values())) / 1e3, "kB", None))
    show_figures("Size", figures)


def _loading(players):
    """At every distance from a snapshot, since a load replays the changes since the last one."""
    last = players.stored.revision

    async def round_():
        revisions = range(last - journal.SNAPSHOT_EVERY, last)
        return [await seconds_of(journal.load(players.database, FIRST, revision)) for revision in revisions]

    return round_
