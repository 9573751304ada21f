"""A tap on the round tracker: who may make one, whom it concerns, and how its dice fall."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from engine.model.battle import Battle
from engine.model.limits import clean_name
from engine.model.questions import Field, Form, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.story import Line
from engine.model.tabletop.tracker import Deed, Mark
from engine.model.tabletop.underhells import GENESTEALER, SCUM, TYRAMITE
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle, tracker_ref
from engine.rules.necromunda.battle.crews.secrecy import arrived
from engine.rules.necromunda.battle.supplements.carrying import carry_in
from engine.rules.necromunda.battle.supplements.underhells_briefing import is_malstrain

MOST_MARKS = 500


class Someone(NamedTuple):
    side: int
    name: str
    fighter: int = 0

    def mark(self, deed: Deed, text: str = "", roll: str = "") -> Mark:
        return Mark(deed, [Line(text, roll, lead=self.name)] if text else [], self.side, self.fighter, [self.name])


Leaf = Callable[[Someone], Option]  # what to do about someone; its key and label are filled in


def is_playing(scene: Scene, battle: Battle) -> bool:
    """An Arbitrator may stand in for anyone."""
    user = scene.actor.user
    return scene.is_arbitrator or user in battle.guests or scene.campaign.gang_of(user) in battle.gangs


def roll_off(turn: Turn, names: Sequence[str], purpose: str) -> tuple[int, list[Line]]:
    """The position of the highest D6, with ties rolled again, and each name's dice."""
    thrown: list[list[str]] = [[] for _ in names]
    level = list(range(len(names)))
    while len(level) > 1:
        rolls = {place: turn.roll(None, "D6", purpose) for place in level}
        for place, roll in rolls.items():
            thrown[place].append(roll.text)
        highest = max(roll.total for roll in rolls.values())
        level = [place for place in level if rolls[place].total == highest]
    return level[0], [Line(name, ", ".join(dice)) for name, dice in zip(names, thrown, strict=True) if dice]


@dataclass
class AtTable:
    turn: Turn
    battle: Battle

    @property
    def may_rule(self) -> bool:
        """A one-off game has no Arbitrator, so its players do that job."""
        return self.turn.is_arbitrator or self.turn.campaign.one_off

    def key(self, name: str, deed: Deed = Deed.TEST) -> str:
        """An option's key. It includes the count of marks, so the same button cannot be pressed twice."""
        return f"{name}{len(self.battle.tracker.of(deed))}"

    def tap(self, play: Callable[..., Iterable[Mark]], *given: object, dice: str = "") -> Callable[..., None]:
        """An act that records what `play` yields. The same tap always rolls the same; `dice` names it."""

        def act(*values: object) -> None:
            self.record(partial(play, *given, *values), dice)
            self.changed()

        return act

    def record(self, play: Callable[[], Iterable[Mark]], dice: str = "") -> None:
        battle, tracker = self.battle, self.battle.tracker
        earlier, tracker.taken_back = len(tracker.marks), ""
        with self.turn.dice_of(battle.dice_scope(dice or self.key("test "))):
            for mark in play():
                tracker.marks.append(mark)
                mark.round, mark.tap = tracker.round, tracker.taps + 1
                carry_in(battle, mark)
        tracker.count_tap(tracker.marks[earlier:])
        if len(tracker.marks) > MOST_MARKS:
            raise Refusal(f"The tracker holds {MOST_MARKS} entries at most. Finish this battle without it.")

    def changed(self) -> None:
        self.battle.tracker.tapped_at = self.turn.now
        announce_battle(self.turn, self.battle)
        self.show()

    def show(self) -> None:
        self.turn.show(tracker_ref(self.battle))

    def roster(self, place: int, *, fled: bool = False) -> list[Someone]:
        """Those of a side who may still be on the table, as far as the bot knows their names."""
        if is_malstrain(self.battle, place):
            return [Someone(place, kind) for kind in (SCUM, TYRAMITE, GENESTEALER)]
        gang = self.turn.game.gangs.get(self.battle.sides[place].gang)
        left = (Deed.OUT, Deed.ESCAPED) if fled else (Deed.OUT, Deed.ESCAPED, Deed.FLED)
        gone = {mark.fighter for mark in self.battle.tracker.of(*left, side=place)}
        side, fighters = self.battle.sides[place], gang.fit_fighters if gang else []
        if side.crew and not self.battle.gateway:
            fighters = [f for f in fighters if f.id in (*side.crew.fighters, *arrived(self.battle, side))]
        return [Someone(place, f.name, f.id) for f in fighters if f.id not in gone]

    def who(
        self,
        key: str,
        label: str,
        places: Iterable[int],
        leaf: Leaf,
        deed: Deed = Deed.TEST,
        *,
        by_name: bool = False,
        fled: bool = False,
    ) -> Option:
        """An option that asks for a side and a fighter, where there is a choice. `by_name` has one typed in.

        With `fled`, those who have fled are offered too.
        """

        def renamed(option: Option, key: str, label: str) -> Option:
            """Only the last step of a path expires, so one player's tap does not interrupt another who is choosing."""
            return Option(self.key(f"{key}n", deed) if option.do else key, label, option.do, option.more)

        def unlisted(place: int) -> Option:
            def named(values: list[str]) -> None:
                if act := leaf(Someone(place, clean_name(values[0]))).do:
                    act()

            if not by_name:
                return leaf(Someone(place, f"One of {self.battle.sides[place].name}"))
            form = Form(label, [Field("The fighter's name", "Vex")], named)
            return Option("", "", more=partial(Question, f"{label}: who?", entry=form))

        def pick(place: int, roster: list[Someone]) -> Question:
            choices = [renamed(leaf(one), str(one.fighter or one.name), one.name) for one in roster]
            others = [renamed(unlisted(place), "other", "Someone else")] if roster[0].fighter else []
            return Question(f"{label}: who?", entry=PickOne("fighter", [*choices, *others]))

        ways = {
            place: Option("", "", more=partial(pick, place, roster))
            if (roster := self.roster(place, fled=fled))
            else unlisted(place)
            for place in places
        }
        if len(ways) == 1:
            return renamed(next(iter(ways.values())), key, label)
        options = [renamed(way, f"s{place}", self.battle.sides[place].name) for place, way in ways.items()]
        return Option(key, label, more=partial(Question, f"{label}: which side?", options=options))

    def leaf(self, play: Callable[..., Iterable[Mark]], *given: object) -> Leaf:
        return lambda someone: Option("", "", self.tap(play, *given, someone))

    def leaf_by_stat(self, stat: str, title: str, values: dict[int, str], play: Callable[..., Iterable[Mark]]) -> Leaf:
        """`play` takes someone and their characteristic, which is asked for unless the roster has it."""

        def leaf(someone: Someone) -> Option:
            if known := self.stat(someone, stat):
                return Option("", "", self.tap(play, someone, known))
            options = [
                Option(self.key(f"v{value}n"), label, self.tap(play, someone, value)) for value, label in values.items()
            ]
            return Option("", "", more=partial(Question, title, options=options))

        return leaf

    def stat(self, someone: Someone, stat: str) -> int:
        """0 when it is not known."""
        gang = self.turn.game.gangs.get(self.battle.sides[someone.side].gang)
        fighter = gang.fighters.get(someone.fighter) if gang else None
        if fighter is None or stat not in fighter.profile:
            return 0
        return max(1, fighter.profile[stat] - (fighter.diseased and stat in ("S", "T")))
