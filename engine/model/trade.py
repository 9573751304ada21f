"""A gang's dealings at the Trading Post."""

import re
from typing import Literal

from engine.model.limits import MAX_NAME, check_number
from engine.model.refusal import Refusal
from engine.model.strict import Strict

HIGHEST_RARITY = 30
_COMMON = re.compile(r"(c|com|common)( 0)?|0|")
# A bare number is Rare. The Trading Post has also been printed with "AL" before the rating.
_RATED = re.compile(r"(?P<before>[a-z]*) ?(?P<rating>\d{1,7}) ?(?P<after>[a-z]*)")


def read_availability(text: str) -> tuple[int, bool]:
    """The rarity (0 for Common) and whether it is Illegal, from "Common", "Rare (9)", "R9", "illegal 12" or "9"."""
    words = " ".join(re.findall(r"[^\W\d_]+|\d+", text.casefold())).removeprefix("al ")
    if _COMMON.fullmatch(words):
        return 0, False
    if rated := _RATED.fullmatch(words):
        word = rated["before"] + rated["after"]
        if "rare".startswith(word) or word == "rarity" or "illegal".startswith(word):
            return check_number(int(rated["rating"]), "A rarity", 1, HIGHEST_RARITY), word.startswith("i")
    raise Refusal(f"“{text.strip()[:MAX_NAME]}” is not an availability. Write it like Common, Rare 9 or Illegal 12.")


class TradingVisit(Strict, omit_defaults=True):
    """What a gang has rolled and claimed in this cycle's dealings. It is forgotten when the cycle ends."""

    seek_total: int | None = None
    seek_lowest: int = 6  # the lowest die of that roll
    disguised: bool = False  # dealing as the opposite alignment
    smooth_talked: bool = False
    forging: bool = False  # showing a forged seal
    haggle_total: int | None = None
    bargains_struck: list[str] = []  # the one-item discounts already taken
    discount: int = 0  # credits off one item, as rolled for this cycle
    vase_price: int = 0  # as rolled for a Mung Vase
    doubled_sales: int = 0
    late_corpses: int = 0  # deaths at the Doc, which count towards its next income
    gambled_away: int = 0  # income that a rival gets just before the titles
    after_battle: int = 0  # the battle that it follows, where every battle has a visit of its own
    actions: int | None = None  # post-battle actions left; None where they are not counted
    dealt_with_captives: bool = False  # one of those has been spent on them
    actions_overspent: int = 0  # spent already when a correction took them away


Source = Literal["any", "common", "house list"]


class Budget(Strict, frozen=True, omit_defaults=True):
    """What is left of a gift of gear. It is never cash, and counts for no wealth until it is spent."""

    why: str
    credits: int
    goods: Source = "any"
    tagged: str = ""  # it buys only wares with this tag
    fighter: int = 0  # it buys only for this fighter
    until: int = 0  # the last cycle in which it can be spent; 0 keeps it
    recruits: bool = False  # it also hires fighters and hangers-on
    one_visit: bool = False  # it is lost when the player leaves the Trading Post


class Ware(Strict, frozen=True, omit_defaults=True):
    """Something the Trading Post lists."""

    name: str
    cost: int
    rarity: int = 0  # 0 is Common
    illegal: bool = False
    tags: tuple[str, ...] = ()  # such as "weapon", "armour" or "autogun ammo"
    aliases: tuple[str, ...] = ()
    bound: bool = False  # one that is found as loot cannot be sold or traded, and counts for no wealth

    @property
    def availability(self) -> str:
        return f"{'Illegal' if self.illegal else 'Rare'} ({self.rarity})" if self.rarity else "Common"
