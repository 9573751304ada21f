"""The report's questions about what a gang might leave out: illegal gear, psykers, hivers, a Horror and the like."""

from engine.model.battle import Side
from engine.model.bends import Bend
from engine.model.item_lists import count_and_name, entries_in
from engine.model.limits import MAX_DICE, MAX_NOTE, read_number
from engine.model.questions import Field, Form, Option, PickOne, Question, Tone
from engine.rules.necromunda.battle.details.common import FieldedPsyker, KilledHivers, PeopleLost, Vanished
from engine.rules.necromunda.battle.details.shapes import Detail, YesOrNo
from engine.rules.necromunda.battle.details.supplements import KilledHorror, WoundedHorror
from engine.rules.necromunda.battle.report.draft import ReportDraft, batches, form_option
from engine.rules.necromunda.battle.sides import event_bend, gang_sides, scenario_of
from engine.rules.necromunda.battle.supplements.horror_card import has_been_placed, known_horror
from engine.rules.necromunda.gangs.wares import ware_named


def illegal_gear_question(draft: ReportDraft) -> Question:
    sides = list(gang_sides(draft.turn, draft.battle))
    seized = bool(event_bend(draft.turn, draft.battle, Bend.CONFISCATION))

    def none() -> None:
        for side, _ in sides:
            side.report.illegal_gear, side.report.illegal_items = 0, []

    def save(batch: list[Side], values: list[str]) -> None:
        for side, _ in sides:
            side.report.illegal_gear = side.report.illegal_gear or 0
        for side, value in zip(batch, values, strict=True):
            entries = entries_in(value)
            items = [
                (1, entry) if ware_named(draft.turn, entry) else count_and_name(entry) for entry in entries if seized
            ]
            count = str(sum(count for count, _ in items)) if seized or not entries else value
            side.report.illegal_gear = read_number(count, f"{side.name}'s illegal items", most=MAX_DICE)
            side.report.illegal_items = [name for count, name in items for _ in range(count)]

    def asked(side: Side) -> Field:
        if seized:
            return Field(side.name, "Warp Rounds", ", ".join(side.report.illegal_items), False, MAX_NOTE)
        return Field(side.name, "1", str(side.report.illegal_gear or 0), required=False)

    title = "Illegal items used, by name" if seized else "Number of illegal items used"
    forms = [
        (Form(title, [asked(side) for side in batch], draft.act(save, batch)), batch[0].name)
        for batch in batches([side for side, _ in sides])
    ]
    return Question(
        "Was any illegal gear used?",
        ["Each Illegal item that was used, not just carried, is D3 Heat.", "It is also confiscated." if seized else ""],
        [Option("clean", "None", draft.act(none), tone=Tone.MAIN), form_option("some", "Yes, some", forms)],
    )


def _at_issue(draft: ReportDraft) -> list[Detail]:
    turn, battle = draft.turn, draft.battle
    kinds: list[type[Detail]] = [FieldedPsyker, Vanished, PeopleLost]
    if battle.hivers_about or scenario_of(turn, battle).has_hivers:
        kinds.append(KilledHivers)
    if known_horror(battle) and not has_been_placed(battle):  # or else the tracker has followed it
        kinds += [WoundedHorror, KilledHorror]
    details = (kind(turn, battle, side, gang) for kind in kinds for side, gang in gang_sides(turn, battle))
    return [detail for detail in details if detail.applies()]


def incidents_question(draft: ReportDraft) -> Question | None:
    """Ask about the incidents possible in this battle, which are easy to forget. A "no" goes in the report too, for the
    opponent to confirm.
    """
    at_issue = [] if draft.battle.over else _at_issue(draft)
    if not (unanswered := [detail for detail in at_issue if not detail.answered]):
        return None

    def none() -> None:
        for detail in unanswered:
            setattr(detail.report, detail.field, False if isinstance(detail, YesOrNo) else [])

    choices = [
        draft.option_for(detail, f"{detail.field}{detail.gang.id}", f"{detail.gang.name}: {detail.label}")
        for detail in at_issue
    ]
    return Question(
        "Did any of these happen?",
        list(dict.fromkeys(detail.label for detail in at_issue)),
        [
            Option(
                "quiet", "None" if len(unanswered) == len(at_issue) else "Nothing else", draft.act(none), tone=Tone.MAIN
            )
        ],
        PickOne("incident", choices),
    )
