"""Chems and other gear that a battle used up."""

from collections.abc import Iterator
from functools import partial

from engine.model.fighter import Item
from engine.model.names import listed
from engine.model.questions import Option, PickSome, Question
from engine.rules.necromunda.battle.details.deeds import as_they_fought
from engine.rules.necromunda.battle.details.shapes import Detail, Save
from engine.rules.necromunda.gangs.abilities import carried
from engine.rules.necromunda.gangs.books import stashed, unstash
from engine.rules.necromunda.gangs.wares import tags_of, ware_named
from engine.rules.necromunda.tables.protective_gear import lose_gear
from engine.rules.necromunda.tables.side_effects import suffer_side_effects

_THE_STASH = 0  # in place of a fighter's id
_MOST_OF_A_KIND = 5


def _read(key: str) -> tuple[int, str]:
    user, _, name = key.split(" ", 2)
    return int(user), name


class UsedUp(Detail):
    """Each entry is a fighter's id, a number that tells like items apart, and the item's name."""

    field, label = "used_up", "Chems or gear used up"
    can_follow, easily_forgotten = False, True

    def _keys(self, user: int, items: list[Item], tag: str) -> Iterator[str]:
        names = [item.name for item in items if tag in tags_of(self.turn, item.name) for _ in range(item.count)]
        for name in dict.fromkeys(names):
            yield from (f"{user} {number} {name}" for number in range(min(names.count(name), _MOST_OF_A_KIND)))

    def _at_hand(self) -> Iterator[str]:
        """A chem on credit waits in the stash, and anyone can take it."""
        yield from self.report.used_up or []
        on_credit = [item for item in self.gang.memory.consigned if stashed(self.gang, item.name)]
        for fighter in self.in_the_crew():
            yield from self._keys(fighter.id, [*fighter.gear, *on_credit], "one use")
        yield from self._keys(_THE_STASH, self.gang.stash, "set up from the stash")

    def applies(self) -> bool:
        return any(self._at_hand())

    def _named(self, key: str) -> str:
        user, name = _read(key)
        fighter = as_they_fought(self.battle, self.gang, user)
        return f"{fighter.name}'s {name}" if fighter else name

    def ask(self, save: Save) -> Question:
        choices = [Option(key, self._named(key)) for key in dict.fromkeys(self._at_hand())]
        return Question(
            self.titled("what was used up or destroyed?"),
            ["I strike it off, and roll for any side effects."],
            [Option("none", "Nothing", partial(save, []))],
            PickSome("item", choices, save, picked=self.report.used_up or []),
        )

    def describe(self) -> str:
        return listed(map(self._named, self.report.used_up or []))

    def settle(self) -> None:
        turn, gang = self.turn, self.gang
        for user, name in map(_read, self.report.used_up or []):
            fighter = gang.fighters.get(user)
            lost_with_them = user and not fighter and self.report.left_the_field
            if fighter and (item := carried(fighter, name)):
                lose_gear(turn, gang, fighter, item)
            elif not lost_with_them and (item := stashed(gang, name)):
                turn.tell(gang, f"Used up, from the stash: {unstash(gang, item).name}")
            if fighter and (ware := ware_named(turn, name)):
                suffer_side_effects(turn, gang, fighter, ware.name)
