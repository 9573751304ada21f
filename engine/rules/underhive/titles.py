"""The five titles: who holds each, and how far everyone else is from it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engine.model.catalogues import Titles
from engine.model.game import Award, Standing
from engine.model.gang import Gang
from engine.model.inventions import InventedResource
from engine.model.names import counted, listed
from engine.model.settings import TitleTies, UnderdogRule
from engine.model.story import Kind, Line
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn
from engine.rules.running.standings import figures_of, standings

RENOWNED_LEAD = 400
UNDERDOG_LAG = 300


class Contention(NamedTuple):
    """Where one gang stands for one title."""

    title: str
    short_by: int  # 0 or less earns it
    figure: str  # what the gang has
    lack: str  # what it would take


class _Count(NamedTuple):
    title: str
    of: Callable[[Standing], int]
    one: str
    many: str


_COUNTS = (
    _Count("Warmonger", lambda gang: gang.battles_fought, "battle", "battles"),
    _Count("Hive Boss", lambda gang: gang.reputation, "reputation", "reputation"),
    _Count("Freeholder", lambda gang: len(gang.territories), "territory", "territories"),
)


def _most(resource: InventedResource) -> _Count:
    return _Count(resource.title, lambda gang: gang.resources.get(resource.name, 0), resource.name, resource.name)


class _Contest:
    def __init__(self, scene: Scene, figures: dict[int, Standing]) -> None:
        self._settings = scene.game.settings
        self._wealth = {id: standing.wealth for id, standing in figures.items()}
        counts = [*_COUNTS, *(_most(each) for each in scene.game.inventions.live(InventedResource) if each.title)]
        self._counts = {count: {id: count.of(standing) for id, standing in figures.items()} for count in counts}

    def contentions(self, gang: Gang) -> Iterator[Contention]:
        for count, figures in self._counts.items():
            own = figures[gang.id]
            best_rival = max(_others(figures, gang), default=0)
            short_by = max(1, best_rival + (not self._wins_ties(gang, count.title))) - own
            lack = counted(short_by, f"more {count.one}", f"more {count.many}")
            yield Contention(count.title, short_by, counted(own, count.one, count.many), lack)
        if rivals := _others(self._wealth, gang):
            own = self._wealth[gang.id]
            to_gain = max(rivals) + RENOWNED_LEAD + 1 - own
            yield Contention("Renowned", to_gain, f"wealth {own:,}", f"{to_gain:,} more wealth")
            to_lose = own - self._richest_underdog(gang, rivals)
            yield Contention("Underdog", to_lose, f"wealth {own:,}", f"{to_lose:,} less wealth")

    def _wins_ties(self, gang: Gang, title: str) -> bool:
        ties = self._settings.title_ties
        return ties is TitleTies.SHARED or (ties is TitleTies.HOLDER_KEEPS and title in gang.titles)

    def _richest_underdog(self, gang: Gang, rivals: list[int]) -> int:
        """The most wealth with which a gang is still an Underdog."""
        match self._settings.underdog:
            case UnderdogRule.ANYONE_BEHIND_RICHEST:
                return max(rivals) - UNDERDOG_LAG - 1
            case UnderdogRule.POOREST_BEHIND_RICHEST:
                poorest = min(rivals) - (not self._wins_ties(gang, "Underdog"))
                return min(max(rivals) - UNDERDOG_LAG - 1, poorest)
            case UnderdogRule.POOREST_BEHIND_NEXT:
                return min(rivals) - UNDERDOG_LAG - 1


def _others(figures: dict[int, int], gang: Gang) -> list[int]:
    return [figure for number, figure in figures.items() if number != gang.id]


def _contenders(scene: Scene) -> dict[int, Standing]:
    figures = standings(scene)
    return {gang.id: figures[gang.id] for gang in scene.playing()}


def titles_earned(scene: Scene, figures: dict[int, Standing]) -> dict[int, dict[str, str]]:
    """For each gang, the titles that these figures earn it, each with the figure that does."""
    contest = _Contest(scene, figures)
    return {
        id: {
            contention.title: contention.figure
            for contention in contest.contentions(scene.game.gangs[id])
            if contention.short_by <= 0
        }
        for id in figures
    }


def title_gaps(scene: Scene, gang: Gang) -> list[Line]:
    """How the gang would fare if the titles were awarded now."""
    if gang.plays_from > scene.game.cycle:
        return []
    contest = _Contest(scene, figures_of(scene, scene.playing()))
    contentions = {contention.title: contention for contention in contest.contentions(gang)}
    return [
        Line(
            f"needs {contention.lack}." if contention.short_by > 0 else f"on course, with {contention.figure}.",
            lead=f"{title}:",
        )
        for title in scene.tables.of(Titles).titles
        if (contention := contentions.get(title))
    ]


class AwardTitles(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        figures = _contenders(turn)
        earned = titles_earned(turn, figures)
        awarded = {id: sorted(titles) for id, titles in earned.items()}
        turn.game.award = Award(turn.game.cycle, replace(turn.game.settings), figures, awarded)
        gangs = [turn.game.gangs[id] for id in earned]
        titles = turn.tables.of(Titles).titles
        with turn.story(Kind.TITLES, "Titles") as card:
            vacant = {}
            for title, award in titles.items():
                holders = [f"{gang.name} ({earned[gang.id][title]})" for gang in gangs if title in earned[gang.id]]
                losers = [gang.name for gang in gangs if title in gang.titles and title not in earned[gang.id]]
                text = f"{listed(holders)}. {award.text}" if holders else "vacant."
                line = turn.tell(None, f"{text} Lost by {listed(losers)}." if losers else text, lead=f"{title}:")
                if not (holders or losers):
                    vacant[title] = line
            if vacant:
                held_or_lost = (line for line in card.lines if line not in vacant.values())
                card.lines = [*held_or_lost, Line(f"{listed(vacant)}.", lead="Vacant:")]
        for gang in gangs:
            held, gang.titles = gang.titles, [title for title in titles if title in earned[gang.id]]
            for title, award in titles.items():
                if title in gang.titles and title not in held:
                    turn.tell(gang, f"gains the title {title}. {award.text}", lead=gang.name)
                elif title in held and title not in gang.titles:
                    turn.tell(gang, f"loses the title {title}.", lead=gang.name)
