"""Whether someone is reached by DM, or by a mention in the channel."""

from functools import partial

from engine.model.campaign import Campaign
from engine.model.questions import Option, Question
from engine.model.refusal import Refusal
from engine.model.story import Line
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu
from engine.rules.kernel.turn import Turn

_WAYS = {False: "By DM", True: "By a mention in the channel"}


def is_unanswering(campaign: Campaign, owner: int) -> bool:
    """Whether this gang (0: the Arbitrators) let a reminder or a nudge go by, and has had to be sent another."""
    reminders, poke = campaign.pace.nudges.get(owner), campaign.reach.pokes.get(owner)
    if reminders is None:
        return False
    return reminders.sent + (poke.count if poke and poke.wait == reminders.wait else 0) > 1


def require_member(scene: Scene) -> None:
    if not (scene.is_arbitrator or scene.campaign.gang_of(scene.actor.user)):
        raise Refusal("Only this campaign's players and Arbitrators can do that. Join with /gang found.")


class WayToReach(Menu, frozen=True):
    """It is the person's own choice, even while they act for another's gang."""

    access = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        require_member(turn)
        reach, user = turn.campaign.reach, turn.actor.user

        def choose(mention: bool) -> None:
            reach.by_mention = [each for each in reach.by_mention if each != user] + ([user] if mention else [])
            turn.show(self.ref)

        return Question(
            "How should I reach you?",
            [
                "A mention says only that it is your move, and its button opens the move privately.",
                "If a DM and a reminder both go unanswered, I mention you as well.",
                Line(_WAYS[user in reach.by_mention], lead="Now:"),
            ],
            [Option("mention" if way else "dm", label, partial(choose, way)) for way, label in _WAYS.items()],
        )


def way_option(turn: Turn) -> Option:
    return Option("reach", "DMs or mentions", more=partial(WayToReach().ask, turn))
