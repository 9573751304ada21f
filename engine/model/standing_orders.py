"""A player's standing orders. A standing declaration is secret, so it is kept in `Gang.secrets` instead."""

from engine.model.strict import Strict


class StandingOrders(Strict, frozen=True, omit_defaults=True):
    downtime: str = ""
    doc: bool = False
    rerolls: bool = False
    skip_trading: bool = False


NO_ORDERS = StandingOrders()
