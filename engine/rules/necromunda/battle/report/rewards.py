"""The report's question about what the scenario pays."""

from engine.model.battle import Rewards
from engine.model.questions import Field, Form, Option, Question, Tone
from engine.model.story import Line, Lines
from engine.rules.necromunda.battle.details.common import ScenarioRewards, in_words, read_rewards
from engine.rules.necromunda.battle.report.draft import FORM_FIELDS, ReportDraft, batches, form_option
from engine.rules.necromunda.battle.sides import gang_sides, scenario_of


def rewards_question(draft: ReportDraft) -> Question | None:
    turn, battle = draft.turn, draft.battle
    if battle.rewards_asked:
        return None
    sides = [ScenarioRewards(turn, battle, side, gang) for side, gang in gang_sides(turn, battle)]
    suggests, scenario = any(each.suggested() != Rewards() for each in sides), scenario_of(turn, battle)
    if not (sides and (suggests or scenario.also)):
        return None

    def accept() -> None:
        battle.rewards_asked = True
        for each in sides if suggests else []:
            each.report.rewards = each.suggested()

    lines: Lines = [Line(in_words(each.suggested()), lead=f"{each.gang.name}:") for each in sides if suggests]
    forms = [(_form(draft, batch, sides), batch[0].gang.name) for batch in batches(sides, FORM_FIELDS // 2)]
    use = Option("suggested", "Use these" if suggests else "Leave them for now", draft.act(accept), tone=Tone.MAIN)
    enter = form_option("own", "Enter them ourselves", forms)
    if suggests and scenario.also and not scenario.also_is_advice:  # the quick way would leave a gang short
        use.label, use.tone, enter.label, enter.tone = "There are no extras", Tone.PLAIN, "Add the extras", Tone.MAIN
    return Question(
        f"Rewards for {battle.scenario}",
        [*lines, scenario.also, "You can change either side's before sending."],
        [use, enter],
    )


def _form(draft: ReportDraft, batch: list[ScenarioRewards], sides: list[ScenarioRewards]) -> Form:
    def save(values: list[str]) -> None:
        for each, (credits, reputation) in zip(batch, batches(values, 2), strict=True):
            each.report.rewards = read_rewards(credits, reputation)
        draft.battle.rewards_asked = all(each.answered for each in sides)

    fields = []
    for each in batch:
        shown = each.report.rewards or each.suggested()
        fields.append(Field(f"Credits: {each.gang.name}", "D6x10", shown.credits, required=False))
        fields.append(Field(f"Reputation: {each.gang.name}", "1", shown.reputation, required=False))
    return Form("Rewards, as numbers or dice", fields, draft.act(save))
