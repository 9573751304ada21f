"""The one way in: a command, the time and the dice go in; changed state and an outcome come out."""

from functools import cache

from engine.model.campaign import Actor, Campaign
from engine.model.dice import Dice, KeyedDice
from engine.model.game import Phase
from engine.model.refusal import Refusal
from engine.model.story import Outcome
from engine.rules.kernel.lanes import run_lanes, running
from engine.rules.kernel.ruleset import require_own
from engine.rules.kernel.steps import Command, Upkeep, rules_by_name
from engine.rules.kernel.turn import Turn


def play(campaign: Campaign, actor: Actor, command: Command, now: int, dice: Dice | None = None) -> Outcome:
    """Change the campaign in place. If this raises, the caller must restore the campaign from what it stored."""
    turn = Turn(campaign, actor, now, dice or KeyedDice(campaign.dice_key))
    require_own(turn.game, type(command))
    turn.require(command.access)
    if not command.after_the_end:
        refuse_if_ended(turn)
    with running(turn, ""):
        command.run(turn)
    run_lanes(turn)
    for upkeep in _upkeep():
        upkeep.run(turn)
    return turn.outcome


def refuse_if_ended(turn: Turn) -> None:
    if turn.game.phase is Phase.ENDED:
        raise Refusal("This campaign has ended.")


@cache
def _upkeep() -> list[Upkeep]:
    return [kind() for kind in rules_by_name().values() if issubclass(kind, Upkeep) and kind is not Upkeep]
