"""The Underhive Campaign's answers to all that the shared rules ask of a campaign."""

from engine.model.settings import Settings, UnderdogRule
from engine.rules.kernel.ruleset import Ruleset


class Underhive(Ruleset, frozen=True):
    pointer = "Here you choose each cycle's action with /declare. /help lists the rest."
    opening = "the draft"
    wrap_up = "Wrap-Up"
    honour = "title"

    def new_settings(self) -> Settings:
        return Settings(underdog=UnderdogRule.POOREST_BEHIND_RICHEST)
