"""The Underhive Campaign's house rules, in plain words."""

from engine.model.game import Phase
from engine.model.settings import TitleTies, UnderdogRule
from engine.rules.kernel.ruleset import Setting
from engine.rules.kernel.scene import Scene
from engine.rules.running.settings import PICK_UPS, SELLING_CAPTIVES


def _barred_by_nights(scene: Scene, club_night_order: object) -> str:
    needed = scene.campaign.nights.night and not club_night_order
    return "Club nights need club-night order. Stop them first, with /night schedule." if needed else ""


SETTINGS = (
    Setting(
        "club_night_order",
        "Order of battles",
        "In club-night order an action opens as soon as no earlier one shares a gang or a territory with it.",
        {False: "Strictly one at a time", True: "Club-night order"},
        barred=_barred_by_nights,
    ),
    Setting(
        "minor_territories",
        "Minor territories",
        "How many go into the draft for each player. Each is worth 2 reputation while held.",
        {0: "None", 1: "One each", 2: "Two each", 3: "Three each"},
        lambda scene: "" if scene.game.phase is Phase.SETUP else "It now affects late joiners only.",
    ),
    Setting(
        "adjacent_takeovers",
        "Takeover targets",
        "A gang that borders no rival may always attack the nearest.",
        {False: "Anywhere", True: "Only neighbours on the map"},
    ),
    Setting("participation_xp", "XP for taking part", "D6 makes for a faster campaign.", {"D3": "D3", "D6": "D6"}),
    SELLING_CAPTIVES,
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
    PICK_UPS,
)
