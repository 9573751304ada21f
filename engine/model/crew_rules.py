"""data/crews.toml: how each scenario's crews are made up."""

from engine.model.battle import Role
from engine.model.names import capitalised
from engine.model.tables import Catalogue, Data

ANY = "any"
THE_ROUND = "round"


class Reinforcements(Data, frozen=True):
    """How many arrive in each End phase."""

    count: str  # a number, dice or THE_ROUND
    from_round: int = 1
    after_alarm: bool = False
    placed_freely: bool = False


class CrewRule(Data, frozen=True):
    chosen: str = ""  # a number, dice or ANY
    dealt: str = ""
    sentries: bool = False
    may_excuse: bool = False
    home_turf: bool = False
    reinforcements: Reinforcements | None = None

    @property
    def in_words(self) -> str:
        chosen = "free choice" if self.chosen == ANY else f"{self.chosen} chosen"
        parts = [chosen if self.chosen else "", f"{self.dealt} at random" if self.dealt else ""]
        words = " and ".join(filter(None, parts)) + (" as sentries" if self.sentries else "")
        return f"{words}, with reinforcements" if self.reinforcements else words


class ScenarioCrews(Data, frozen=True):
    both: CrewRule = CrewRule(ANY)
    attacker: CrewRule | None = None
    defender: CrewRule | None = None
    sizes: dict[str, int] = {}  # how many are chosen, by the roll of `chosen`
    note: str = ""

    def of(self, role: Role) -> CrewRule:
        return (self.attacker if role is Role.ATTACKER else self.defender) or self.both

    @property
    def in_words(self) -> str:
        attacker, defender = (self.of(role).in_words for role in Role)
        if self.sizes:
            words = f"{min(self.sizes.values())} to {max(self.sizes.values())} chosen each, set by {self.both.chosen}"
        elif attacker == defender:
            crew, comma, rest = attacker.partition(",")
            words = f"{capitalised(crew)} each{comma}{rest}"
        else:
            words = f"Attacker {attacker}; Defender {defender}"
        return f"{words} ({self.note})" if self.note else words


class CrewRules(Catalogue, frozen=True):
    file = "crews.toml"

    scenarios: dict[str, ScenarioCrews]

    def in_words(self, scenario: str) -> str:
        """Empty for a scenario that is not listed."""
        return self.scenarios[scenario].in_words if scenario in self.scenarios else ""
