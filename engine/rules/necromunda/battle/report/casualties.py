"""The report's questions about who was hurt."""

from functools import partial

from engine.model.battle import Casualty, Side
from engine.model.dice import outcomes
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.limits import read_number
from engine.model.questions import Field, Form, Option, PickOne, PickSome, Question, Tone
from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.details.common import SeriouslyInjured
from engine.rules.necromunda.battle.report.draft import ReportDraft, batches, form_option
from engine.rules.necromunda.battle.sides import captives_in, could_fight, gang_sides
from engine.rules.necromunda.battle.supplements.carrying import fallen_so_far
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.tables.injury_reroll import INJURIES


def could_fall(draft: ReportDraft, side: Side, gang: Gang) -> list[Fighter]:
    """The fighters who could have gone Out of Action. In a rescue, that includes the captives."""
    fit = could_fight(draft.battle, side, gang)
    captives = captives_in(draft.turn, draft.battle) if side is draft.battle.sides[0] else []
    return [*fit, *(captive for captive in captives if captive not in fit)]


def casualties_question(draft: ReportDraft, side: Side, gang: Gang) -> Question:
    report, prefix = side.report, f"g{gang.id}f"  # so that one side's answer, sent twice, is not the other's
    tracked = fallen_so_far(draft.battle, gang) if report.casualties is None else []
    known = {casualty.fighter: casualty for casualty in report.casualties or map(Casualty, tracked)}

    def save(keys: list[str]) -> None:
        fallen = [int(key.removeprefix(prefix)) for key in keys]
        report.casualties = [known.get(fighter) or Casualty(fighter) for fighter in fallen]
        for others in (report.seriously_injured, report.vanished):
            if others:
                others[:] = [fighter for fighter in others if fighter not in fallen]

    choices = [fighter_option(fighter) for fighter in could_fall(draft, side, gang)]
    for choice in choices:
        choice.key = prefix + choice.key
    return Question(
        f"{gang.name}: who went Out of Action?",
        [
            "I roll their injuries once the report is agreed, unless you type in your own dice.",
            "Anyone who only ended Seriously Injured goes in on the last step.",
        ],
        [Option(f"{prefix}none", "None", draft.act(save, []), tone=Tone.PLAIN if tracked else Tone.MAIN)],
        PickSome("fighter", choices, draft.act(save), picked=[f"{prefix}{fighter}" for fighter in known]),
    )


def seriously_injured_options(draft: ReportDraft) -> list[Option]:
    sides = (SeriouslyInjured(draft.turn, draft.battle, *each) for each in gang_sides(draft.turn, draft.battle))
    choices = [draft.option_for(each, str(each.gang.id), each.gang.name) for each in sides if each.applies()]
    whose = partial(Question, "Whose fighters ended Seriously Injured?", entry=PickOne("gang", choices))
    return [Option("serious", "Seriously Injured", more=whose)] if choices else []


def injury_dice_options(draft: ReportDraft) -> list[Option]:
    die = draft.turn.tables[INJURIES].die
    fallen = [
        (gang.fighters[casualty.fighter].name, casualty)
        for side, gang in gang_sides(draft.turn, draft.battle)
        for casualty in side.report.casualties or []
        if casualty.fighter in gang.fighters
    ]

    def save(batch: list[tuple[str, Casualty]], values: list[str]) -> None:
        for (name, casualty), value in zip(batch, values, strict=True):
            casualty.d66 = read_number(value, f"{name}'s {die}") if value else 0
            if value and casualty.d66 not in outcomes(die):
                raise Refusal(f"{value} cannot be rolled on {die}. Check {name}'s roll.")

    forms = []
    for batch in batches(fallen):
        fields = [Field(name, "23", str(casualty.d66 or ""), required=False) for name, casualty in batch]
        forms.append((Form(f"{die} each, or blank for me to roll", fields, draft.act(save, batch)), batch[0][0]))
    return [form_option("dice", "Type injury dice", forms)] if forms else []
