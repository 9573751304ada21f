"""Shortcuts through the cycle for rule tests."""

from engine.model.game import Phase
from engine.model.questions import Unfinished, as_picks
from engine.rules.kernel.lanes import holding_decisions, take_default
from engine.rules.kernel.turn import CAMPAIGN_LANE
from engine.rules.underhive.cycle import BeginCycle
from tests.club import ARBITRATOR, Club

FIRST_FORM = "Who fought, and who fell?"
SHOWDOWN = 17  # a scenario that pays nothing


def club_with_land(gangs=2):
    """Each gang has an HQ and territories that give no reputation: "Old Ruins", "Old Ruins 2"… in gang order."""
    club = Club(gangs, cycle=0, phase=Phase.DRAFT)
    club.give_hqs()
    for gang in club.game.gangs.values():
        club.hold(gang, "old_ruins")
        gang.event_vote = False
    return club


def begin_cycle(club, *, scripted_order=True, event=None):
    """The gangs act in the order a, b, c…, unless the test has scripted initiative itself."""
    for place, gang in enumerate(club.game.gangs.values()):
        if scripted_order:
            club.script("initiative", 6 - place // 2, 6 - (place + 1) // 2, gang=gang)
        if event:
            gang.event_vote = True
    if event:
        club.script("events", event)

    def begin(turn):
        with turn.in_lane(CAMPAIGN_LANE):
            turn.then(BeginCycle())

    return club.do(begin)


def declare(club, gang, action, target):
    """The last to declare confirms the reveal."""
    try:
        return club.answer(gang, action, target, ref="Declare")
    except Unfinished:
        return club.answer(gang, action, target, "Confirm and reveal", ref="Declare")


def declare_all(club, *declarations):
    """One (action, target) for each gang in order. Gangs beyond those Develop with Recover."""
    gangs = list(club.game.gangs.values())
    for gang, declaration in zip(gangs, [*declarations, *[("Develop", "Recover")] * len(gangs)], strict=False):
        declare(club, gang, *declaration)


def open_battle(club=None, *, takeover=False, scenario=SHOWDOWN, event=None):
    """Gang a attacks gang b, and the battle is ready to report."""
    club = club or club_with_land()
    begin_cycle(club, event=event)
    club.script("scenarios", scenario)
    declare_all(club, ("Takeover", "Old Ruins 2") if takeover else ("Skirmish", "Blades"))
    return club


def report(club, by, *labels, values=None):
    return club.answer(by, "Report result", *labels, values=values, ref="Fight")


def fill_in(club, by, result, casualties=None, ticks=(), stop=False):
    """Give the result and each gang's casualties by fighter id. With `ticks` or `stop`, stop after the first form."""
    [decision] = [
        each
        for each in club.game.flow.decisions.values()
        if each.pending.kind == "Fight" and each.pending.gang == by.id
    ]
    battle = club.game.battles[decision.pending.fields["battle"]]
    report(club, by, result)
    fallen = {f"g{gang}f{fighter}" for gang, fighters in (casualties or {}).items() for fighter in fighters}
    while next_step(club, by).title == FIRST_FORM:
        fill_form(club, by, *fallen, *ticks)
    if not (stop or ticks):
        skip_to_summary(club, by)
    return battle


def next_step(club, by):
    return club.question(by, "Report result", ref="Fight")


def fill_form(club, by, *keys, answers=None):
    """Submit the report's next form. Its lists gain the keys or labels that they offer; `answers` are by label."""

    def value(field):
        if field.label in (answers or {}):
            return answers[field.label]
        more = [each.key for each in getattr(field, "choices", ()) if each.key in keys or each.label in keys]
        return as_picks([field.initial, *more]).strip()

    return report(club, by, values=map(value, next_step(club, by).entry.fields))


def skip_to_summary(club, by):
    """Nothing else happened, and the rewards are those suggested."""
    skips = ("None of these", "Nothing to add", "Leave them for now", "Use these")
    while skip := [option.label for option in next_step(club, by).options if option.label in skips]:
        report(club, by, skip[0])


def agree(club, by, battle):
    skip_to_summary(club, by)
    report(club, by, "Confirm and send")
    for gang in battle.gangs:
        if gang != by.id:
            club.answer(club.game.gangs[gang], "Confirm result", ref="ConfirmReport")


def fight(club, by, result, casualties=None):
    battle = fill_in(club, by, result, casualties)
    agree(club, by, battle)
    return battle


def finish_cycle(club):
    """Every choice that holds the cycle up takes its default."""
    cycle = club.game.cycle
    while club.game.cycle == cycle:
        club.do(lambda turn: take_default(turn, holding_decisions(turn)[0]))


def advance(club, gang=None):
    return club.answer(ARBITRATOR, "Confirm", ref=f"Advance-{gang.id if gang else ''}")
