"""What needs both players' consent: re-rolling the scenario, or postponing."""

from functools import partial

from engine.model.battle import Battle, Stage
from engine.model.gang import Gang
from engine.model.questions import Default, Option, Question, Tone
from engine.model.story import Kind
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.scenario import roll_scenario
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT, battle_at, opponents
from engine.rules.necromunda.battle.stages import postpone


def propose(turn: Turn, battle: Battle, gang: Gang, what: str) -> None:
    """Proposing what the opponent has just proposed is agreeing to it."""
    turn.topic = Kind.BATTLE
    proposal = Proposal(battle.id, what, battle.scenario_rolls)
    waiting = turn.open_decisions(Proposal, battle=battle.id, what=what, rolls=battle.scenario_rolls)
    if any(decision.pending.gang == gang.id for decision in waiting):
        proposal.carry_out(turn, battle)
        return
    for rival in opponents(turn, battle, gang):
        turn.tell(gang, f"asks {rival.name} to {proposal.in_words(battle)}.", lead=gang.name)
        if not waiting:
            turn.open(rival, proposal)


class Proposal(Decision, frozen=True):
    battle: int
    what: str
    rolls: int  # a proposal lapses when the scenario is rolled again

    def in_words(self, battle: Battle) -> str:
        return "postpone the battle" if self.what == "postpone" else f"re-roll {battle.scenario}"

    def carry_out(self, turn: Turn, battle: Battle) -> None:
        turn.close(Proposal, battle=battle.id)
        if self.what == "postpone":
            postpone(turn, battle)
        else:
            roll_scenario(turn, battle, battle.scenario_table, "Re-rolled by agreement.")

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, *BEFORE_THE_REPORT)
        if battle is None or battle.scenario_rolls != self.rolls or gang.id not in battle.gangs:
            return None
        if (battle.stage is Stage.POSTPONED) if self.what == "postpone" else not battle.scenario_table:
            return None

        def decline() -> None:
            turn.topic = Kind.BATTLE
            for rival in opponents(turn, battle, gang):
                turn.tell(rival, f"would rather not {self.in_words(battle)}.", lead=gang.name)

        return Question(
            f"{battle.title}: {self.in_words(battle)}?",
            ["Your opponent proposes it. It happens only if you agree."],
            [
                Option("agree", "Agree", partial(self.carry_out, turn, battle), tone=Tone.MAIN),
                Option("no", "Decline", decline),
            ],
            default=Default("The proposal is declined.", decline),
        )
