"""Founding a gang, before the campaign starts or as a late joiner."""

from engine.model.game import Phase
from engine.model.gang import Alignment, Gang
from engine.model.gang_types import GangTypes
from engine.model.limits import MAX_GANGS, clean_name
from engine.model.names import fold, with_capital_article
from engine.model.refusal import Refusal
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_credits

FOUNDING_CREDITS = 1_000


def check_gang_name(scene: Scene, name: str, renaming: Gang | None = None) -> str:
    name = clean_name(name, "A gang's name")
    if any(fold(gang.name) == fold(name) for gang in scene.game.gangs.values() if gang is not renaming):
        raise Refusal(f"There is already a gang called {name} in this campaign.")
    return name


def found_gang(turn: Turn, name: str, type: str, alignment: Alignment, player: int | None) -> Gang:
    """A gang with its founding credits in the stash and no fighters yet. Its territory comes with its first cycle."""
    campaign, game = turn.campaign, turn.game
    if player is not None and (own := campaign.gang_of(player)):
        raise Refusal(f"One gang each: {game.gangs[own].name} is already in this campaign.")
    if len(game.gangs) >= MAX_GANGS:
        raise Refusal(f"A campaign can have {MAX_GANGS} gangs at most.")
    name = check_gang_name(turn, name)
    kind = turn.tables.of(GangTypes).named(clean_name(type, "A gang's type"))
    if kind.fixed_alignment not in (None, alignment):
        raise Refusal(f"{with_capital_article(kind.name)} gang is always {kind.fixed_alignment}.")
    campaign.gangs_founded += 1
    gang = game.gangs[campaign.gangs_founded] = Gang(campaign.gangs_founded, name, kind.name, alignment)
    if player is not None:
        campaign.seat(gang.id, player)
    turn.tell(gang, f"is founded: {kind.name}, {alignment}.", lead=name)
    add_credits(turn, gang, FOUNDING_CREDITS, "Founding credits")
    if game.phase is not Phase.SETUP:
        gang.plays_from = game.cycle + 1
        turn.tell(gang, f"It gets its territory, and plays, from cycle {gang.plays_from}.")
    return gang
