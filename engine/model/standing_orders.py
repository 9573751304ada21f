"""Answers that a player has given once and for all. A standing declaration is among the gang's secrets instead."""

from engine.model.strict import Strict


class StandingOrders(Strict, frozen=True, omit_defaults=True):
    downtime: str = ""
    doc: bool = False
    rerolls: bool = False
    skip_trading: bool = False


NO_ORDERS = StandingOrders()
