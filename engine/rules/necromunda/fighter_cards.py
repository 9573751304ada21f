"""A fighter's whole card. Anyone may look."""

from collections.abc import Iterable
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from engine.model.fighter import STATS, Fighter, Rank
from engine.model.fighter_cards import CardSheet, FighterCard, profile_lines
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.questions import PickOne, Question
from engine.model.refusal import Refusal, Stale
from engine.model.story import Line, Lines
from engine.readers.cells import item_text
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS, fighter_option, improved
from engine.rules.necromunda.post_battle.advancement import xp_for_next_advance
from engine.rules.necromunda.post_battle.advances import STAT_NAMES

_RANK_ORDER = {rank: place for place, rank in enumerate(Rank)}
_SAPPED_BY_DISEASE = ("S", "T")


def by_rank(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda fighter: _RANK_ORDER[fighter.rank])


def condition_of(scene: Scene, fighter: Fighter) -> str:
    """Empty for a fighter who is in good health."""
    if fighter.captivity and (captor := scene.game.gangs.get(fighter.captivity.captor)):
        return f"captive of {captor.name}"
    return fighter.unfit or ("convalescing" if fighter.convalescing else "diseased" if fighter.diseased else "")


def tallied(names: list[str]) -> str:
    return ", ".join({name: f"{name} × {n}" if (n := names.count(name)) > 1 else name for name in names}.values())


def _characteristic(fighter: Fighter, stat: str) -> str:
    """Injuries and advances are in the stored profile already. Disease passes, so it is not."""
    value, (best, worst) = fighter.profile[stat], STAT_LIMITS[stat]
    if fighter.diseased and stat in _SAPPED_BY_DISEASE:
        value = improved(stat, value, -1)
    return f"{value}″" if stat == "M" else f"{value}+" if best < worst else str(value)


def _experience(scene: Scene, fighter: Fighter) -> str:
    if (price := xp_for_next_advance(scene, fighter)) is None:
        return ""
    short = price - fighter.xp
    return f"{fighter.xp} ({f'{short} more' if short > 0 else 'enough'} for an advance)"


def fighter_card(scene: Scene, fighter: Fighter) -> FighterCard:
    record = fighter.record
    deeds = [counted(record.battles, "battle"), counted(record.kills, "kill")]
    if ruleset_of(scene.game).names_mvp:
        deeds.append(counted(record.mvps, "MVP"))
    facts = {
        "Condition": condition_of(scene, fighter),
        "Gear": ", ".join(map(item_text, fighter.gear)),
        "Skills": ", ".join(fighter.skills),
        "Injuries": tallied(fighter.injuries),
        "Advances": tallied([STAT_NAMES.get(advance, advance) for advance in fighter.advances]),
        "XP": _experience(scene, fighter),
        "Bounty": "on their head" if fighter.wanted else "",
        "Speciality": fighter.speciality,
        "Record": ", ".join(deeds),
    }
    rank = fighter.rank.label
    return FighterCard(
        fighter.name,
        f"{fighter.type} ({rank})" if fighter.type not in ("", rank) else rank,
        fighter.cost,
        {stat: _characteristic(fighter, stat) for stat in STATS if stat in fighter.profile},
        {heading: text for heading, text in facts.items() if text},
    )


def card_sheet(scene: Scene, title: str, summary: list[str], groups: dict[str, list[Fighter]]) -> CardSheet:
    cards = {heading: [fighter_card(scene, each) for each in by_rank(group)] for heading, group in groups.items()}
    return CardSheet(title, summary, {heading: group for heading, group in cards.items() if group})


def the_dead(gang: Gang) -> list[Fighter]:
    """As they were when they died, with their last battle on their record."""
    return [
        replace(
            card, record=card.record.plus("battles", gone.last_battle.battles).plus("kills", gone.last_battle.kills)
        )
        for gone in gang.memory.departed
        if gone.dead and (card := gone.fighter)
    ]


def _shown(scene: Scene, gang: Gang, fighter: Fighter) -> Question:
    card = fighter_card(scene, fighter)
    if fighter.id not in gang.fighters:
        card.facts["Condition"] = "dead"
        card.facts.pop("XP", None)
    stats = [f"{stat}\N{NO-BREAK SPACE}{value}" for stat, value in card.profile.items()]
    lines: Lines = [f"{card.kind} of {gang.name} · {card.cost} credits"]
    lines += profile_lines(stats)
    if len(stats) < len(STATS):
        lines.append(f"The roster gives {'only part of their' if stats else 'no'} profile.")
    return Question(card.name, [*lines, *(Line(text, lead=f"{heading}:") for heading, text in card.facts.items())])


class FighterCards(Menu, frozen=True):
    """Its subject is a gang's id."""

    access: ClassVar[Access] = Access.ANYONE
    after_the_end: ClassVar[bool] = True

    def ask(self, turn: Turn) -> Question:
        gang = turn.game.gangs.get(int(self.subject)) if self.subject.isdecimal() else None
        if gang is None:
            raise Stale("That gang is no longer in the campaign.")
        if not gang.fighters:
            raise Refusal(f"{gang.name} has no roster yet.")
        fighters = by_rank(gang.fighters.values())
        choices = [fighter_option(fighter, more=partial(_shown, turn, gang, fighter)) for fighter in fighters]
        choices += (fighter_option(one, more=partial(_shown, turn, gang, one), detail="Dead") for one in the_dead(gang))
        sheet = partial(card_sheet, turn, gang.name, [gang.type, f"Rating {gang.rating:,}"], {"Fighters": fighters})
        return Question(f"The fighters of {gang.name}", entry=PickOne("fighter", choices), sheet=sheet)
