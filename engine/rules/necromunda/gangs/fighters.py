"""What can befall a fighter, whichever rule causes it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.dice import Roll
from engine.model.fighter import Departed, Fighter, Item, Proceeds, Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_FIGHTERS, clean_name
from engine.model.names import fold, unused_name
from engine.model.questions import Act, Default, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.roster_sync import as_enlisted
from engine.model.story import Change
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.beasts import as_a_pet, pets_of, strike_entry
from engine.rules.necromunda.gangs.books import keep_note, stash
from engine.rules.necromunda.gangs.causes import bring_on
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.gangs.mung_vase import lose_the_vase
from engine.rules.necromunda.gangs.wares import is_armour, is_part_of_the_body

# Each characteristic's best and worst value.
STAT_LIMITS = {"M": (8, 1), "A": (10, 1)}
STAT_LIMITS |= dict.fromkeys(("WS", "BS", "I"), (2, 6))
STAT_LIMITS |= dict.fromkeys(("S", "T", "W"), (6, 1))
STAT_LIMITS |= dict.fromkeys(("Ld", "Cl", "Wil", "Int"), (3, 10))

_REMEMBERED_DEPARTURES = 100
_LINE_OF_SUCCESSION = ({Rank.CHAMPION}, {Rank.SPECIALIST, Rank.PROSPECT}, {Rank.GANGER, Rank.JUVE, Rank.CREW})


def fighter_option(
    fighter: Fighter, do: Act | None = None, more: Callable[[], Question] | None = None, detail: str = ""
) -> Option:
    return Option(str(fighter.id), fighter.name, do, more, detail or fighter.type or fighter.rank.label)


def picked(gang: Gang, keys: Iterable[str | int]) -> list[Fighter]:
    """The fighters with these ids who are still on the roster."""
    return [gang.fighters[int(key)] for key in keys if int(key) in gang.fighters]


def leave_to_player(turn: Turn, gang: Gang, task: str) -> None:
    """Leave the player a note of an effect to apply by hand, because the gang has no roster."""
    keep_note(turn, gang, f"{task} I have no roster to do it for you: add one with /gang import.")


def free_name(gang: Gang, name: str, renaming: Fighter | None = None) -> str:
    name = clean_name(name, "A fighter's name")
    if any(fold(other.name) == fold(name) for other in gang.fighters.values() if other is not renaming):
        raise Refusal(f"{gang.name} already has a fighter called {name}.")
    return name


def require_room(gang: Gang, name: str) -> None:
    if len(gang.fighters) >= MAX_FIGHTERS:
        raise Refusal(f"A gang can have {MAX_FIGHTERS} fighters at most, so {gang.name} has no room for {name}.")


def name_for_a_recruit(gang: Gang, kind: str) -> str:
    """Numbered if the player's roster may still have that name for someone who has since left or been renamed."""
    stated = [last.stated.name for last in gang.memory.imported.values()]
    return unused_name(
        kind, [*stated, *(gone.name for gone in gang.memory.departed), *(f.name for f in gang.fighters.values())]
    )


def enlist(gang: Gang, name: str, rank: Rank, cost: int, type: str = "") -> Fighter:
    """Add a fighter to the roster, numbering the name if it is taken."""
    require_room(gang, name)
    gang.fighters_made += 1
    name = unused_name(name, (fighter.name for fighter in gang.fighters.values()))
    fighter = gang.fighters[gang.fighters_made] = Fighter(gang.fighters_made, name, rank, cost, type)
    return fighter


def _join_free(turn: Turn, gang: Gang, rank: Rank, cost: int, type: str = "") -> Fighter | None:
    if len(gang.fighters) >= MAX_FIGHTERS:
        turn.tell(gang, f"A free {type or rank.label} is turned away: the roster is full.")
        return None
    fighter = enlist(gang, name_for_a_recruit(gang, type or f"New {rank.label}"), rank, cost, type)
    turn.tell(gang, "joins for free.", lead=fighter.name, headline=True)
    return fighter


def recruit_free(turn: Turn, gang: Gang, rank: Rank, type: str = "", cost: int = 0) -> Fighter | None:
    """A fighter at no charge. With no type they are a Juve or Ganger, and a Ganger if the gang has no Juves."""
    if not type:
        kind = type_of(turn, gang)
        rank, cost = (rank, kind.juve_cost) if rank is Rank.JUVE and kind.juve_cost else (Rank.GANGER, kind.ganger_cost)
    if fighter := _join_free(turn, gang, rank, cost, type):
        draw_a_follower(turn, gang, fighter)
    return fighter


def draw_a_follower(turn: Turn, gang: Gang, recruit: Fighter) -> None:
    """A new Juve may bring another, who brings nobody."""
    if recruit.rank is Rank.JUVE and (source := bender(turn, gang, Bend.JUVE_FOLLOWS_ON)):
        roll = turn.roll(gang, "D6", "follower")
        follows = roll.total >= source.bends[Bend.JUVE_FOLLOWS_ON]
        turn.tell(gang, f"talks {'another Juve' if follows else 'nobody else'} into joining.", roll, lead=source.name)
        if follows:
            _join_free(turn, gang, Rank.JUVE, type_of(turn, gang).juve_cost or recruit.cost)


def add_xp(turn: Turn, gang: Gang, fighter: Fighter, amount: int, why: str, roll: Roll | None = None) -> None:
    if fighter.member and amount:
        bonuses = turn.tables.of(Skills).xp_bonus
        amount += max((bonuses.get(item.name, 0) for item in fighter.gear), default=0) if amount > 0 else 0
        before, fighter.xp = fighter.xp, max(0, fighter.xp + amount)
        turn.tell(gang, why, roll, change=Change("XP", before, fighter.xp), lead=fighter.name)


def improved(stat: str, value: int, better: int) -> int:
    """A characteristic moved some steps better (or, if negative, worse), within its limits."""
    best, worst = STAT_LIMITS[stat]
    moved = value + (better if best > worst else -better)
    return min(max(moved, min(best, worst, value)), max(best, worst, value))


def change_stat(turn: Turn, gang: Gang, fighter: Fighter, stat: str, better: int, *, told: bool = False) -> None:
    """Most rosters give no profile; the line is then all that a player needs to copy, and no news if `told` already."""
    change = None
    if before := fighter.profile.get(stat):
        fighter.profile[stat] = improved(stat, before, better)
        change = Change(stat, before, fighter.profile[stat])
    text = f"{'gains' if better > 0 else 'suffers'} {better:+} {stat}."
    turn.tell(gang, text, change=change, lead=fighter.name, news=bool(change) or not told)


def send_to_recovery(turn: Turn, gang: Gang, fighter: Fighter, *, this_cycle_only: bool = False) -> None:
    """Out at once, and for the next cycle's battles too. Recovery does not stack."""
    bring_on(fighter, "recovery_until", turn.game.cycle + (not this_cycle_only), turn.settling)
    until = "" if turn.campaign.one_off else f" {ruleset_of(turn.game).recovery_lasts(fighter.recovery_until)}"
    turn.tell(gang, f"is in Recovery{until}.", lead=fighter.name)


def gear_left_by(scene: Scene, gang: Gang, fighter: Fighter) -> list[Item]:
    """What can be taken off a fighter who is still on the roster: nothing of their body, and no beast twice."""
    if fighter.rank is Rank.BEAST:
        return []
    pets = pets_of(gang, fighter)
    rest = (replace(item, count=item.count - sum(pet.item is item for pet in pets)) for item in fighter.gear)
    return [item for item in rest if item.count and not is_part_of_the_body(scene, item)]


def remove_fighter(
    turn: Turn,
    gang: Gang,
    fighter: Fighter,
    how: str,
    gear: Literal["lost", "salvaged", "kept"] = "lost",
    *,
    dead: bool = True,
    alone: bool = False,
) -> None:
    """Strike a fighter from the roster. `how` follows their name: "is killed". Salvage leaves the armour behind.

    Their beasts follow their gear, unless they go `alone`.
    """
    if fighter.id not in gang.fighters:
        return  # a beast that has just gone with its owner
    left, pets = gear_left_by(turn, gang, fighter), [] if alone else pets_of(gang, fighter)
    kept = None if alone else as_a_pet(gang, fighter)
    del gang.fighters[fighter.id]
    gone = Departed(fighter.id, fighter.name, how, turn.game.cycle, fighter.source_id, dead, fighter.proceeds)
    gone.fighter, gone.pets = replace(fighter, proceeds=None), {pet.beast.id: pet.item.name for pet in pets}
    if kept:
        gone.owner, gone.entry = kept.owner.id, replace(kept.item, count=1)
        strike_entry(kept)
    gang.memory.departed = [*gang.memory.departed[1 - _REMEMBERED_DEPARTURES :], gone]
    turn.tell(gang, f"{how}.", lead=fighter.name, headline=True)
    saved = [item for item in left if gear == "kept" or (gear == "salvaged" and not is_armour(turn, item))]
    for item in saved:
        stash(gang, item)
    if saved:
        gone.proceeds = Proceeds(gang.id, gear=saved)
        turn.tell(gang, f"To the stash: {', '.join(item.name for item in saved)}")
    for beast, *_ in pets:
        if gear == "lost" and not beast.captivity:
            remove_fighter(turn, gang, beast, f"is lost with {fighter.name}", dead=dead)
        else:
            beast.ownerless = True
            turn.tell(gang, "cannot fight until a Leader or Champion takes it, under Equip.", lead=beast.name)
    if fighter.rank is Rank.LEADER:
        if dead and not alone:
            lose_the_vase(turn, gang, f"is lost, as only {fighter.name} knew where it was kept.")
        if dead and type_of(turn, gang).follows_its_leader:
            keep_note(turn, gang, "An Outcast gang is refounded when its Leader dies. Settle how with the Arbitrator.")
            turn.headline(gang, "Must be refounded, with its Leader dead.")
        with turn.in_lane(f"succession {gang.id}"):
            turn.then_for(gang, Succession())


def has_died(gang: Gang, fighter: int) -> bool:
    """A battle that is replayed starts with them on the roster, whatever has become of them since."""
    departures = [gone for gone in gang.memory.departed if gone.id == fighter]
    return fighter not in gang.fighters and bool(departures) and departures[-1].dead


def _heirs(gang: Gang) -> list[Fighter]:
    """Those with an equal claim to lead: by rank, then the best Leadership, then the most advances.

    A captive leads only if nobody else can.
    """
    if gang.leader:
        return []
    eligible = [fighter for fighter in gang.fighters.values() if any(fighter.rank in r for r in _LINE_OF_SUCCESSION)]
    eligible = [fighter for fighter in eligible if not fighter.captivity] or eligible
    ranked = ([fighter for fighter in eligible if fighter.rank in ranks] for ranks in _LINE_OF_SUCCESSION)
    heirs = next((group for group in ranked if group), [])
    if not heirs or not all("Ld" in fighter.profile for fighter in heirs):
        return heirs  # without every Leadership, only the player knows who has the best
    claim = min((fighter.profile["Ld"], -len(fighter.advances)) for fighter in heirs)
    return [fighter for fighter in heirs if (fighter.profile["Ld"], -len(fighter.advances)) == claim]


def _crown(turn: Turn, gang: Gang, heir: Fighter) -> None:
    gang.memory.imported.setdefault(heir.id, as_enlisted(heir))  # so that a roster with their old rank is out of date
    heir.rank = Rank.LEADER
    turn.tell(gang, "takes over as Leader.", lead=heir.name, headline=True)


class Succession(GangStep, frozen=True):
    def run(self, turn: Turn, gang: Gang) -> None:
        heirs = _heirs(gang)
        if len(heirs) == 1:
            _crown(turn, gang, heirs[0])
        else:
            turn.then_for(gang, ChooseSuccessor())


class ChooseSuccessor(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (heirs := _heirs(gang)):
            return None
        dearest = max(heirs, key=lambda heir: heir.cost)
        return Question(
            "Who leads now?",
            ["The gang needs a new Leader. Pick the one with the best Leadership; on a tie, the most advances."],
            entry=PickOne("fighter", [fighter_option(heir, partial(_crown, turn, gang, heir)) for heir in heirs]),
            default=Default(f"{dearest.name} becomes the Leader.", partial(_crown, turn, gang, dearest)),
        )
