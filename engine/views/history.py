"""The campaign so far, as everyone may see it: the log's records, and the cycle in progress."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.game import Phase, Standing
from engine.model.history import BATTLE, CycleRecord, Fallen
from engine.model.pictures import PICTURE, Picture
from engine.model.sector import Holder, Sector
from engine.model.sector_snapshot import between, sites_of
from engine.model.story import Line, Record
from engine.model.tales import Tale
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.running.inventions.terms import noun_of
from engine.rules.running.inventions.wording import described
from engine.rules.running.standings import cycle_record, ranked
from engine.views.past import as_it_stands, recorded_cycles


class Measure(StrEnum):
    WEALTH = "Wealth"
    REPUTATION = "Reputation"
    TERRITORY = "Territory"


class Trend(Struct, frozen=True):
    """A gang's figures at the end of each cycle that it played."""

    gang: Holder
    cycles: tuple[int, ...]
    figures: tuple[tuple[int, ...], ...]  # a series for each Measure

    def values(self, measure: Measure) -> tuple[int, ...]:
        return self.figures[list(Measure).index(measure)]


class Trends(Struct, frozen=True, cache_hash=True):
    campaign: str
    caption: str
    gangs: tuple[Trend, ...]  # those still in the campaign
    up_to_now: bool  # the last figures are of a cycle still in progress

    def ranked(self, measure: Measure) -> list[Trend]:
        return sorted(self.gangs, key=lambda trend: -trend.values(measure)[-1])


class Combatant(Struct, frozen=True):
    gang: int
    name: str
    won: bool
    account: str  # in its player's own words


class Fought(Struct, frozen=True):
    """All that is public about a finished battle."""

    kind: BattleKind
    scenario: str
    stake: str
    changed_hands: bool
    forfeit: bool
    sides: list[Combatant]
    aftermath: list[Line]


class Chapter(Struct, frozen=True):
    cycle: int  # 0 is the draft
    finished: bool
    unplayed: bool  # the campaign ended before it had seen a battle or Downtime
    event: str
    event_text: str
    sector: Sector
    standings: dict[int, Standing]  # most titles first, then territory, then wealth
    battles: list[Fought]
    fallen: list[Fallen]
    headlines: dict[int, list[str]]
    tales: list[Tale] = []


class Chronicle(Struct, frozen=True):
    campaign: str
    verdict: str  # who won, once it has ended
    gangs: dict[int, Holder]  # every gang that has played, by its latest name
    types: dict[int, str]  # of those still in the campaign
    titles: dict[str, list[int]]  # who holds each now
    standings: dict[int, Standing]  # now, in a chapter's order
    chapters: list[Chapter]  # never empty
    trends: Trends
    honour: str  # what one of `titles` is called
    inventions: dict[str, list[Line]] = {}  # what each does, by its name and kind
    pictures: dict[str, bytes] = {}  # of the tales, by digest

    @property
    def cycles_played(self) -> int:
        last = self.chapters[-1]
        return last.cycle if last.finished and not last.unplayed else max(last.cycle - 1, 0)


def trends(scene: Scene, records: Iterable[Record]) -> Trends:
    """Only the records of cycles and amendments are needed."""
    return _trends(scene, recorded_cycles(records))


def history(scene: Scene, records: list[Record]) -> Chronicle:
    """Build the chronicle. It shares no mutable state with the campaign, so another thread may read it."""
    game = scene.game
    recorded = recorded_cycles(records)
    cycles = _cycles(scene, recorded)
    battles = defaultdict(list)
    for battle in (msgspec.json.decode(record.body, type=Battle) for record in records if record.kind == BATTLE):
        if battle.stage is Stage.FINISHED:
            battles[battle.cycle].append(battle)
    ended = game.phase is Phase.ENDED
    chapters = [_chapter(scene, cycle, battles[cycle.cycle], ended or cycle.cycle in recorded) for cycle in cycles]
    present = chapters[-1]
    if present.unplayed and len(chapters) > 1 and _tells_nothing_new(*chapters[-2:]):
        chapters.pop()
    ruleset = ruleset_of(game)
    return Chronicle(
        game.name,
        ruleset.verdict(scene) if ended else "",
        {gang.id: gang for chapter in (*chapters, present) for gang in chapter.sector.gangs},
        {gang.id: f"{gang.type}, {gang.alignment}" for gang in game.gangs.values()},
        ruleset.honours(scene),
        present.standings,
        chapters,
        _trends(scene, recorded),
        ruleset.honour,
        {
            f"{each.name} ({'retired ' if each.retired else ''}{noun_of(game, each)})": described(scene, each)
            for each in game.inventions.made
        },
        _pictures(game.tales, records),
    )


def _pictures(tales: list[Tale], records: list[Record]) -> dict[str, bytes]:
    keys = {tale.picture_key for tale in tales}
    bodies = (record.body for record in records if record.kind == PICTURE and record.key in keys)
    return {picture.digest: picture.image for picture in (msgspec.json.decode(body, type=Picture) for body in bodies)}


def _unplayed(scene: Scene, cycle: CycleRecord) -> bool:
    """Whether the campaign ended in this cycle, unplayed. Most do, as a cycle begins when the one before ends."""
    return scene.game.phase is Phase.ENDED and 0 < cycle.cycle == scene.game.cycle and not cycle.was_played


def _tells_nothing_new(before: Chapter, chapter: Chapter) -> bool:
    return not (chapter.fallen or chapter.headlines or chapter.tales) and chapter.sector.sites == before.sector.sites


def _cycles(scene: Scene, recorded: dict[int, CycleRecord]) -> list[CycleRecord]:
    past = [recorded[cycle] for cycle in sorted(recorded) if cycle < scene.game.cycle]
    return [*past, recorded.get(scene.game.cycle) or cycle_record(scene)]


def _figures(standing: Standing) -> tuple[int, int, int]:
    return standing.wealth, standing.reputation, len(standing.territories)


def _has_moved(before: CycleRecord, after: CycleRecord) -> bool:
    earlier = {gang: _figures(standing) for gang, standing in before.standings.items()}
    return any(earlier.get(gang) != _figures(standing) for gang, standing in after.standings.items())


def _trends(scene: Scene, recorded: dict[int, CycleRecord]) -> Trends:
    """The cycle in progress counts only once it differs, or every line would end in a flat step."""
    cycles, ended = _cycles(scene, recorded), scene.game.phase is Phase.ENDED
    up_to_now = not ended and scene.game.cycle not in recorded
    if up_to_now and len(cycles) > 1 and not _has_moved(*cycles[-2:]):
        cycles, up_to_now = cycles[:-1], False
    elif len(cycles) > 1 and _unplayed(scene, cycles[-1]):
        cycles[-2:] = [replace(cycles[-1], cycle=cycles[-2].cycle)]  # the final figures close the last cycle played
    gangs = []
    for gang in scene.game.gangs.values():
        if played := {cycle.cycle: cycle.standings[gang.id] for cycle in cycles if gang.id in cycle.standings}:
            rows = map(_figures, played.values())
            gangs.append(Trend(Holder(gang.id, gang.name), tuple(played), tuple(zip(*rows, strict=True))))
    return Trends(scene.game.name, "Final standings" if ended else "Standings", tuple(gangs), up_to_now)


def _chapter(scene: Scene, record: CycleRecord, battles: list[Battle], finished: bool) -> Chapter:
    event = scene.tables["events"].named(record.event)
    sector = Sector(
        scene.game.name,
        f"Cycle {record.cycle}" if record.cycle else ruleset_of(scene.game).first_chapter,
        tuple(Holder(gang, standing.name) for gang, standing in record.standings.items()),
        sites_of(record.territories, record.map),
        between(record.standings, record.attacks),
    )
    told = as_it_stands(scene, record, battles)
    return Chapter(
        record.cycle,
        finished,
        _unplayed(scene, record),
        record.event,
        event.text if event else "",
        sector,
        ranked(record.standings),
        [_fought(battle) for battle in battles],
        told.fallen,
        told.headlines,
        [tale for tale in scene.game.tales if tale.cycle == record.cycle],
    )


def _fought(battle: Battle) -> Fought:
    winners = battle.result.winners if battle.result else ()
    return Fought(
        battle.kind,
        battle.scenario,
        battle.stake,
        bool(battle.taken_from or battle.claimed_by),
        bool(battle.result and battle.result.forfeit),
        [
            Combatant(side.gang, side.name, position in winners, side.report.story or "")
            for position, side in enumerate(battle.sides)
        ],
        [line for line in battle.aftermath if not line.secret],
    )
