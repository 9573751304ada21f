"""Merging a roster into a gang's fighters: a three-way merge, field by field. A difference from the baseline is the
player's edit, and is taken. Everything else stays as the campaign has it. Nothing is announced or rolled, so a preview
is the same merge on a copy of the gang.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from engine.model.copying import copied
from engine.model.fighter import Fighter, Item, Rank
from engine.model.gang import Gang
from engine.model.names import fold, listed, unused_name
from engine.model.roster_sync import Baseline, Stated
from engine.model.story import Line
from engine.readers.cells import item_counts
from engine.readers.roster import Roster, RosterFighter, Status
from engine.readers.spellings import lasting_injuries
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.causes import bring_on
from engine.rules.necromunda.gangs.fighters import enlist, gear_left_by
from engine.rules.necromunda.roster_sync.baselines import (
    as_they_stand,
    baseline_for,
    forget_the_departed,
    is_from_an_old_file,
    remember,
)
from engine.rules.necromunda.roster_sync.gear import Refit, by_ware, equip, fit_bionics, limit_worth, one_by_one, worth
from engine.rules.necromunda.roster_sync.marks import differences, joining, mark_fighter
from engine.rules.necromunda.roster_sync.matching import departed_as, match_fighters, unnamed_departure
from engine.rules.necromunda.roster_sync.readings import Answers, Doubt, Evidence
from engine.rules.necromunda.roster_sync.three_way import new_injuries, new_skills


@dataclass(slots=True)
class Merge:
    changes: list[Line] = field(default_factory=list)
    kept: list[Line] = field(default_factory=list)  # where the campaign's record stands against the roster's
    remarks: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)  # for the player to settle before the merge is made
    taken_as_copied: list[str] = field(default_factory=list)  # fighters whose rise in cost could also be a purchase
    gone: list[tuple[Fighter, Status]] = field(default_factory=list)  # still to be struck off
    absent: list[Fighter] = field(default_factory=list)
    gained: list[Item] = field(default_factory=list)
    bought: list[Item] = field(default_factory=list)  # what was gained, and did not come from the stash
    shed: list[Item] = field(default_factory=list)
    rise: int = 0  # in the cost of the fighters who stay
    advances: int = 0  # the part of the rise that XP paid for
    unitemised: int = 0  # the part that no recruit, advance or priced gear explains

    def count_recruit(self, fighter: Fighter, refit: Refit) -> None:
        limit_worth(refit.gained, fighter.cost)
        self.gained += refit.gained
        self.rise += fighter.cost

    def count_change(self, fighter: Fighter, rise: int, refit: Refit, advance: int, *, first_list: bool) -> None:
        """The first list of a fighter's gear spells out what their cost already held."""
        paid = fighter.cost - worth(fighter.gear) + worth(refit.gained) if first_list else rise + worth(refit.shed)
        if free := limit_worth(refit.gained, paid - advance):
            names = listed(item.name for item in free)
            self.remarks.append(f"{fighter.name}'s cost does not cover {names}, so I count that as worth nothing.")
        self.gained += refit.gained
        self.shed += refit.shed
        self.rise += rise
        self.advances += advance
        self.unitemised += max(0, rise - advance - refit.value)

    def let_go(self, scene: Scene, gang: Gang, fighter: Fighter, status: Status) -> None:
        """One of the gang's own who retires leaves their gear behind."""
        self.gone.append((fighter, status))
        if status is Status.RETIRED and fighter.member:
            left = gear_left_by(scene, gang, fighter)
            self.shed += left
            self.rise -= worth(left)


def is_founding(scene: Scene, gang: Gang) -> bool:
    """Until its first cycle, a new gang can be rewritten freely."""
    return not gang.sync.veteran and scene.game.cycle < max(1, gang.plays_from)


def _respelt(scene: Scene, gang: Gang, entry: RosterFighter, fighter: Fighter | None) -> RosterFighter:
    gear = entry.gear and one_by_one(scene, gang, entry.gear)
    if gear and fighter and entry.gear_may_be_a_note:
        counts = Counter(baseline_for(gang, fighter, entry).stated.gear) | Counter(item_counts(gear))
        gear = [Item(name, count=count) for name, count in counts.items()]
    held = fighter.injuries if fighter else ()
    injuries = entry.injuries and lasting_injuries(entry.injuries, scene.tables["injuries"], held)
    return replace(entry, gear=gear, injuries=injuries)


def first_doubt(scene: Scene, gang: Gang, roster: Roster, answers: Answers) -> Doubt | None:
    """Doubtful lines are the slow ones to read, so those after the first are left."""
    return next(_merge_lines(scene, copied(gang), roster, answers, Merge()), None)


def merge_fighters(scene: Scene, gang: Gang, roster: Roster, answers: Answers, *, retire_absent: bool) -> Merge:
    merge = Merge()
    if not roster.fighters:
        return merge
    merge.doubts = list(_merge_lines(scene, gang, roster, answers, merge))
    for fighter in merge.absent:
        if retire_absent and not fighter.captivity:
            merge.let_go(scene, gang, fighter, Status.RETIRED)
        else:
            merge.kept.append(Line("is not on this roster, and stays", lead=fighter.name))
    forget_the_departed(gang)
    gang.sync.imported_in = scene.game.cycle
    return merge


def _merge_lines(scene: Scene, gang: Gang, roster: Roster, answers: Answers, merge: Merge) -> Iterator[Doubt]:
    """Merge one line after another. One that cannot be read without asking the player is left, and its doubt given."""
    matched = match_fighters(gang, roster)
    on_roster = {fighter.id for fighter in matched.values()}
    merge.absent = [fighter for fighter in gang.fighters.values() if fighter.id not in on_roster]
    if is_founding(scene, gang):
        for fighter in [*merge.absent, *(f for position, f in matched.items() if roster.fighters[position].gone)]:
            del gang.fighters[fighter.id]
            merge.changes.append(Line("is taken off the roster", lead=fighter.name))
        merge.absent = []
    entries = [_respelt(scene, gang, entry, matched.get(position)) for position, entry in enumerate(roster.fighters)]
    for position, entry in enumerate(entries):
        known = matched.get(position)
        if known is None:
            _meet_stranger(scene, gang, entry, merge)
        elif not entry.gone:
            yield from _update(scene, gang, known, entry, answers, merge)
        elif known.captivity:
            merge.kept.append(Line(f"is a captive here, though the roster says {entry.status}", lead=known.name))
        elif known.id in gang.fighters:
            merge.let_go(scene, gang, known, entry.status)
            merge.changes.append(Line(f"is marked {entry.status}, and leaves", lead=known.name))


def _meet_stranger(scene: Scene, gang: Gang, entry: RosterFighter, merge: Merge) -> None:
    if gone := departed_as(gang, entry):
        text = f"{gone.how} in cycle {gone.cycle}, and does not come back"
    elif gone := unnamed_departure(gang, entry):
        text = f"is taken to be {gone.name}, who {gone.how}. If this is someone new, use /fighter add"
        gone.name = entry.name
    elif entry.rank is None and fold(entry.name) in gang.sync.not_fighters:
        text = "is not a fighter, as you said"
    else:
        if not entry.gone:
            _recruit(scene, gang, entry, merge)
        return
    if not entry.gone:
        merge.kept.append(Line(text, lead=entry.name))


def _recruit(scene: Scene, gang: Gang, entry: RosterFighter, merge: Merge) -> None:
    fighter = enlist(gang, entry.name, entry.rank or Rank.GANGER, entry.cost, entry.type)
    fighter.source_id, fighter.xp, fighter.profile = entry.source_id, entry.xp or 0, dict(entry.profile)
    fighter.skills, fighter.injuries = list(entry.skills or []), list(entry.injuries or [])
    merge.count_recruit(fighter, equip(scene, fighter, entry.gear or []))
    if entry.status is Status.RECOVERY:
        bring_on(fighter, "recovery_until", scene.game.cycle + 1, 0)
    elif entry.status is Status.CAPTIVE:
        merge.kept.append(Line("is free here, since no gang in this campaign holds them", lead=fighter.name))
    if entry.rank is None:
        gang.sync.unranked.append(fighter.id)
    remember(gang, fighter, entry, Baseline(Stated(entry.name)))
    merge.changes.append(Line(joining(fighter), lead=fighter.name))


def _update(
    scene: Scene, gang: Gang, fighter: Fighter, entry: RosterFighter, answers: Answers, merge: Merge
) -> Iterator[Doubt]:
    founding = is_founding(scene, gang)
    baseline = as_they_stand(fighter) if founding else baseline_for(gang, fighter, entry)
    if is_from_an_old_file(entry, baseline):
        text = "stays as they are, since this line is older than your last import. If it is right, use /fighter edit"
        merge.kept.append(Line(text, lead=fighter.name))
        return
    evidence = Evidence(scene, fighter, entry, baseline, gang.sync.unlisted_value)
    reading = evidence.as_stated() if founding else evidence.answered_in(answers) or evidence.read()
    if isinstance(reading, Doubt):
        yield reading
        merge.kept.append(Line("stays as they are, since I cannot tell why their line has changed", lead=fighter.name))
        return
    if evidence.rests_on_cost_alone(reading) and not evidence.answered_in(answers):
        merge.taken_as_copied.append(fighter.name)
    base, before, type = evidence.base, mark_fighter(fighter), fighter.type
    _merge_identity(gang, fighter, entry, base)
    _respell_injuries(scene, fighter, entry)
    wounds = new_injuries(base, fighter, entry, scene.tables["injuries"])
    gear_before, gear_after = evidence.gear_before(reading), evidence.gear_after(reading)
    fighter.profile = evidence.profile(reading)
    fighter.cost, fighter.xp = reading.cost, reading.xp
    fighter.skills, fighter.injuries = fighter.skills + new_skills(base, fighter, entry), fighter.injuries + wounds
    # With no new injury, the roster's Recovery was copied from the campaign and has since been served.
    if entry.status is Status.RECOVERY and not fighter.unfit and (wounds or founding):
        bring_on(fighter, "recovery_until", scene.game.cycle + 1, 0)
    elif entry.status is Status.ALIVE and founding:
        fighter.recovery_until = 0
    refit = Refit([], []) if entry.gear is None else equip(scene, fighter, gear_after, gear_before)
    rise = fighter.cost - before.cost
    first_list = founding or refit.spells_out(base.gear, rise - reading.advance)
    merge.count_change(fighter, rise, refit, reading.advance, first_list=first_list)
    if not first_list:
        fit_bionics(fighter, refit.gained, stated=entry.profile)
    remember(gang, fighter, entry, baseline, copied_cost=entry.cost - base.cost - rise)
    if changed := [*([f"is now {fighter.type}"] if fighter.type != type else []), *differences(before, fighter)]:
        merge.changes.append(Line("; ".join(changed), lead=fighter.name))
    if standing := _disagreements(scene, fighter, entry):
        merge.kept.append(Line("; ".join(standing), lead=fighter.name))


def _merge_identity(gang: Gang, fighter: Fighter, entry: RosterFighter, base: Stated) -> None:
    fighter.source_id = entry.source_id or fighter.source_id
    if entry.name != base.name:
        fighter.name = unused_name(entry.name, (other.name for other in gang.fighters.values() if other is not fighter))
    if entry.rank and (entry.rank != base.rank or fighter.id in gang.sync.unranked):
        fighter.rank = entry.rank
        gang.sync.unranked = [id for id in gang.sync.unranked if id != fighter.id]
    if fold(entry.type) not in ("", fold(base.type), fold(fighter.type)):
        fighter.type = entry.type


def _respell_injuries(scene: Scene, fighter: Fighter, entry: RosterFighter) -> None:
    """One that was stored with a slip has no effect until it has the table's name."""
    for place, name in enumerate(fighter.injuries):
        meant = lasting_injuries([name], scene.tables["injuries"])
        if len(meant) == 1 and meant[0] in (entry.injuries or ()) and meant[0] not in fighter.injuries:
            fighter.injuries = [*fighter.injuries[:place], *meant, *fighter.injuries[place + 1 :]]


def _disagreements(scene: Scene, fighter: Fighter, entry: RosterFighter) -> list[str]:
    figures = [("XP", fighter.xp, entry.xp)]
    figures += [(stat, fighter.profile[stat], said) for stat, said in entry.profile.items()]
    found = []
    if fighter.cost != entry.cost:
        found.append(f"cost is {fighter.cost} with the campaign's changes, not {entry.cost}")
    found += [f"{what} stays {ours}, not {said}" for what, ours, said in figures if said not in (None, ours)]
    if entry.gear is not None and by_ware(scene, item_counts(entry.gear)) != by_ware(scene, item_counts(fighter.gear)):
        found.append("keeps the campaign's changes of gear")
    if fighter.unfit and not fighter.missing and entry.status is Status.ALIVE:
        found.append(f"is still {fighter.unfit}")
    elif not fighter.unfit and entry.status is not Status.ALIVE:
        found.append("is fit and free")
    return found
