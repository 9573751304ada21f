"""Post-battle actions: each fit Leader and Champion has one. A campaign that counts them sets `visit.actions`."""

from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang


def able_to_act(gang: Gang) -> list[Fighter]:
    return [each for each in gang.fit_fighters if each.rank in (Rank.LEADER, Rank.CHAMPION) and not each.convalescing]


def recount_actions(was: Gang, gang: Gang) -> None:
    """For a gang in the middle of its actions, when a correction has changed who is able to act."""
    visit = gang.visit
    if visit.actions is not None:
        left = visit.actions - visit.actions_overspent + len(able_to_act(gang)) - len(able_to_act(was))
        visit.actions, visit.actions_overspent = max(0, left), max(0, -left)


def lacks_an_action(gang: Gang) -> str:
    none_left = gang.visit.actions == 0
    return "That takes the post-battle action of a fit Leader or Champion, and you have none left." if none_left else ""


def use_an_action(gang: Gang) -> None:
    if gang.visit.actions:
        gang.visit.actions -= 1
