"""The report's first form: who fought, who fell, and ticks for whatever else a gang might leave out."""

from functools import partial

from engine.model.battle import Side
from engine.model.gang import Gang
from engine.model.questions import FORM_PARTS, Option, Question, Select, picks
from engine.rules.necromunda.battle.details.common import Crew, details_of
from engine.rules.necromunda.battle.details.shapes import Detail, YesOrNo
from engine.rules.necromunda.battle.report.casualties import casualties_part, could_fall
from engine.rules.necromunda.battle.report.draft import Part, ReportDraft, Tick, batches, form_option
from engine.rules.necromunda.battle.report.illegal_gear import illegal_gear_ticks
from engine.rules.necromunda.battle.sides import gang_sides
from engine.rules.necromunda.gangs.fighters import fighter_option

_Sides = list[tuple[Side, Gang]]
_LABEL = "Crews and casualties"


def _tick(detail: Detail) -> Tick:
    put = partial(setattr, detail.report, detail.field)
    about = (detail.side, detail.field, detail.label, detail.value)
    if isinstance(detail, YesOrNo):
        foreseen = detail.likely()

        def answer(on: bool) -> None:
            if not on and not foreseen and detail.likely():  # the same form has just named the crew, so ask
                put(None)
                detail.report.ticked.append(detail.field)
            else:
                put(on if on or detail.deniable else None)

        return Tick(*about, answer, suggested=foreseen and not detail.answered)
    return Tick.to_follow_up(*about, partial(put, [] if detail.deniable else None))


def _ticks(draft: ReportDraft, sides: _Sides) -> list[Tick]:
    ticks = []
    for side, gang in sides:
        ticks += illegal_gear_ticks(draft, side)
        ticks += (_tick(each) for each in details_of(draft.turn, draft.battle, gang) if each.at_issue())
    return ticks


def _ticks_part(ticks: list[Tick]) -> Part:
    by_key = {f"{tick.field}{tick.side.gang}": tick for tick in ticks}

    def save(value: str) -> None:
        for key, tick in by_key.items():
            tick.set(key in picks(value))

    choices = [Option(key, f"{tick.side.name}: {tick.label}") for key, tick in by_key.items()]
    ticked = [key for key, tick in by_key.items() if tick.on or tick.suggested]
    return Part(Select("What else happened?", choices, ticked, hint="Tick any that did.", ticks=True), save)


def _crew_part(crew: Crew) -> Part:
    def save(value: str) -> None:
        if value:
            crew.fill([int(key) for key in picks(value)])
        else:
            crew.report.crew = None

    choices = [*map(fighter_option, crew.candidates())]
    known = [choice.key for choice in choices if int(choice.key) in (crew.report.crew or [])]
    hint = "Each earns XP. Leave it empty for its player to say later."
    return Part(Select(crew.titled("who fought?"), choices, known, hint=hint), save)


def _parts(draft: ReportDraft, sides: _Sides) -> list[Part]:
    parts = []
    for side, gang in sides:
        if (crew := Crew(draft.turn, draft.battle, side, gang)).applies():
            parts.append(_crew_part(crew))
        if could_fall(draft, side, gang):
            parts.append(casualties_part(draft, side, gang))
    ticks = _ticks(draft, sides)
    return [*parts, _ticks_part(ticks)] if ticks else parts


def _pages(draft: ReportDraft) -> list[_Sides]:
    """A form has room for two lists for each gang on it, and the ticks."""
    return batches(list(gang_sides(draft.turn, draft.battle)), (FORM_PARTS - 1) // 2)


def _is_open(draft: ReportDraft, sides: _Sides) -> bool:
    if any(side.report.casualties is None and could_fall(draft, side, gang) for side, gang in sides):
        return True
    ticks = [tick for side, _ in sides for tick in illegal_gear_ticks(draft, side)]
    if not draft.battle.over:  # a correction is not held up by what the players left unsaid
        details = (each for _, gang in sides for each in details_of(draft.turn, draft.battle, gang))
        ticks += (_tick(each) for each in details if each.deniable and each.at_issue())
    return any(tick.value is None and not tick.on for tick in ticks)


def fighting_question(draft: ReportDraft) -> Question | None:
    if not (sides := next((page for page in _pages(draft) if _is_open(draft, page)), None)):
        return None
    parts = _parts(draft, sides)
    known = any(part.asked.initial for part in parts)
    as_it_is = draft.act(lambda: [part.save(part.asked.initial) for part in parts])
    ticks = ", ".join(dict.fromkeys(tick.label.lower() for tick in _ticks(draft, sides)))
    return Question(
        "Who fought, and who fell?",
        [f"Also on the form: {ticks}." if ticks else "", "What I know is filled in." if known else ""],
        [Option(f"quiet{sides[0][1].id}", "Nothing to add" if known else "None of these", as_it_is)],
        draft.form(_LABEL, parts),
    )


def fighting_options(draft: ReportDraft) -> list[Option]:
    """To go back to the form."""
    forms = [(draft.form(_LABEL, parts), page[0][1].name) for page in _pages(draft) if (parts := _parts(draft, page))]
    return [form_option("fighting", _LABEL, forms)] if forms else []


def ticked_question(draft: ReportDraft) -> Question | None:
    """Ask more about something that was ticked."""
    for side, gang in gang_sides(draft.turn, draft.battle):
        for detail in details_of(draft.turn, draft.battle, gang):
            if detail.field in side.report.ticked and not detail.answered and detail.applies():
                return detail.ask(draft.act(_follow_up, detail))
    return None


def _follow_up(detail: Detail, value: object) -> None:
    detail.fill(value)
    detail.report.ticked.remove(detail.field)
