"""The report's questions about illegal gear."""

from functools import partial

from engine.model.battle import Side
from engine.model.bends import Bend
from engine.model.item_lists import count_and_name, entries_in
from engine.model.limits import MAX_DICE, MAX_NOTE, read_number
from engine.model.questions import Field, Option, Question, Tone
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.necromunda.battle.report.draft import Part, ReportDraft, Tick, batches, form_option
from engine.rules.necromunda.battle.sides import event_bend, gang_sides
from engine.rules.necromunda.gangs.wares import ware_named

_FIELD = "illegal_gear"


def _sides(draft: ReportDraft) -> list[Side]:
    """Those who answer for illegal gear. There is no law in the Underhells."""
    asked = ruleset_of(draft.turn.game).illegal_gear and not draft.battle.underhells
    return [side for side, _ in gang_sides(draft.turn, draft.battle)] if asked else []


def _none_used(side: Side) -> None:
    side.report.illegal_gear, side.report.illegal_items = 0, []


def _part(draft: ReportDraft, side: Side) -> Part:
    report, seized = side.report, event_bend(draft.turn, draft.battle, Bend.CONFISCATION)

    def save(value: str) -> None:
        entries = entries_in(value)
        items = [(1, entry) if ware_named(draft.turn, entry) else count_and_name(entry) for entry in entries if seized]
        count = str(sum(count for count, _ in items)) if seized or not entries else value
        report.illegal_gear = read_number(count, f"{side.name}'s illegal items", most=MAX_DICE)
        report.illegal_items = [name for count, name in items for _ in range(count)]
        report.ticked = [field for field in report.ticked if field != _FIELD]

    label = f"{side.name}: illegal items used"
    if seized:
        hint = "Type their names, with commas between. They are confiscated."
        return Part(Field(label, "Warp Rounds", ", ".join(report.illegal_items), False, MAX_NOTE, hint), save)
    used = str(report.illegal_gear or int(_FIELD in report.ticked))
    hint = f"Type how many. {ruleset_of(draft.turn.game).illegal_gear}"
    return Part(Field(label, "1", used, required=False, hint=hint), save)


def illegal_gear_ticks(draft: ReportDraft, side: Side) -> list[Tick]:
    if not any(side is each for each in _sides(draft)):
        return []
    label, used = "Used illegal gear", side.report.illegal_gear
    return [Tick.to_follow_up(side, _FIELD, label, used, partial(_none_used, side))]


def illegal_gear_parts(draft: ReportDraft) -> list[Part]:
    """For the sides that are ticked as having used some."""
    return [_part(draft, side) for side in _sides(draft) if _FIELD in side.report.ticked]


def illegal_gear_options(draft: ReportDraft) -> list[Option]:
    return [Option("illegal", "Change illegal gear", more=partial(_question, draft))] if _sides(draft) else []


def _question(draft: ReportDraft) -> Question:
    sides = _sides(draft)

    def none() -> None:
        for side in sides:
            _none_used(side)

    forms = [
        (draft.form("Illegal items used", [_part(draft, s) for s in each]), each[0].name) for each in batches(sides)
    ]
    return Question(
        "Was any illegal gear used?",
        ["Count each Illegal item that was used, not just carried."],
        [Option("clean", "None", draft.act(none), tone=Tone.MAIN), form_option("some", "Yes, some", forms)],
    )
