"""The report's questions about who was hurt."""

from functools import partial

from engine.model.battle import Casualty, Side
from engine.model.catalogues import Skills
from engine.model.dice import outcomes
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.limits import read_number
from engine.model.questions import Field, Form, Option, PickSome, Question, Select, picks
from engine.model.refusal import Refusal
from engine.rules.necromunda.battle.report.draft import Part, ReportDraft, batches, form_option
from engine.rules.necromunda.battle.sides import captives_in, could_fight, gang_sides
from engine.rules.necromunda.battle.supplements.carrying import fallen_so_far
from engine.rules.necromunda.gangs.abilities import has_ability
from engine.rules.necromunda.gangs.fighters import fighter_option
from engine.rules.necromunda.tables.injury_reroll import INJURIES


def could_fall(draft: ReportDraft, side: Side, gang: Gang) -> list[Fighter]:
    """The fighters who could have gone Out of Action. In a rescue, that includes the captives."""
    fit = could_fight(draft.battle, side, gang)
    captives = captives_in(draft.turn, draft.battle) if side is draft.battle.sides[0] else []
    return [*fit, *(captive for captive in captives if captive not in fit)]


def _casualties(draft: ReportDraft, side: Side, gang: Gang) -> PickSome:
    report, prefix = side.report, f"g{gang.id}f"  # so that one side's answer, sent twice, is not the other's
    tracked = fallen_so_far(draft.battle, gang) if report.casualties is None else []
    known = {casualty.fighter: casualty for casualty in report.casualties or map(Casualty, tracked)}

    def save(keys: list[str]) -> None:
        fallen = [int(key.removeprefix(prefix)) for key in keys]
        if not (draft.battle.over or known.keys() >= set(fallen)):
            draft.battle.rewards_asked = False  # so that the report asks who took the new ones down
        report.casualties = [known.get(fighter) or Casualty(fighter) for fighter in fallen]
        for others in (report.seriously_injured, report.vanished):
            if others:
                others[:] = [fighter for fighter in others if fighter not in fallen]

    choices = [fighter_option(fighter) for fighter in could_fall(draft, side, gang)]
    for choice in choices:
        choice.key = prefix + choice.key
    picked = [choice.key for choice in choices if int(choice.key.removeprefix(prefix)) in known]
    return PickSome("fighter", choices, save, picked=picked)


def casualties_part(draft: ReportDraft, side: Side, gang: Gang) -> Part:
    fallen = _casualties(draft, side, gang)
    asked = Select(f"{gang.name}: Out of Action", fallen.choices, fallen.picked, hint="Leave it empty if nobody was.")
    return Part(asked, lambda value: fallen.do(picks(value)))


def casualties_question(draft: ReportDraft, side: Side, gang: Gang) -> Question:
    fallen = _casualties(draft, side, gang)
    fallen.do = draft.act(fallen.do)
    return Question(
        f"{gang.name}: who went Out of Action?", [], [Option("none", "None", partial(fallen.do, []))], fallen
    )


def injury_dice_options(draft: ReportDraft) -> list[Option]:
    die = draft.turn.tables[INJURIES].die
    fallen = [
        (gang.fighters[casualty.fighter], casualty)
        for side, gang in gang_sides(draft.turn, draft.battle)
        for casualty in side.report.casualties or []
        if casualty.fighter in gang.fighters
    ]

    def save(batch: list[tuple[Fighter, Casualty]], values: list[str]) -> None:
        for (fighter, casualty), value in zip(batch, values, strict=True):
            name = fighter.name
            casualty.d66 = read_number(value, f"{name}'s {die}") if value else 0
            if value and casualty.d66 not in outcomes(die):
                raise Refusal(f"{value} cannot be rolled on {die}. Check {name}'s roll.")

    def box(fighter: Fighter, casualty: Casualty) -> Field:
        hint = f"Type the {die} that you rolled, or leave it empty for me to roll."
        for name in draft.turn.tables.of(Skills).ignored_injury_roll:
            if has_ability(fighter, name):
                hint = f"Type your first {die} only, or leave it empty. I roll the second, for {name}."
        return Field(fighter.name, "23", str(casualty.d66 or ""), required=False, hint=hint)

    forms = []
    for batch in batches(fallen):
        fields = [box(*each) for each in batch]
        forms.append((Form("Injury dice", fields, draft.act(save, batch)), batch[0][0].name))
    return [form_option("dice", "Type injury dice", forms)] if forms else []
