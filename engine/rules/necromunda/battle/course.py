"""The course of a battle. Rules and overrides only set its stage; `Conduct` asks whoever that stage needs."""

from engine.model.battle import Battle, Stage
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Step
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.fight import Fight
from engine.rules.necromunda.battle.preparation import prepare
from engine.rules.necromunda.battle.report.agreement import ConfirmReport
from engine.rules.necromunda.battle.report.amendments import invite_details
from engine.rules.necromunda.battle.rulings import RuleOnDispute
from engine.rules.necromunda.battle.scenario import determine_scenario
from engine.rules.necromunda.battle.settlement.settling import queue_settlement
from engine.rules.necromunda.battle.sides import battle_at, gang_sides, lane_of, nobody_to_rescue
from engine.rules.necromunda.battle.stages import UNDER_WAY, call_off_rescue, move_to
from engine.rules.necromunda.battle.supplements.gate_aftermath import AfterTheGate


def begin_battle(turn: Turn, battle: Battle) -> None:
    """Open a battle in its own lane, which lasts until the battle is settled, void or postponed."""
    if not battle.scenario and lane_of(battle) not in turn.game.flow.lanes:
        determine_scenario(turn, battle)
    with turn.in_lane(lane_of(battle)) as lane:
        lane.detached = not battle.holds_the_cycle
        turn.then(OpenBattle(battle.id), Conduct(battle.id))


class OpenBattle(Step, frozen=True):
    battle: int

    def run(self, turn: Turn) -> None:
        if battle := battle_at(turn, self.battle, Stage.QUEUED):
            battle.cycle = turn.game.cycle
            if not battle.played:
                battle.event = turn.game.event
                prepare(turn, battle)
            move_to(turn, battle, Stage.OPEN)


class Conduct(Step, frozen=True):
    battle: int

    def ready(self, turn: Turn) -> bool:
        """With no gang to ask, an open battle simply waits."""
        battle = battle_at(turn, self.battle, Stage.OPEN)
        return battle is None or any(gang_sides(turn, battle))

    def run(self, turn: Turn) -> None:
        if not (battle := battle_at(turn, self.battle, *UNDER_WAY, Stage.SETTLING)):
            return
        if nobody_to_rescue(turn, battle):
            call_off_rescue(turn, battle)
            return
        gangs = [gang for _, gang in gang_sides(turn, battle)]
        if battle.stage is Stage.REPORTED and not any(gang.id in battle.unconfirmed for gang in gangs):
            battle.stage = Stage.SETTLING
        if battle.stage is Stage.SETTLING:
            queue_settlement(turn, battle)
            turn.then(InviteDetails(battle.id), CatchUpWrapUp(battle.id))
            if battle.gateway:
                turn.then(AfterTheGate(battle.id))
            return
        if battle.stage is Stage.DISPUTED:
            turn.open(None, RuleOnDispute(battle.id), lane=turn.lane_name)
        for gang in gangs:
            if battle.stage is Stage.OPEN:
                turn.open(gang, Fight(battle.id), lane=turn.lane_name)
            elif battle.stage is Stage.REPORTED and gang.id in battle.unconfirmed:
                turn.open(gang, ConfirmReport(battle.id), lane=turn.lane_name)
        turn.then(self)


class InviteDetails(Step, frozen=True):
    battle: int

    def run(self, turn: Turn) -> None:
        if battle := battle_at(turn, self.battle, Stage.FINISHED):
            for _, gang in gang_sides(turn, battle):
                invite_details(turn, battle, gang)


class CatchUpWrapUp(Step, frozen=True):
    """What the campaign has follow a battle, for each of its gangs."""

    battle: int

    def run(self, turn: Turn) -> None:
        if battle := battle_at(turn, self.battle, Stage.FINISHED):
            for _, gang in gang_sides(turn, battle):
                ruleset_of(turn.game).after_battle(turn, battle, gang)
