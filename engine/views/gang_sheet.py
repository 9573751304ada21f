"""A gang at a glance. Anyone may look, so it holds no secrets."""

from engine.model.fighter import Fighter, Rank
from engine.model.gang import Fortification, Gang
from engine.model.story import Card, Kind, Line, Link, Section
from engine.readers.cells import item_text
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.fighter_cards import FighterCards, by_rank, condition_of, tallied
from engine.rules.necromunda.gangs.books import resources_of
from engine.rules.necromunda.gangs.budgets import budget_lines
from engine.rules.necromunda.gangs.holdings import held_by, reputation_of
from engine.rules.necromunda.post_battle.captives import captives_of
from engine.rules.necromunda.roster_sync.pasting import RosterMenu
from engine.rules.running.gang_matters import GangMatters

_RANK_LABELS = {rank: rank.label for rank in Rank}
_MOST_STASH_SHOWN = 40


def gang_sheet(scene: Scene, gang: Gang) -> Card:
    held = held_by(scene, gang)
    reputation = reputation_of(scene, gang, held)
    own = ruleset_of(scene.game).gang_sheet(scene, gang)
    lines = [
        Line(" · ".join([gang.type, gang.alignment, *gang.titles])),
        Line(f"{gang.credits:,}", lead="Credits"),
        Line(f"{gang.rating:,}", lead="Rating"),
        Line(f"{gang.wealth:,}", lead="Wealth"),
        Line(str(reputation), lead="Reputation"),
        *(Line(f"{count:,}", lead=name) for name, count in resources_of(scene, gang).items()),
        *own.lines,
    ]
    if unpaid := gang.sync.owed + gang.sync.debt:
        lines.append(Line(f"{unpaid:,}, for fighters and gear on its roster", lead="Owes"))
    if gang.plays_from > scene.game.cycle:
        lines.append(Line(f"Plays from cycle {gang.plays_from}."))
    card = Card(Kind.GANG, gang.name, lines, footer=scene.game.name)
    card.sections += own.sections
    territories = [territory.name for territory in held]
    fortified = "" if gang.fortification is Fortification.NONE else f" ({gang.fortification})"
    card.add(f"Territories{fortified}", [", ".join(territories)])
    card.sections.append(Section(f"Fighters ({len(gang.fighters)})", _fighters(scene, gang)))
    card.add("Held captive here", [", ".join(_captives(scene, gang))])
    card.add("Stash", [_stash(gang)])
    card.add("Free gear to spend", [*budget_lines(scene, gang)])
    card.add("Notes", [note.text for note in gang.notes])
    if gang.fighters:
        card.links.append(Link("Fighters’ cards", FighterCards(str(gang.id)).ref))
    if scene.sees_secrets_of(gang):
        card.links += [Link("Gang matters", GangMatters().ref), Link("Update roster", RosterMenu().ref)]
    return card


def _fighters(scene: Scene, gang: Gang) -> list[Line]:
    lines = [Line(_summary(scene, fighter), lead=fighter.name) for fighter in by_rank(gang.fighters.values())]
    if gang.sync.unlisted_value:
        lines.append(Line(f"The rating includes {gang.sync.unlisted_value:,} credits that no roster shows yet."))
    return lines or [Line("No roster yet. Add one with /gang import.")]


def _summary(scene: Scene, fighter: Fighter) -> str:
    text = f"{_RANK_LABELS[fighter.rank]} · {fighter.cost}"
    if fighter.xp:
        text += f" · {fighter.xp} XP"
    injuries = tallied(fighter.injuries) if fighter.injuries else ""
    return " · ".join(filter(None, (text, condition_of(scene, fighter), injuries)))


def _captives(scene: Scene, gang: Gang) -> list[str]:
    return [f"{captive.fighter.name} ({captive.owner.name})" for captive in captives_of(scene, gang)]


def _stash(gang: Gang) -> str:
    shown = ", ".join(map(item_text, gang.stash[:_MOST_STASH_SHOWN]))
    return f"{shown} and {len(gang.stash) - _MOST_STASH_SHOWN} more" if len(gang.stash) > _MOST_STASH_SHOWN else shown
