"""A pick-up game: one that two players fought without anybody declaring it. Nothing is at stake."""

from functools import partial

from engine.model.battle import BattleKind, Stage
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.limits import clean_name
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone
from engine.model.refusal import Refusal
from engine.model.scenarios import Scenarios
from engine.model.settings import PickUps
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.steps import Menu, MenuRole, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.course import Conduct
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.scenario import scenario_choices, set_scenario
from engine.rules.necromunda.battle.sides import lane_of, new_battle
from engine.rules.necromunda.battle.stages import move_to

_MOST_UNFINISHED = 3  # that one gang has entered
_TERMS = "Injuries, captures, XP and the scenario's rewards count. Nothing is at stake, and it is not tallied."


class PickUpGame(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        if barred := _cannot_enter(turn, gang):
            raise Refusal(barred)
        rivals = [
            Option(
                str(rival.id),
                rival.name,
                more=partial(_which_scenario, turn, gang, rival),
                barred=_cannot_meet(turn, gang, rival),
            )
            for rival in turn.playing()
            if rival is not gang
        ]
        if not rivals:
            raise Refusal("No other gang is playing this cycle.")
        approval = turn.game.settings.pick_ups is PickUps.APPROVED
        consent = (
            f"Your opponent confirms the report{', once the Arbitrator has allowed the game' if approval else ''}."
        )
        return Question("A pick-up game: against whom?", [_TERMS, consent], entry=PickOne("opponent", rivals))


def pick_up_options(turn: Turn, gang: Gang) -> list[Option]:
    if _cannot_enter(turn, gang) or len(turn.playing()) < 2:
        return []
    return [Option("pickup", "Report a pick-up game", more=partial(PickUpGame().ask, turn))]


def _unfinished(turn: Turn) -> list[list[int]]:
    """The gangs of each pick-up game that is under way or asked for. The one that entered it comes first."""
    asked = (decision.pending.fields for decision in turn.open_decisions(ApprovePickUp))
    begun = [each.gangs for each in turn.game.battles.values() if each.kind is BattleKind.PICK_UP and not each.over]
    return [*begun, *([fields["gang"], fields["rival"]] for fields in asked)]


def _cannot_enter(turn: Turn, gang: Gang) -> str:
    if turn.game.settings.pick_ups is PickUps.NEVER:
        return "Pick-up games do not count in this campaign. An Arbitrator can change that in /campaign settings."
    if turn.game.phase in (Phase.SETUP, Phase.DRAFT) or gang.plays_from > turn.game.cycle:
        return f"{gang.name} can play pick-up games once its first cycle has begun."
    if gang.away_until:
        return f"{gang.name} is away. Come back first, with /gang away."
    if sum(gangs[0] == gang.id for gangs in _unfinished(turn)) >= _MOST_UNFINISHED:
        return f"{gang.name} has {_MOST_UNFINISHED} pick-up games that are not settled. Finish one first."
    return ""


def _cannot_meet(turn: Turn, gang: Gang, rival: Gang) -> str:
    if rival.away_until:
        return f"{rival.name} is away, so could not confirm it."
    if any({gang.id, rival.id} == set(gangs) for gangs in _unfinished(turn)):
        return f"Your last pick-up game with {rival.name} is not settled yet. Finish it first."
    return ""


def _which_scenario(turn: Turn, gang: Gang, rival: Gang) -> Question:
    catalogue = turn.tables.of(Scenarios)

    def enter(scenario: str) -> None:
        turn.topic = Kind.BATTLE
        if turn.game.settings.pick_ups is PickUps.APPROVED:
            turn.tell(gang, f"asks the Arbitrator to allow a pick-up game against {rival.name}.", lead=gang.name)
            turn.open(None, ApprovePickUp(gang.id, rival.id, scenario))
            turn.show("")
            return
        battle = _open(turn, gang, rival, scenario)
        said = Line(
            f"{scenario}. To stop it counting, void it with /arbitrator battle.", lead=f"{gang.name} v {rival.name}:"
        )
        turn.write_to(None, Card(Kind.BATTLE, "A pick-up game", [said], footer=turn.game.name))
        turn.show(MenuRole.BATTLE.ref(battle), REPORT)

    listed = scenario_choices(turn, enter)
    typed = Form(
        "Another scenario",
        [Field("Scenario", "Last Stand")],
        lambda values: enter(catalogue.named(clean_name(values[0], "A scenario's name")).name),
    )
    other = Option("other", "Another scenario", more=partial(Question, typed.label, entry=typed))
    return Question(f"Which scenario did you play against {rival.name}?", [], [other], PickOne("scenario", listed))


def _open(turn: Turn, gang: Gang, rival: Gang, scenario: str) -> int:
    """It has been played already, so nothing is rolled beforehand. The cycle does not wait for it."""
    battle = new_battle(turn, BattleKind.PICK_UP, [gang, rival])
    battle.event = turn.game.event
    set_scenario(turn, battle, scenario, "A pick-up game.")
    move_to(turn, battle, Stage.OPEN)
    with turn.in_lane(lane_of(battle)) as lane:
        lane.detached = True
        turn.then(Conduct(battle.id))
    return battle.id


class ApprovePickUp(Ruling, frozen=True):
    gang: int
    rival: int
    scenario: str

    def ask(self, turn: Turn) -> Question | None:
        gang, rival = turn.game.gangs.get(self.gang), turn.game.gangs.get(self.rival)
        if gang is None or rival is None:
            return None
        title = f"{gang.name} v {rival.name}"

        def allow() -> None:
            with turn.override(f"A pick-up game: {title}", "Allowed. Either player can report it."):
                pass
            _open(turn, gang, rival, self.scenario)

        def refuse() -> None:
            turn.topic = Kind.BATTLE
            line = turn.tell(gang, f"does not allow the pick-up game {title}.", lead=turn.actor.name)
            turn.write_to(gang, Card(Kind.BATTLE, "Pick-up game refused", [line], footer=turn.game.name))

        return Question(
            f"Allow a pick-up game: {title}?",
            [Line(self.scenario, lead="Scenario:"), _TERMS],
            [Option("allow", "Allow it", allow, tone=Tone.MAIN), Option("refuse", "Refuse", refuse)],
            default=Default(f"The pick-up game {title} is not allowed.", refuse),
        )
