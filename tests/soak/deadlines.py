"""Nobody loses a choice through another's silence, and the preview of an advance is what happens.

`check_deadlines` can be called at any point of a simulation. It plays on copies, and leaves the simulation as it was.
"""

from collections import Counter
from contextlib import contextmanager, suppress
from random import Random
from unittest.mock import patch

from engine.autoplay.player import random_answer
from engine.autoplay.simulation import ARBITRATOR
from engine.model.battle import Stage
from engine.model.campaign import CLOCK, Actor
from engine.model.copying import copied
from engine.model.game import Phase
from engine.model.gang import Secrets
from engine.model.pace import DAY, HOUR, Pace, Stretch
from engine.model.refusal import Refusal
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import ask as question_of
from engine.rules.kernel.lanes import holding_decisions, lane_decisions, take_default
from engine.rules.kernel.play import play
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import looking
from engine.rules.running.pace.tick import Tick
from engine.views.prompts import prompt
from tests.club import text_of

ALLOWED = 3 * DAY
_MOVES = 25


def check_deadlines(simulation):
    """Gives a count of what was checked."""
    campaign = simulation.campaign
    if campaign.game.phase in (Phase.SETUP, Phase.ENDED) or not campaign.game.gangs:
        return Counter()
    chance = Random(repr(campaign.decisions_opened))
    whom = chance.choice([0, 0, *campaign.game.gangs])
    return check_silence(campaign, simulation.now, chance) + check_advance(campaign, simulation.now, whom)


@contextmanager
def watching_defaults():
    """Gathers (decision, phase, default) for each default that a deadline or an advance takes."""
    taken = []

    def watch(turn, decision):
        phase, as_asked = turn.game.phase, copied(decision)
        if default := take_default(turn, decision):
            taken.append((as_asked, phase, default))
        return default

    with patch("engine.rules.running.pace.defaults.take_default", watch):
        yield taken


def _arbitrator(campaign, for_gang=0):
    return Actor(next(iter(campaign.arbitrators)), ARBITRATOR.name, for_gang)


def check_silence(campaign, now, chance):
    """Some gangs say nothing, and the rest dawdle. A default falls only on a gang that had all its time to answer."""
    campaign, checked = copied(campaign), Counter()
    campaign.pace = Pace(allowed=dict.fromkeys(Stretch, "3 days"), attended_in=campaign.game.cycle)
    awaited = [each.pending.gang for each in lane_decisions(Scene(campaign, CLOCK, now))]
    silent = {0, chance.choice(awaited or [0]), *(gang for gang in campaign.game.gangs if chance.random() < 0.2)}
    asked_since = {}
    play(campaign, CLOCK, Tick(), now)
    for _ in range(_MOVES):
        decisions = lane_decisions(Scene(campaign, CLOCK, now))
        asked = {(each.pending.gang, each.lane) for each in decisions}
        asked_since = {whose: asked_since.get(whose, now) for whose in asked}
        due = min((deadline.due for deadline in campaign.pace.deadlines.values()), default=0)
        if campaign.pace.paused_at or not due:
            break
        if (willing := [each for each in decisions if each.pending.gang not in silent]) and now < due - HOUR:
            now = chance.choice([now] * 9 + [due - 2 * HOUR])
            campaign = _answered(campaign, chance.choice(willing), now, chance)
            continue
        now = due
        with watching_defaults() as taken:
            play(campaign, CLOCK, Tick(), now)
        for decision, phase, _ in taken:
            if phase is not Phase.DRAFT:  # there, every gang has had its wish list from the start
                had = now - asked_since.get((decision.pending.gang, decision.lane), now)
                assert had >= ALLOWED, f"{decision.pending.kind} was decided after only {had // HOUR} hours"
                checked["defaults at a deadline"] += 1
    return checked


def _answered(campaign, decision, now, chance):
    gang, after = decision.pending.gang, copied(campaign)
    actor = Actor(campaign.seats[gang], "Player") if gang in campaign.seats else _arbitrator(campaign, gang)
    with suppress(Refusal):
        if answer := random_answer(Scene(after, actor, now), decision.id, chance):
            play(after, actor, answer, now)
            return after
    return campaign


def check_advance(campaign, now, gang=0):
    actor, ref = _arbitrator(campaign), f"Advance-{gang or ''}"

    def ask(of):
        return prompt(Scene(of, actor, now), ref).question

    if not (question := ask(campaign)).options:
        return Counter()
    card, disguised = question.card(), copied(campaign)
    disguised.dice_key = b"another key"
    for each in disguised.game.gangs.values():
        each.secrets = Secrets()
    assert ask(disguised).card() == card, "The preview hangs on a secret, or on the dice"

    after, preview = copied(campaign), text_of(card)
    with watching_defaults() as taken:
        play(after, actor, Answer(ref, (question.options[0].token,)), now)
    awaited = {each.pending.gang for each in holding_decisions(Scene(campaign, actor, now))}
    certain = "Dice are still to be rolled" not in preview
    for decision, phase, default in taken:
        whose, of_a_battle = decision.pending.gang, "postponed" in default.says
        assert whose in (0, *awaited) or of_a_battle or phase is Phase.DRAFT, f"Only waiting, yet: {default.says}"
        says = [default.says]
        if decision.id in campaign.game.flow.decisions and not certain:  # the dice may kill someone whom it names
            as_asked = question_of(looking(Scene(campaign, actor, now)), decision.pending)
            says += [as_asked.default.says] if as_asked and as_asked.default else []
        if certain or decision.id in campaign.game.flow.decisions:
            assert any(each in preview for each in says) or default.forecast, f"The preview leaves out: {default.says}"
    for before in campaign.game.gangs.values():
        for fighter in before.fighters.values():
            dies = fighter.critical and not fighter.captivity and fighter.id not in after.game.gangs[before.id].fighters
            by_default = any(each.pending.gang == before.id and default.forecast for each, _, default in taken)
            assert not (dies and by_default) or fighter.name in preview, f"{fighter.name} dies with no warning"
    for battle in campaign.game.battles.values():
        namesakes = [each for each in after.game.battles.values() if each.title == battle.title]
        if f"\n{battle.title} is postponed" in preview:
            assert any(each.stage is Stage.POSTPONED for each in namesakes), f"{battle.title} is not postponed"
    return Counter({"defaults in an advance": len(taken)})
