"""XP for what fighters did at the table, and for how a scenario ended. The awards are in data/scenarios.toml."""

from collections.abc import Iterable

from engine.model.fighter import Fighter, Rank
from engine.model.names import listed
from engine.model.questions import Form, Option, Question, Select, picks
from engine.model.scenarios import Award, Scenarios
from engine.rules.necromunda.battle.details.deeds import as_they_fought
from engine.rules.necromunda.battle.details.shapes import Detail, Save
from engine.rules.necromunda.battle.sides import scenario_of, won
from engine.rules.necromunda.gangs.fighters import add_xp, fighter_option

_THE_LEADER = 0  # in place of an id, since a Leader earns it whether or not they fought
_LONGEST_LIST = 25
_TIMES = {1: "", 2: ", twice", 3: ", three times"}


class _Awards(Detail):
    """For each feat, how often each fighter did it."""

    worth_a_button = is_a_gain = True

    def awards(self) -> Iterable[Award]:
        raise NotImplementedError

    def _due(self) -> list[Award]:
        victor = won(self.battle, self.side)
        return [each for each in self.awards() if each.role in (None, self.side.role) and (victor or not each.to_win)]

    def _asked(self) -> dict[str, Award]:
        return {each.feat: each for each in self._due() if each.feat and self._earners(each)}

    def _earners(self, award: Award) -> dict[int, Fighter]:
        if award.to != "leader":
            return {fighter.id: fighter for fighter in self.fought()}
        for fighter in self.gang.fighters.values():  # a successor did not lead in this battle
            if (as_they_fought(self.battle, self.gang, fighter.id) or fighter).rank is Rank.LEADER:
                return {_THE_LEADER: fighter}
        return {}

    @property
    def _given(self) -> dict[str, dict[int, int]]:
        return self.value or {}

    def applies(self) -> bool:
        return bool(self._asked())

    def lists(self) -> dict[str, Select]:
        return {feat: self._list(award) for feat, award in self._asked().items()}

    def _list(self, award: Award) -> Select:
        earners, choices = self._earners(award), list[Option]()
        most = max(1, min(len(_TIMES), _LONGEST_LIST // len(earners))) if award.repeats else 1
        for times in range(1, most + 1):
            for id, fighter in earners.items():
                option = fighter_option(fighter)
                choices.append(
                    Option(f"g{self.gang.id} {id} {times}", option.label + _TIMES[times], detail=option.detail)
                )
        given = {f"g{self.gang.id} {id} {times}" for id, times in self._given.get(award.feat, {}).items()}
        hint = f"{award.xp} XP each, for {self.gang.name}. Leave it empty if nobody did."
        return Select(f"Who {award.feat}?", choices, [each.key for each in choices if each.key in given], hint=hint)

    @staticmethod
    def _read(value: str) -> dict[int, int]:
        """Of two picks for one fighter, the greater stands."""
        return dict(sorted((int(id), int(times)) for _, id, times in map(str.split, picks(value))))

    def give(self, feat: str, value: str) -> None:
        """An empty list leaves the matter open, for the gang's own player."""
        if value:
            self.fill(self._given | {feat: self._read(value)})

    def ask(self, save: Save) -> Question:
        lists = self.lists()

        def read(values: list[str]) -> None:
            save({feat: self._read(value) for feat, value in zip(lists, values, strict=True) if value})

        return Question(self.titled(self.label), entry=Form(self.label, list(lists.values()), read))

    def _done(self, award: Award) -> dict[str, tuple[Fighter, int]]:
        earners = self._earners(award)
        done = ((id, times) for id, times in self._given.get(award.feat, {}).items() if id in earners)
        return {earners[id].name + _TIMES[times]: (earners[id], times) for id, times in done}

    def describe(self) -> str:
        told = (f"{listed(done)}: {feat}" for feat, award in self._asked().items() if (done := self._done(award)))
        return "; ".join(told) or "none"

    def _pay(self, award: Award, fighter: Fighter, why: str) -> None:
        roll = self.turn.roll(self.gang, award.xp, f"award {fighter.id}")
        add_xp(self.turn, self.gang, fighter, roll.total, why, roll)

    def settle(self) -> None:
        for feat, award in self._asked().items():
            for fighter, times in self._done(award).values():
                for _ in range(times):
                    self._pay(award, fighter, f"{feat}.")


class Feats(_Awards):
    field, label = "feats", "Serious Injuries and rallies"

    def awards(self) -> Iterable[Award]:
        return self.turn.tables.of(Scenarios).feats


class ScenarioFeats(_Awards):
    field, label = "scenario_feats", "Scenario XP"

    def awards(self) -> Iterable[Award]:
        return scenario_of(self.turn, self.battle).awards

    def reward_the_leader(self) -> None:
        for award in self._due():
            for leader in self._earners(award).values() if award.to == "leader" and not award.feat else ():
                self._pay(award, leader, "led the gang to victory.")

    def reward_the_crew(self, fighters: Iterable[Fighter]) -> None:
        for fighter in fighters:
            for award in self._due():
                if award.to == "crew" and not award.feat:
                    self._pay(award, fighter, "was on the winning side.")
