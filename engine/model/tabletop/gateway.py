"""Gateway to Hell, and data/gateway.toml."""

from enum import StrEnum

from engine.model.story import Line
from engine.model.strict import Strict
from engine.model.tables import Catalogue, Data


class Variant(StrEnum):
    STANDARD = "One gang against the rest"
    FORCES = "Against the Arbitrator"
    REVERSE = "In reverse"


class Gateway(Strict, omit_defaults=True):
    variant: Variant
    crew_limit: int  # for each gang but a lone defender
    finale: bool = False
    roll_off: list[Line] = []


class Briefing(Data, frozen=True):
    summary: str
    lines: dict[str, str]
    each_round: str = ""


class GatewayRules(Catalogue, frozen=True):
    file = "gateway.toml"

    opens_in: int  # the round in whose End phase the gate begins to open
    last_round: int
    crew_limits: dict[int, int]  # from this many attackers
    visibility: dict[int, str]  # from the end of this round
    xp: int
    reputation: int
    bottled_reputation: int
    wind: str
    repelled: str
    escaped_fate: str
    caught_fate: str
    briefings: dict[Variant, Briefing]

    def crew_limit(self, attackers: int) -> int:
        return self.crew_limits[max(least for least in self.crew_limits if least <= attackers)]

    def visibility_in(self, round: int) -> str:
        """Empty while the air is clear."""
        earlier = [ended for ended in self.visibility if ended < round]
        return self.visibility[max(earlier)] if earlier else ""
