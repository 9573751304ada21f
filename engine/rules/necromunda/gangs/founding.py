"""Founding a gang, before the campaign starts or as a late joiner."""

from engine.model.game import Phase
from engine.model.gang import Alignment, Gang
from engine.model.gang_types import GangType, GangTypes
from engine.model.limits import MAX_GANGS, clean_name
from engine.model.names import fold, with_capital_article
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits


def check_gang_name(scene: Scene, name: str, renaming: Gang | None = None) -> str:
    name = clean_name(name, "A gang's name")
    if any(fold(gang.name) == fold(name) for gang in scene.game.gangs.values() if gang is not renaming):
        raise Refusal(f"There is already a gang called {name} in this campaign.")
    return name


def alignment_clash(kind: GangType, alignment: Alignment) -> str:
    """Why this type of gang cannot have this alignment, if it cannot."""
    if kind.fixed_alignment in (None, alignment):
        return ""
    return f"{with_capital_article(kind.name)} gang is always {kind.fixed_alignment}."


def check_gang_type(scene: Scene, type: str, alignment: Alignment) -> str:
    kind = scene.tables.of(GangTypes).named(clean_name(type, "A gang's type"))
    if clash := alignment_clash(kind, alignment):
        raise Refusal(clash)
    return kind.name


def enrol(turn: Turn, gang: Gang, player: int | None) -> None:
    """Give a gang its id and its player."""
    campaign, game = turn.campaign, turn.game
    if player is not None and (own := campaign.gang_of(player)):
        raise Refusal(f"One gang each: {game.gangs[own].name} is already in this campaign.")
    if len(game.gangs) >= MAX_GANGS:
        raise Refusal(f"A campaign can have {MAX_GANGS} gangs at most.")
    gang.name = check_gang_name(turn, gang.name)
    gang.id = campaign.gangs_founded = campaign.gangs_founded + 1
    game.gangs[gang.id] = gang
    if player is not None:
        campaign.seat(gang.id, player)


def found_gang(turn: Turn, name: str, type: str, alignment: Alignment, player: int | None) -> Gang:
    """A gang with its founding credits in the stash and no fighters yet. Its territory comes with its first cycle."""
    game, gang = turn.game, Gang(0, name, check_gang_type(turn, type, alignment), alignment)
    enrol(turn, gang, player)
    turn.tell(gang, f"is founded: {gang.type}, {alignment}.", lead=gang.name)
    gang.sync.granted = game.settings.starting_credits
    add_credits(turn, gang, gang.sync.granted, "Founding credits")
    if game.phase is not Phase.SETUP:
        gang.plays_from = game.cycle + 1
        turn.tell(gang, f"It gets its territory, and plays, from cycle {gang.plays_from}.")
    return gang
