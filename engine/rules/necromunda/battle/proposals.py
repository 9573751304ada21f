"""What needs both players' consent: re-rolling the scenario, postponing, or playing ahead of the order."""

from functools import partial

from msgspec.structs import asdict

from engine.model.battle import Battle, Stage
from engine.model.gang import Gang
from engine.model.questions import Act, Default, Option, Question, Tone, confirm
from engine.model.story import Kind
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.running_order import PLAY_NOW, call, can_be_called, cannot_play_now
from engine.rules.necromunda.battle.scenario import roll_scenario
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT, battle_at, opponents
from engine.rules.necromunda.battle.stages import postpone, void


def propose(turn: Turn, battle: Battle, gang: Gang, what: str) -> None:
    proposal = Proposal(battle.id, what, battle.scenario_rolls)
    _ask(turn, battle, gang, proposal, proposal.in_words(battle), partial(proposal.carry_out, turn, battle))


def ask_to_play_now(turn: Turn, battle: Battle, gang: Gang) -> None:
    agree = partial(_play_by_agreement, turn, battle)
    _ask(turn, battle, gang, AgreeToPlayNow(battle.id), f"play {battle.title} now", agree)


def _ask(turn: Turn, battle: Battle, gang: Gang, consent: Decision, to: str, agree: Act) -> None:
    """Proposing what the opponent has just proposed is agreeing to it."""
    turn.topic = Kind.BATTLE
    waiting = turn.open_decisions(type(consent), **asdict(consent))
    if any(decision.pending.gang == gang.id for decision in waiting):
        agree()
        return
    for rival in opponents(turn, battle, gang):
        turn.tell(gang, f"asks {rival.name} to {to}.", lead=gang.name)
        if not waiting:
            turn.open(rival, consent)


def _decline(turn: Turn, battle: Battle, gang: Gang, to: str) -> None:
    turn.topic = Kind.BATTLE
    for rival in opponents(turn, battle, gang):
        turn.tell(rival, f"would rather not {to}.", lead=gang.name)


def _play_by_agreement(turn: Turn, battle: Battle) -> None:
    turn.topic = Kind.BATTLE
    turn.tell(None, "Both players agree to play it now.", lead=f"{battle.title}.")
    turn.close(AgreeToPlayNow, battle=battle.id)
    call(turn, battle)
    turn.show("")


def play_now_options(turn: Turn, battle: Battle, gang: Gang) -> list[Option]:
    if len(battle.gangs) != 2 or not can_be_called(turn, battle):
        return []
    ask = partial(ask_to_play_now, turn, battle, gang)
    return [Option("now", PLAY_NOW, ask, tone=Tone.MAIN, barred=cannot_play_now(turn, battle))]


class AgreeToPlayNow(Decision, frozen=True):
    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = turn.game.battles.get(self.battle)
        if battle is None or gang.id not in battle.gangs or not can_be_called(turn, battle):
            return None
        decline = partial(_decline, turn, battle, gang, f"play {battle.title} now")
        barred = cannot_play_now(turn, battle)
        return Question(
            f"Play {battle.title} now?",
            [barred or "Your opponent proposes it. It goes ahead of your other battles, if you agree."],
            [
                Option("agree", PLAY_NOW, partial(_play_by_agreement, turn, battle), tone=Tone.MAIN, barred=barred),
                Option("no", "Decline", decline),
            ],
            default=Default("The battle keeps its place.", decline),
        )


def call_off_option(turn: Turn, battle: Battle, gang: Gang) -> Option:
    """A pick-up game needs both players, so either can drop it until it has been reported."""

    def call_off() -> None:
        turn.topic = Kind.BATTLE
        turn.tell(gang, f"calls off the pick-up game {battle.title}.", lead=gang.name)
        void(turn, battle)
        turn.show("")

    sure = partial(confirm, "Call off this pick-up game?", ["Nothing from it counts."], call_off)
    return Option("off", "Call it off", more=sure, tone=Tone.DANGER)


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
        decline = partial(_decline, turn, battle, gang, self.in_words(battle))
        return Question(
            f"{battle.title}: {self.in_words(battle)}?",
            ["Your opponent proposes it. It happens only if you agree."],
            [
                Option("agree", "Agree", partial(self.carry_out, turn, battle), tone=Tone.MAIN),
                Option("no", "Decline", decline),
            ],
            default=Default("The proposal is declined.", decline),
        )
