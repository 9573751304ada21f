"""Rules that have no table row or decision of their own, and that random play seldom meets: the soak steers towards
them, and counts them by what the log says.
"""

from engine.autoplay.player import random_answer, ways_on
from engine.model.questions import Option
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.mustering import CrewMenu, why_no_crews
from engine.rules.necromunda.gangs.wares import tags_of
from engine.rules.necromunda.trade.trading_post import TradingPost

PSYKER_REDRAW = "a psyker set aside"
_LOGGED = {
    "a beast adopted": "as their own.",
    "a bounty posted": "puts a bounty on",
    "an injury passed on": "passes the injury to",
    "a bionic grafted": "instead of the injury",
    "a habit formed": "is now Addicted",
    "a habit cured": "is no longer Addicted",
    "an ammo cache used": "Used up, from the stash",
    "a supplier found": "It has a supplier of",
}
RARE_TURNS = {PSYKER_REDRAW, *_LOGGED}
_SOUGHT = {"psyker", "beast", "writ", "habit", "curio", "Chems and drink"}
_EAGERLY = 100
_POST = TradingPost.__name__


def rare_turns_in(game, outcome):
    met = {name for name, words in _LOGGED.items() for line in outcome.lines if words in line.text}
    crews = (side.crew for battle in game.battles.values() for side in battle.sides)
    return met | {PSYKER_REDRAW} if any(crew and crew.set_aside for crew in crews) else met


def steered_answer(simulation):
    """An actor and their answer, if some gang is placed to meet one of them."""
    game, chance = simulation.campaign.game, simulation.chance
    anyone = Scene(simulation.campaign, simulation.player_of(0), simulation.now)
    places = [(each.pending.gang, each.id) for each in game.flow.decisions.values() if each.pending.kind == _POST]
    for battle in game.battles.values():
        if "Ordo" in game.event and not why_no_crews(anyone, battle):
            places += ((gang, CrewMenu(str(battle.id)).ref) for gang in battle.gangs)
    if not places:
        return None
    id, ref = chance.choice(places)
    gang, actor = game.gangs[id], simulation.player_of(id)
    to_equip = any(one.ownerless for one in gang.fighters.values())
    to_equip |= any("rolled type" in tags_of(anyone, item.name) for item in gang.stash)
    sought = _SOUGHT | {"equip"} if to_equip else _SOUGHT

    def ways(question):
        return [
            (way, _EAGERLY if isinstance(way, Option) and way.key in sought else odds)
            for way, odds in ways_on(question)
        ]

    answer = random_answer(Scene(simulation.campaign, actor, simulation.now), ref, chance, ways)
    return answer and (actor, answer)
