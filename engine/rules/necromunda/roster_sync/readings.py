"""Why a line of a roster shows the cost and XP that it does.

A line is the fighter as they stood at some moment since the last import, plus what the player did in their app: gear,
and advances bought with XP. Each way to tell that story is a reading. Where more than one fits, the player is asked.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from msgspec.structs import replace

from engine.model.catalogues import Advances
from engine.model.fighter import STATS, Fighter, Item
from engine.model.roster_sync import Baseline
from engine.model.strict import Strict
from engine.readers.cells import item_counts
from engine.readers.roster import RosterFighter
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.gangs.fighters import improved
from engine.rules.necromunda.roster_sync.advancing import deals_for, steps_better, value_of_improvements
from engine.rules.necromunda.roster_sync.gear import Refit, by_ware, refit_for, value_beyond, ware_key, worth
from engine.rules.necromunda.roster_sync.three_way import (
    merged_profile,
    new_skills,
    stats_harmed_by,
    with_healed_injuries,
)


class Reading(Strict, frozen=True):
    """One explanation of a roster line, and the cost and XP that it gives the fighter."""

    cost: int
    xp: int
    advance: int = 0  # the part of their rise in cost that XP paid for


class Explanation(Strict, frozen=True):
    """A player's answer about one fighter. It lapses if the campaign changes their cost or XP before the import."""

    fighter: int
    asked_at: Reading
    meant: Reading


Answers = tuple[Explanation, ...]


@dataclass(frozen=True, slots=True)
class Doubt:
    fighter: Fighter
    entry: RosterFighter
    likely: list[Reading]


def _prefer(found: list[Reading], test: Callable[[Reading], object]) -> list[Reading]:
    return [reading for reading in found if test(reading)] or found


def _beyond_gear(refit: Refit, earlier_list: dict[str, int] | None, rise: int) -> int:
    return rise if refit.spells_out(earlier_list, rise) else rise - refit.value


class Evidence:
    """One line, beside its baseline and the fighter as the campaign has them."""

    def __init__(self, scene: Scene, fighter: Fighter, entry: RosterFighter, baseline: Baseline, declared: int) -> None:
        """`declared` is what the player has said that they spent in their app, and no roster has shown yet."""
        self.scene, self.fighter, self.entry, self.declared = scene, fighter, entry, declared
        base = self.base = with_healed_injuries(baseline, fighter, entry, scene.tables["injuries"])
        self.drift = fighter.cost - base.cost  # the campaign's own change of cost
        self.steps = list(dict.fromkeys([self.drift, *reversed(baseline.told), 0]))
        self.advanced_here = bool(self.drift) if baseline.xp_spent is None else baseline.xp_spent
        if self.advanced_here:
            # An advance and an injury may have cancelled out here, and the line have copied only one of them.
            both = stats_harmed_by(fighter.injuries, scene.tables["injuries"]).intersection(fighter.advances)
            level = (stat for stat in sorted(both) if base.profile.get(stat) == fighter.profile.get(stat))
            copied = {stat: entry.profile[stat] for stat in level if stat in entry.profile}
            base = self.base = replace(base, profile=base.profile | copied)
        self.shows_every_advance = len(entry.profile) == len(STATS) and entry.skills is not None
        listed = {} if entry.gear is None else base.gear or {}
        self.refit = refit_for(scene, fighter.gear, listed, entry.gear or [])[1]
        # A veteran's line can have thousands of readings, but they share a few rises.
        self._beyond_gear = cache(partial(_beyond_gear, self.refit, base.gear))
        self.unpriced = base.gear is not None and any(not item.value for item in self.refit.gained)
        self.new_skills = len(new_skills(base, fighter, entry))
        profile = merged_profile(base, fighter, entry)
        self.improvements = value_of_improvements(scene, fighter.profile, profile, self.new_skills)

    def as_stated(self) -> Reading:
        return Reading(self.entry.cost, self.fighter.xp if self.entry.xp is None else self.entry.xp)

    def answered_in(self, answers: Iterable[Explanation]) -> Reading | None:
        now = self.fighter.id, Reading(self.fighter.cost, self.fighter.xp)
        return next((one.meant for one in answers if (one.fighter, one.asked_at) == now), None)

    def read(self) -> Reading | Doubt:
        fighter, entry = self.fighter, self.entry
        found = list(dict.fromkeys(self._readings()))
        if not found:
            xps = dict.fromkeys((fighter.xp, entry.xp or 0))
            found = [Reading(self._cost(step), xp) for step in self.steps for xp in xps]
            return Doubt(fighter, entry, _prefer(found, self._is_no_fall))
        every, found = found, _prefer(found, self._matches_the_lists)
        found = _prefer(found, lambda reading: reading.advance >= self.improvements)
        if plain := next(filter(self._is_plain, found), None):
            return plain
        if all(reading.advance for reading in found):
            exact = [reading for reading in found if self._adds_up(reading)]
            found = exact if any(map(self._is_no_coincidence, exact)) else found
        if not any(map(self._adds_up, found)):  # a reading that was passed over may explain more
            found = list(dict.fromkeys([*found, *filter(self._is_plain, every)]))
        only = found[0]
        if len(found) == 1 and (self._adds_up(only) or not (only.advance or self._shows_an_unpaid_advance(only))):
            return only
        return Doubt(fighter, entry, sorted(found, key=lambda one: bool(one.advance) and not self._adds_up(one)))

    def profile(self, reading: Reading) -> dict[str, int]:
        """An advance can hide behind the campaign's own change to a characteristic. Its price then tells which."""
        fighter, said = self.fighter, self.entry.profile
        profile, unseen = merged_profile(self.base, fighter, self.entry), reading.advance - self.improvements
        bought = [one for one in self.scene.tables.of(Advances).bought if one.cost == unseen]
        may_be_a_skill = self.entry.skills is None and not all(one.stats for one in bought)
        hiding = [
            stat
            for stat in said.keys() & self.base.profile.keys() & {stat for one in bought for stat in one.stats}
            if any(steps_better(stat, was[stat], said[stat]) > 0 for was in (self.base.profile, profile))
            and self.base.profile[stat] != fighter.profile.get(stat)
        ]
        if len(hiding) == 1 and not may_be_a_skill:
            profile[hiding[0]] = improved(hiding[0], profile[hiding[0]], 1)
        return profile

    def gear_before(self, reading: Reading) -> dict[str, int]:
        """What the line's gear is compared with."""
        return item_counts(self.fighter.gear) if self._takes_gear_again(reading) else self.base.gear or {}

    def gear_after(self, reading: Reading) -> list[Item]:
        """The line's gear. Something that the campaign has given them too is a second one, if its price says so."""
        listed = self.entry.gear or []
        was, held = (by_ware(self.scene, counts) for counts in (self.base.gear or {}, item_counts(self.fighter.gear)))
        twice = (held - was) & (by_ware(self.scene, item_counts(listed)) - was)
        alike = (item for item in self.fighter.gear if twice[ware_key(self.scene, item.name)])
        second = next((item for item in alike if 0 < item.value == self._left_over(reading)), None)
        return [*listed, Item(second.name)] if second and self.base.gear is not None and not self.unpriced else listed

    def rests_on_cost_alone(self, reading: Reading) -> bool:
        """Whether it takes a rise as copied from the campaign, though a purchase would look the same."""
        return self.entry.gear is None and reading.cost == self.fighter.cost >= self.entry.cost > self.base.cost

    def _takes_gear_again(self, reading: Reading) -> bool:
        """Gear that was given up here and taken again in the app shows only in the cost."""
        if self.entry.cost == self.base.cost:
            return False
        listed = item_counts(self.entry.gear or [])
        return 0 < -value_beyond(self.scene, self.fighter.gear, listed) - self.refit.value == self._left_over(reading)

    def _cost(self, copied: int) -> int:
        return max(0, self.entry.cost + self.drift - copied)

    def _readings(self) -> Iterator[Reading]:
        fighter, said = self.fighter, self.entry.xp
        theirs_alone = said is not None and fighter.xp == self.base.xp and not self.advanced_here
        for copied in self.steps:
            cost = self._cost(copied)
            for spent, value in [(0, 0), *self._deals(cost - fighter.cost + worth(self.refit.shed))]:
                if said is None or self._once_had(said + spent, copied, spent):
                    yield Reading(cost, fighter.xp - spent, value)

        if theirs_alone and said is not None and said > fighter.xp:
            yield from (Reading(self._cost(copied), said) for copied in self.steps)
        elif theirs_alone and said is not None:
            # XP may be put right by hand, but a fall that comes with an unexplained rise may have bought that.
            corrected = (Reading(self._cost(copied), said) for copied in self.steps)
            yield from (one for one in corrected if self._left_over(one) <= 0 and not self.improvements)

    def _deals(self, room: int) -> list[tuple[int, int]]:
        """What the fighter's XP could have bought, as XP and value, given what the line shows of it."""
        fighter, entry = self.fighter, self.entry
        deals = deals_for(self.scene, fighter, room) if room > 0 else []
        if self.improvements and not self.new_skills:
            return [deal for deal in deals if deal[1] == self.improvements] or deals
        shows_none = self.shows_every_advance and entry.profile == fighter.profile
        may_hide_one = self.advanced_here or value_of_improvements(self.scene, self.base.profile, entry.profile, 0)
        return [] if shows_none and not self.new_skills and not may_hide_one else deals

    def _once_had(self, xp: int, copied: int, spent: int) -> bool:
        """Whether the fighter can have had this XP when their cost had moved by `copied`."""
        low, high = sorted((self.base.xp, self.fighter.xp))
        if not self.advanced_here or xp == self.base.xp:
            return low <= xp <= high
        spent_twice = spent and copied == self.drift and xp > self.fighter.xp
        return not spent_twice and (copied != 0 or xp >= low or (not spent and not self.drift))

    def _left_over(self, reading: Reading) -> int:
        """The change of cost that neither an advance nor priced gear explains."""
        return self._beyond_gear(reading.cost - self.fighter.cost - reading.advance)

    def _adds_up(self, reading: Reading) -> bool:
        return self._left_over(reading) > 0 if self.unpriced else self._left_over(reading) == 0

    def _is_no_coincidence(self, reading: Reading) -> bool:
        """Whether an advance is credible. With no gear list, a skill or several advances can match almost any rise."""
        single = deals_for(self.scene, self.fighter, reading.advance, at_once=1)
        is_single = (self.fighter.xp - reading.xp, reading.advance) in single
        return self.entry.gear is not None or (is_single and not self.new_skills)

    def _is_no_fall(self, reading: Reading) -> bool:
        if any(not item.value for item in self.refit.shed):
            return True
        return reading.cost - self.fighter.cost - reading.advance + worth(self.refit.shed) >= 0

    def _matches_the_lists(self, reading: Reading) -> bool:
        """A line's cost holds the campaign's gear and advances that it lists, and not those that it lacks."""
        scene, fighter, entry, uncopied = self.scene, self.fighter, self.entry, reading.cost - self.entry.cost
        respelt = self.unpriced and reading.cost == fighter.cost == entry.cost  # an unknown name may be their new gear
        if entry.gear is None or respelt or self._takes_gear_again(reading):
            return True
        lacking = value_beyond(scene, fighter.gear, item_counts(entry.gear)) + self.refit.value
        if self.shows_every_advance:
            skills = len(fighter.skills) + self.new_skills - len(entry.skills or [])
            profile = merged_profile(self.base, fighter, entry)
            return uncopied == lacking + value_of_improvements(scene, entry.profile, profile, skills)
        return uncopied >= lacking

    def _is_plain(self, reading: Reading) -> bool:
        """Whether the campaign's changes and priced gear explain the line, so the player need not be asked. A purchase
        that hides a copied fall would never be noticed, so a changed line above the campaign's cost is not plain.
        """
        hides_a_fall = reading.cost < self.entry.cost != self.base.cost
        hides_a_purchase = self.rests_on_cost_alone(reading) and self._points_to_a_purchase()
        return not (reading.advance or self._left_over(reading) or self.unpriced or hides_a_fall or hides_a_purchase)

    def _points_to_a_purchase(self) -> bool:
        """The player has declared that much spending, or the line's XP did not come from the campaign since."""
        xp_not_copied = self.entry.xp is not None and self.fighter.xp != self.entry.xp <= self.base.xp
        return self.declared >= self.entry.cost - self.base.cost or xp_not_copied

    def _shows_an_unpaid_advance(self, reading: Reading) -> bool:
        return self.improvements > 0 and self._left_over(reading) > 0
