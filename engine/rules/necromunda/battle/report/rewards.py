"""The rewards that a scenario pays for its result."""

from engine.model.battle import Rewards
from engine.model.questions import Option, Question, Tone
from engine.model.story import Line
from engine.rules.necromunda.battle.details.common import ScenarioRewards, in_words
from engine.rules.necromunda.battle.report.draft import ReportDraft
from engine.rules.necromunda.battle.sides import gang_sides, scenario_of


def _due(draft: ReportDraft) -> list[ScenarioRewards]:
    """Each side's, unless the scenario pays nobody."""
    sides = [ScenarioRewards(draft.turn, draft.battle, *each) for each in gang_sides(draft.turn, draft.battle)]
    return sides if any(each.suggested() != Rewards() for each in sides) else []


def suggestions(draft: ReportDraft) -> list[Line]:
    return [
        Line(in_words(each.report.rewards or each.suggested()), lead=f"For {each.gang.name}:") for each in _due(draft)
    ]


def accept_rewards(draft: ReportDraft) -> None:
    draft.battle.rewards_asked = True
    for each in _due(draft):
        each.report.rewards = each.report.rewards or each.suggested()


def rewards_question(draft: ReportDraft) -> Question | None:
    """For a report that has no second form to accept them on."""
    if draft.battle.rewards_asked or all(each.answered for each in _due(draft)):
        return None
    return Question(
        f"Rewards for {draft.battle.scenario}",
        [*suggestions(draft), scenario_of(draft.turn, draft.battle).also, "You can change them before sending."],
        [Option("suggested", "Use these", draft.act(accept_rewards, draft), tone=Tone.MAIN)],
    )
