"""data/downtime.toml: what the Downtime actions are called, and what a menu says of them."""

from engine.model.tables import Catalogue, Data


class DowntimeAction(Data, frozen=True):
    name: str
    summary: str
    bonus: str  # the name that it has when taken with Develop
    bonus_summary: str


class DowntimeActions(Catalogue, frozen=True):
    file = "downtime.toml"

    actions: dict[str, DowntimeAction]
    lawless_favours: tuple[str, ...]  # the tables that a gang keeps as an Outlaw
