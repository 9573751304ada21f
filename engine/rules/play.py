"""The one way in: a command, the time and the dice go in; changed state and an outcome come out."""

from engine.model.campaign import Actor, Campaign
from engine.model.dice import Dice, KeyedDice
from engine.model.game import Phase
from engine.model.refusal import Refusal
from engine.model.story import Outcome
from engine.rules.lanes import run_lanes, running
from engine.rules.pace.obeying import obey_standing_orders
from engine.rules.pace.schedule import reschedule
from engine.rules.steps import Command
from engine.rules.turn import Turn


def play(campaign: Campaign, actor: Actor, command: Command, now: int, dice: Dice | None = None) -> Outcome:
    """Change the campaign in place. If this raises, the caller must restore the campaign from what it stored."""
    turn = Turn(campaign, actor, now, dice or KeyedDice(campaign.dice_key))
    turn.require(command.access)
    if not command.after_the_end:
        refuse_if_ended(turn)
    with running(turn, ""):
        command.run(turn)
    run_lanes(turn)
    if not campaign.one_off:
        obey_standing_orders(turn)
        reschedule(turn)
    turn.game.pack()
    return turn.outcome


def refuse_if_ended(turn: Turn) -> None:
    if turn.game.phase is Phase.ENDED:
        raise Refusal("This campaign has ended.")
