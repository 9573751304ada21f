"""Shortcuts through a Dominion Campaign for rule tests."""

import re

from engine.model.game import Phase
from engine.model.questions import Unfinished
from engine.rules.dominion.challenges.issuing import ChallengeMenu
from engine.rules.dominion.cycle import BeginDominionCycle, CallTime
from engine.rules.kernel.lanes import holding_decisions, take_default
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.turn import CAMPAIGN_LANE
from engine.rules.necromunda.gangs.territories import add_territory
from tests.club import ARBITRATOR, Club

THE_TRAP = (4, 4)
# What only the Underhive Campaign has. A Heat Sink is a place.
FOREIGN_WORDS = re.compile(
    r"\bHeat\b(?! Sink)|\b([Ee]vents?|[Tt]itles?|MVPs?|[Dd]eclar(e|ations?)|HQ|"
    r"(People|Person) of Interest|Wrap-Up|Action Phase)\b"
)


def dominion_club(gangs=2, cycle=0):
    """Nothing has begun, and no gang holds anything."""
    club = Club(gangs, cycle=cycle, phase=Phase.SETUP)
    club.game.ruleset, club.game.settings = "Dominion", rulesets()["Dominion"].new_settings()
    return club


def in_cycle(cycle=1, gangs=2, pool=("tunnels", "wastes", "sludge_sea"), before=None):
    """Each gang has a Settlement and one of "Old Ruins", "Old Ruins 2"… Level gangs challenge in the order a, b, c…"""
    club = dominion_club(gangs, cycle - 1)
    club.give_hqs()
    for gang in club.game.gangs.values():
        club.hold(gang, "old_ruins")
    club.do(lambda turn: [add_territory(turn, card) for card in pool])
    club.script("challenge order", *[1] * (gangs - 1))
    if before:
        before(club)

    def begin(turn):
        with turn.in_lane(CAMPAIGN_LANE):
            turn.then(BeginDominionCycle())

    club.do(begin)
    return club


def challenge(club, gang, opponent, stake):
    try:
        return club.answer(gang, opponent, stake, ref=ChallengeMenu().ref)
    except Unfinished:
        return club.answer(gang, opponent, stake, "Confirm", ref=ChallengeMenu().ref)


def the_rest_pass(club):
    for gang in club.game.gangs.values():
        if "IssueChallenge" in club.asked(gang):
            club.answer(gang, "No challenge for now", ref="IssueChallenge")


def accept(club, gang, scenario=THE_TRAP):
    club.script("dominion_scenarios", *scenario)
    club.answer(gang, "Accept", ref="AnswerChallenge")
    return club.game.battles[club.game.battles_made]


def decline(club, gang):
    return club.answer(gang, "Decline", "Confirm: decline", ref="AnswerChallenge")


def at_the_table(club=None, stake="Tunnels", scenario=THE_TRAP):
    """Gang a has challenged gang b, and the battle is ready to report."""
    club = club or in_cycle()
    challenge(club, club.a, "Blades", stake)
    the_rest_pass(club)
    accept(club, club.b, scenario)
    return club


def finish(club, *gangs):
    """Take the defaults of these gangs' post-battle sequences."""
    lanes = [f"gang {gang.id}" for gang in gangs or club.game.gangs.values()]
    while waiting := [each for each in holding_decisions(club.scene()) if each.lane in lanes]:
        club.do(lambda turn: take_default(turn, waiting[0]))


def end_cycle(club):
    finish(club)
    club.answer(ARBITRATOR, "End the cycle", ref=ruling(club))


def ruling(club):
    return next(each.id for each in club.game.flow.decisions.values() if each.pending.kind == CallTime.__name__)


def holder(club, name):
    return club.game.gangs.get(club.territory(name).holder)
