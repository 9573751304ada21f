"""Marks of how a gang stood, and its differences from them in words."""

from collections import Counter
from collections.abc import Iterable

from engine.model.fighter import STATS, Fighter, Item
from engine.model.gang import Gang
from engine.model.roster_sync import FighterMark, GangMark
from engine.readers.cells import item_counts, item_text
from engine.readers.roster import Roster
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.holdings import reputation_of


def mark_fighter(fighter: Fighter) -> FighterMark:
    return FighterMark(
        fighter.name,
        fighter.rank.label,
        fighter.cost,
        fighter.xp,
        fighter.unfit,
        [fighter.profile.get(stat, 0) for stat in STATS] if fighter.profile else [],
        len(fighter.advances),
        list(fighter.skills),
        list(fighter.injuries),
        item_counts(fighter.gear),
    )


def mark_gang(scene: Scene, gang: Gang) -> GangMark:
    fighters = {fighter.id: mark_fighter(fighter) for fighter in gang.fighters.values()}
    return GangMark(gang.credits, reputation_of(scene, gang), str(gang.alignment), item_counts(gang.stash), fighters)


def gained_and_lost(gains: str, loses: str, before: Iterable[str], after: Iterable[str]) -> list[str]:
    """Each is a list of names, or their counts."""
    if before == after:
        return []
    moves = ((gains, Counter(after) - Counter(before)), (loses, Counter(before) - Counter(after)))
    return [
        f"{verb} {', '.join(item_text(Item(name, count=count)) for name, count in moved.items())}"
        for verb, moved in moves
        if moved
    ]


def differences(before: FighterMark, fighter: Fighter) -> list[str]:
    """How a fighter has changed, in short phrases."""
    after = mark_fighter(fighter)
    found = [f"was {before.name}"] if before.name != after.name else []
    figures = [("rank", before.rank, after.rank), ("cost", before.cost, after.cost), ("XP", before.xp, after.xp)]
    figures += [(stat, old, new) for stat, old, new in zip(STATS, before.profile, after.profile, strict=False) if old]
    found += [f"{what} {old} → {new}" for what, old, new in figures if old != new]
    known = {stat for stat, old in zip(STATS, before.profile, strict=False) if old}
    if given := [f"{stat} {value}" for stat, value in fighter.profile.items() if stat not in known]:
        found.append(", ".join(given))
    found += [f"advance: {advance}" for advance in fighter.advances[before.advances :]]
    found += gained_and_lost("learns", "forgets", before.skills, after.skills)
    found += gained_and_lost("suffers", "is rid of", before.injuries, after.injuries)
    found += gained_and_lost("gains", "gives up", before.gear, after.gear)
    if before.unfit != after.unfit:
        found.append(f"is {after.unfit}" if after.unfit else f"is no longer {before.unfit}")
    return found


def joining(fighter: Fighter) -> str:
    """A recruit, with all there is to enter for them."""
    details = [fighter.type or fighter.rank.label, f"{fighter.cost:,} credits", *map(item_text, fighter.gear)]
    details += [*([f"{fighter.xp} XP"] if fighter.xp else []), *fighter.injuries, *filter(None, [fighter.unfit])]
    return f"joins: {', '.join(details)}"


def books_copied(scene: Scene, gang: Gang, roster: Roster) -> None:
    """A figure that the app already has right, or will once the gang has paid, need not be copied there."""
    if mark := gang.memory.mark:
        if roster.credits is not None and roster.credits in (gang.credits, gang.credits - gang.sync.owed):
            mark.credits = roster.credits
        if roster.reputation == reputation_of(scene, gang):
            mark.reputation = reputation_of(scene, gang)


def copied_in(gang: Gang, before: GangMark) -> None:
    """What an import has changed since `before` came from the app, so it need not be copied back there."""
    mark = gang.memory.mark
    if mark is None:
        return
    now_stashed, was_stashed = Counter(item_counts(gang.stash)), Counter(before.stash)
    listed = (now_stashed - was_stashed) & Counter(gang.sync.stated_stash)
    mark.stash = dict(Counter(mark.stash) + listed - (was_stashed - now_stashed))
    for id in before.fighters.keys() - gang.fighters.keys():
        mark.fighters.pop(id, None)
    for fighter in gang.fighters.values():
        now, earlier = mark_fighter(fighter), before.fighters.get(fighter.id)
        if earlier and fighter.id in mark.fighters:
            for part in FighterMark.__struct_fields__:
                if getattr(earlier, part) != getattr(now, part):
                    setattr(mark.fighters[fighter.id], part, getattr(now, part))
        elif fighter.id in gang.memory.imported or fighter.id in gang.memory.reimported:
            mark.fighters[fighter.id] = now
