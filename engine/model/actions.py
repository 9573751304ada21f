"""What a gang declares for the Action Phase."""

from enum import StrEnum

from engine.model.strict import Strict


class ActionKind(StrEnum):
    TAKEOVER = "takeover"
    SKIRMISH = "skirmish"
    DEVELOP = "develop"


class Declaration(Strict, frozen=True, omit_defaults=True):
    kind: ActionKind
    territory: int = 0
    opponent: int = 0
    downtime: str = ""


class Action(Strict, omit_defaults=True):
    """A revealed declaration, waiting for its place in the order or being resolved."""

    gang: int
    declaration: Declaration
    battle: int = 0
    opened: bool = False


class Attack(Strict, frozen=True, omit_defaults=True):
    """A revealed Takeover, or a Skirmish if it has no territory."""

    aggressor: int
    defender: int
    territory: int = 0
