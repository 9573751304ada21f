"""The rewards that a scenario pays for its result."""

from engine.model.questions import Option, Question, Tone
from engine.model.story import Line
from engine.rules.necromunda.battle.details.common import accept_rewards, in_words, rewards_due
from engine.rules.necromunda.battle.report.draft import ReportDraft
from engine.rules.necromunda.battle.sides import forget_rewards, scenario_of


def reset_rewards(draft: ReportDraft) -> None:
    """For a new result. A correction that returns to a result that was once settled returns to its rewards too."""
    battle = draft.battle
    forget_rewards(battle)
    if correction := draft.turn.game.corrections.get(battle.id):
        settled = correction.original
        told = {each.result: each.reports for each in settled.superseded}
        told[settled.result] = [side.report for side in settled.sides]
        for side, report in zip(battle.sides, told.get(battle.result, []), strict=False):
            side.report.rewards = report.rewards


def suggestions(draft: ReportDraft) -> list[Line]:
    due = rewards_due(draft.turn, draft.battle)
    return [Line(in_words(each.report.rewards or each.suggested()), lead=f"For {each.gang.name}:") for each in due]


def use_suggestions(draft: ReportDraft) -> None:
    draft.battle.rewards_asked = True
    accept_rewards(draft.turn, draft.battle)


def rewards_question(draft: ReportDraft) -> Question | None:
    """For a report that has no second form to accept them on."""
    if draft.battle.rewards_asked or all(each.answered for each in rewards_due(draft.turn, draft.battle)):
        return None
    return Question(
        f"Rewards for {draft.battle.scenario}",
        [*suggestions(draft), scenario_of(draft.turn, draft.battle).also, "You can change them before sending."],
        [Option("suggested", "Use these", draft.act(use_suggestions, draft), tone=Tone.MAIN)],
    )
