"""The report's second form: who took down whom, the MVP, and what the scenario pays for."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from engine.model.names import counted
from engine.model.questions import FORM_PARTS, Option, PickOne, Question, Select
from engine.model.story import Lines
from engine.rules.necromunda.battle.details.common import details_of, mvps_to_name, typed_in_already
from engine.rules.necromunda.battle.details.deeds import Deeds
from engine.rules.necromunda.battle.details.feats import ScenarioFeats
from engine.rules.necromunda.battle.details.shapes import Itemised
from engine.rules.necromunda.battle.report.draft import Part, ReportDraft
from engine.rules.necromunda.battle.report.illegal_gear import illegal_gear_parts
from engine.rules.necromunda.battle.report.rewards import suggestions, use_suggestions
from engine.rules.necromunda.battle.sides import gang_sides, scenario_of


def _unanswered(draft: ReportDraft) -> Iterator[Part]:
    turn, battle = draft.turn, draft.battle
    # Among several gangs each claims its own deeds afterwards, and a correction changes only what it is told to.
    with_deeds = len(battle.sides) == 2 and not battle.over
    details = [each for _, gang in gang_sides(turn, battle) for each in details_of(turn, battle, gang)]
    for detail in sorted(details, key=lambda each: not isinstance(each, Deeds)):
        wanted = with_deeds if isinstance(detail, Deeds) else not typed_in_already(detail)
        if wanted and isinstance(detail, Itemised) and detail.applies():
            lists = detail.lists().items()
            yield from (Part(asked, partial(detail.give, key)) for key, asked in lists if key not in detail.given)


def _their_mvp(draft: ReportDraft) -> list[Part]:
    """The reporter names the opponent's, and the opponent names theirs on confirming."""
    turn, battle = draft.turn, draft.battle
    own = [gang for _, gang in gang_sides(turn, battle) if turn.campaign.seats.get(gang.id) == turn.actor.user]
    if battle.over or len(battle.gangs) != 2 or len(own) != 1:
        return []
    return [Part(mvp.select(), mvp.give) for mvp in mvps_to_name(turn, battle, own[0])]


def _scenario_xp(draft: ReportDraft) -> list[Part]:
    begun = any(side.report.takedowns or side.report.extras for side in draft.battle.sides)
    sides = [] if draft.battle.over or begun else gang_sides(draft.turn, draft.battle)
    details = (ScenarioFeats(draft.turn, draft.battle, *each) for each in sides)
    return [Part(asked, partial(each.give, feat)) for each in details for feat, asked in each.lists().items()]


def spoils_question(draft: ReportDraft) -> Question | None:
    """As many forms as it takes. The last of them also accepts the suggested rewards."""
    needed, later = illegal_gear_parts(draft), []
    if not draft.battle.rewards_asked:
        later = [*_unanswered(draft), *_their_mvp(draft)]
    if not (parts := [*needed, *later]):
        return None
    if later and len(parts) + len(optional := _scenario_xp(draft)) <= FORM_PARTS:  # it is never worth another form
        parts += optional
    accept = partial(use_suggestions, draft)
    form = draft.form("Fill it in", parts[:FORM_PARTS], then=accept if len(parts) <= FORM_PARTS else None)
    lines: Lines = [*suggestions(draft), scenario_of(draft.turn, draft.battle).also]
    options = [] if needed else [Option("later", "Leave them for now", draft.act(accept))]
    if len(parts) == 1 and isinstance(asked := parts[0].asked, Select):  # a list on its own takes one tap less
        choices = [replace(each, do=partial(form.do, [each.key])) for each in asked.choices]
        return Question(asked.label, [*lines, asked.hint], options, PickOne("one", choices))
    return Question("Who earned what?", [*lines, f"{counted(len(parts), 'question')} to go."], options, form)
