"""The campaign's house rules, in plain words."""

from functools import partial
from typing import ClassVar, NamedTuple

from engine.model.game import Phase
from engine.model.questions import Option, PickOne, Question
from engine.model.settings import PickUps, TitleTies, UnderdogRule
from engine.model.story import Line
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn


class Setting(NamedTuple):
    field: str
    label: str
    meaning: str
    values: dict[object, str]


SETTINGS = (
    Setting(
        "club_night_order",
        "Order of battles",
        "In club-night order an action opens as soon as no earlier one shares a gang or a territory with it.",
        {False: "Strictly one at a time", True: "Club-night order"},
    ),
    Setting(
        "minor_territories",
        "Minor territories",
        "How many go into the draft for each player. Each is worth 2 reputation while held.",
        {0: "None", 1: "One each", 2: "Two each", 3: "Three each"},
    ),
    Setting(
        "adjacent_takeovers",
        "Takeover targets",
        "A gang that borders no rival may always attack the nearest.",
        {False: "Anywhere", True: "Only neighbours on the map"},
    ),
    Setting("participation_xp", "XP for taking part", "D6 makes for a faster campaign.", {"D3": "D3", "D6": "D6"}),
    Setting(
        "anyone_sells_captives",
        "Who may sell captives",
        "The rulebooks disagree on whether Outlaws can deal with the Guilders.",
        {False: "Law-Abiding gangs", True: "Any gang"},
    ),
    Setting(
        "title_ties",
        "Tied titles",
        "For Warmonger, Hive Boss and Freeholder, and for an Underdog that must be the poorest.",
        {
            TitleTies.VACANT: "Nobody holds it",
            TitleTies.SHARED: "Shared",
            TitleTies.HOLDER_KEEPS: "The holder keeps it",
        },
    ),
    Setting(
        "underdog",
        "Who is an Underdog",
        "Each needs a gap in wealth of more than 300 credits.",
        {rule: rule.capitalize() for rule in UnderdogRule},
    ),
    Setting(
        "people_skip_first_check",
        "New People of Interest",
        "As written, two in three leave before they have seen a battle.",
        {False: "May leave at once", True: "Stay for at least the next cycle"},
    ),
    Setting(
        "pick_ups",
        "Pick-up games",
        "Games that nobody declared. Injuries, XP, Heat and rewards count, but nothing is at stake.",
        {PickUps.ALLOWED: "Allowed", PickUps.APPROVED: "The Arbitrator approves", PickUps.NEVER: "Never"},
    ),
)


class SettingsMenu(Menu, frozen=True):
    role = MenuRole.SETTINGS
    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        now = {setting.field: setting.values[getattr(turn.game.settings, setting.field)] for setting in SETTINGS}
        choices = [
            Option(each.field, each.label, more=partial(_values, turn, each), detail=now[each.field])
            for each in SETTINGS
        ]
        lines = [Line(now[setting.field], lead=f"{setting.label}:") for setting in SETTINGS]
        return Question("Campaign settings", [*lines], entry=PickOne("setting", choices))


def _values(turn: Turn, setting: Setting) -> Question:
    def change(value: object) -> None:
        if getattr(turn.game.settings, setting.field) != value:
            with turn.override(f"{setting.label}: {setting.values[value]}", setting.meaning):
                setattr(turn.game.settings, setting.field, value)

    late = setting.field == "minor_territories" and turn.game.phase is not Phase.SETUP
    options = [
        Option(f"v{n}", label, partial(change, value)) for n, (value, label) in enumerate(setting.values.items())
    ]
    if setting.field == "club_night_order" and turn.campaign.nights.night:
        options[0].barred = "Club nights need club-night order. Stop them first, with /night schedule."
    return Question(setting.label, [setting.meaning, "It now affects late joiners only." if late else ""], options)
