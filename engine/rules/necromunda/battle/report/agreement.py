"""Confirming, changing or disputing a report that has been sent."""

from functools import partial

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE, clean_note
from engine.model.pace import Stretch
from engine.model.questions import Act, Default, Field, Form, Option, Question, Tone
from engine.model.story import Kind
from engine.rules.kernel.steps import Decision, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import battle_card, report_card
from engine.rules.necromunda.battle.details.common import Mvp, mvps_to_name
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.report.summary import fingerprint
from engine.rules.necromunda.battle.sides import battle_at
from engine.rules.necromunda.battle.stages import move_to


def _naming_the_mvp(mvp: Mvp, agree: Act) -> Question:
    def name(values: list[str]) -> None:
        mvp.give(values[0])
        agree()

    return Question(f"Confirm {mvp.battle.title}", entry=Form("Name their MVP", [mvp.select()], name))


def confirmation(turn: Turn, battle: Battle, gang: Gang) -> Question:
    """What a player can do about a report that has been sent."""

    def agree() -> None:
        battle.unconfirmed.remove(gang.id)
        turn.show("")

    def reopen() -> None:
        turn.topic = Kind.BATTLE
        turn.tell(gang, f"reopens the report of {battle.title}.", lead=gang.name)
        move_to(turn, battle, Stage.OPEN)
        turn.show(MenuRole.BATTLE.ref(battle.id), REPORT)

    def dispute(values: list[str]) -> None:
        turn.topic = Kind.BATTLE
        battle.dispute = clean_note(values[0])
        turn.tell(gang, f"disputes the report of {battle.title}. {battle.dispute}".strip(), lead=gang.name)
        move_to(turn, battle, Stage.DISPUTED)

    change = Option("change", "Change it", reopen)
    if battle.stage is Stage.DISPUTED or gang.id not in battle.unconfirmed:
        card = partial(battle_card, turn, battle)
        return Question("The report is in", ["If you two agree on a change, make it here."], [change], card=card)
    objection = Form(
        "Dispute the report", [Field("What is wrong?", "We drew.", required=False, longest=MAX_NOTE)], dispute
    )
    default = Default(f"The report of {battle.title} is accepted, and any injuries are rolled.", agree)
    if battle.kind is BattleKind.PICK_UP:  # anyone can enter one, so silence is no proof that it was played
        default = Default(f"The report of {battle.title} goes to the Arbitrator.", partial(dispute, ["No answer."]))
    confirm = [Option(f"ok{fingerprint(battle)}", "Confirm result", agree, tone=Tone.MAIN)]
    if len(mvps := [*mvps_to_name(turn, battle, gang)]) == 1:
        naming = partial(_naming_the_mvp, mvps[0], agree)
        confirm[0].tone = Tone.PLAIN
        confirm.insert(0, Option(f"m{fingerprint(battle)}", "Name their MVP and confirm", more=naming, tone=Tone.MAIN))
    return Question(
        "Is this report right?",
        ["A dispute goes to the Arbitrator."],
        [
            *confirm,
            change,
            Option(
                "dispute",
                "Dispute",
                more=lambda: Question(f"Dispute {battle.title}", entry=objection),
                tone=Tone.DANGER,
            ),
        ],
        default=default,
        card=partial(report_card, turn, battle),
    )


class ConfirmReport(Decision, frozen=True):
    battle_stretch = Stretch.REPORTS

    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, Stage.REPORTED)
        return confirmation(turn, battle, gang) if battle and gang.id in battle.unconfirmed else None
