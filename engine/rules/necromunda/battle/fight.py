"""A player's prompt for a battle that has yet to be reported."""

from functools import partial

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.pace import Stretch
from engine.model.questions import MOST_BUTTONS, Option, Question, Tone, overflow_of
from engine.model.story import Kind
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import battle_card, battle_in_short
from engine.rules.necromunda.battle.hangers_on import hanger_on_options
from engine.rules.necromunda.battle.mustering import crew_options
from engine.rules.necromunda.battle.preparation import preparation_options, secret_briefing
from engine.rules.necromunda.battle.proposals import call_off_option, play_now_options, propose
from engine.rules.necromunda.battle.report.summary import REPORT, Report
from engine.rules.necromunda.battle.scenario import scenario_options
from engine.rules.necromunda.battle.sides import battle_at, nobody_to_rescue, note_as_played, opponents
from engine.rules.necromunda.battle.stages import move_to, postponement
from engine.rules.necromunda.battle.tabletop.horrors.adding import horror_option
from engine.rules.necromunda.battle.tabletop.tracker import tracker_question

OPEN_THE_TRACKER = "track"  # the key of that option
BRIEFING = "briefing"


def before_the_report(turn: Turn, battle: Battle, gang: Gang) -> Question:
    """All that a player can do about a battle that has yet to be reported."""
    side = battle.side_of(gang.id)
    briefing = partial(Question, "The briefing", card=partial(battle_card, turn, battle))
    options = []
    if battle.stage is Stage.OPEN:
        report = Report(turn, battle, partial(_send_report, turn, battle, gang))
        options.append(Option(REPORT, "Report result", more=report.next_question, tone=Tone.MAIN))
        options += crew_options(turn, battle, gang)
        options.append(Option(OPEN_THE_TRACKER, "Round tracker", more=partial(tracker_question, turn, battle)))
        options.append(Option(BRIEFING, "Briefing", more=briefing))
        options += preparation_options(turn, battle, side, gang)
        options += hanger_on_options(turn, battle, side, gang)
    options += play_now_options(turn, battle, gang)
    options += [*scenario_options(turn, battle, side, gang), *horror_option(turn, battle)]
    if battle.kind is BattleKind.PICK_UP and not battle.played:
        options.append(call_off_option(turn, battle, gang))
    elif len(battle.gangs) == 2:
        if battle.scenario_table:
            options.append(Option("reroll", "Propose a re-roll", partial(propose, turn, battle, gang, "re-roll")))
        if battle.stage is not Stage.POSTPONED:
            options.append(Option("postpone", "Propose to postpone", partial(propose, turn, battle, gang, "postpone")))
    foes = listed(other.name for other in battle.sides if other is not side)
    return Question(
        f"Your {'' if battle.stage is Stage.OPEN else 'coming '}battle with {foes}",
        [*secret_briefing(turn, battle, gang), _next_thing(battle)],
        options[:MOST_BUTTONS],
        overflow_of(options),
        default=postponement(turn, battle),
        card=partial(battle_in_short if battle.stage is Stage.OPEN else battle_card, turn, battle),
    )


def _next_thing(battle: Battle) -> str:
    if battle.stage is not Stage.OPEN:
        return ""
    if battle.result:
        return "The report is started. Check it, then send it."
    return "Play it, then report the result."


def _send_report(turn: Turn, battle: Battle, gang: Gang) -> None:
    turn.topic = Kind.BATTLE
    note_as_played(turn, battle)
    battle.reporter, battle.unconfirmed = gang.id, [rival.id for rival in opponents(turn, battle, gang)]
    turn.tell(gang, f"reports the result of {battle.title}.", lead=gang.name, news=False)
    move_to(turn, battle, Stage.REPORTED)
    turn.show("")


class Fight(Decision, frozen=True):
    lasting = True
    battle_stretch = Stretch.BATTLES

    battle: int

    def stands(self, turn: Turn, gang: Gang) -> bool:
        battle = battle_at(turn, self.battle, Stage.OPEN)
        return battle is not None and not nobody_to_rescue(turn, battle)

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        return before_the_report(turn, turn.game.battles[self.battle], gang) if self.stands(turn, gang) else None
