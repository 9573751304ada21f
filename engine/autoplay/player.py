"""A scripted player gives a random legal answer to any prompt, leaning towards those that move the game on."""

from collections.abc import Callable, Collection
from random import Random

from engine.model.flow import OpenDecision
from engine.model.questions import Field, Form, Number, Option, PickOne, PickSome, Question, Select, Tone, as_picks
from engine.rules.kernel.answers import Answer, locate
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import kind_of
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.battle.fight import BRIEFING, OPEN_THE_TRACKER, Fight
from engine.rules.necromunda.battle.tabletop.horrors.adding import ADD_A_HORROR
from engine.rules.running.corrections.requests import ASK_TO_CORRECT
from engine.rules.running.gang_matters import SET_ORDERS

Way = Option | PickSome | Number | Form

_WEIGHTS = {Tone.MAIN: 10.0, Tone.PLAIN: 2.0, Tone.DANGER: 0.4}
_SELDOM = {
    ADD_A_HORROR: 0.1,  # these two are offered at every step of every battle
    OPEN_THE_TRACKER: 0.1,
    BRIEFING: 0.0,  # it is only for reading
    ASK_TO_CORRECT: 0.0,  # a scripted player's report is never wrong
    SET_ORDERS: 0.0,  # no time passes in a scripted game, so a player who went away would never come back
}
_LIST_WEIGHT = 6.0
_MOST_PICKS = 3
_TICKS_ANY = 0.3
_LARGEST_NUMBER = 120


def ways_on(question: Question) -> list[tuple[Way, float]]:
    """Every way to answer a question, and how likely each is to be taken."""
    ways: list[tuple[Way, float]]
    ways = [(each, _SELDOM.get(each.key, _WEIGHTS[each.tone])) for each in question.fixed_options if not each.barred]
    if isinstance(question.entry, PickOne):
        choices = [choice for choice in question.entry.choices if not (choice.barred or question.entry.overflow)]
        ways += ((choice, _SELDOM.get(choice.key, _LIST_WEIGHT / len(choices))) for choice in choices)
    elif question.entry:
        ways.append((question.entry, _LIST_WEIGHT))
    return [(way, weight) for way, weight in ways if weight]


def random_answer(
    scene: Scene, ref: str, chance: Random, ways_of: Callable[[Question], list[tuple[Way, float]]] = ways_on
) -> Answer | None:
    """Answer a question at random. Returns None if the path reaches a question with no legal answer."""
    question, path = locate(looking(scene), ref).question, list[str]()
    while ways := ways_of(question):
        [way] = chance.choices([way for way, _ in ways], [weight for _, weight in ways])
        if not isinstance(way, Option):
            return Answer(ref, tuple(path), _random_values(way, chance))
        path.append(way.token)
        if way.more is None:
            return Answer(ref, tuple(path))
        question = way.more()
    return None


def _random_values(entry: PickSome | Number | Form, chance: Random) -> tuple[str, ...]:
    if isinstance(entry, Form):
        return tuple(_filled_in(field, chance) for field in entry.fields)
    if isinstance(entry, Number):
        return (str(chance.randint(entry.least, max(entry.least, min(entry.most, _LARGEST_NUMBER)))),)
    return _random_picks(entry, chance)


def _filled_in(field: Field | Select, chance: Random) -> str:
    if isinstance(field, Field):
        return field.example or field.initial
    if field.ticks and not field.least and chance.random() > _TICKS_ANY:
        return field.initial
    return field.initial or as_picks(_random_picks(field, chance))


def _random_picks(entry: PickSome | Select, chance: Random) -> tuple[str, ...]:
    choices = [choice.token for choice in entry.choices if not choice.barred]
    count = chance.randint(entry.least, max(entry.least, min(entry.most, _MOST_PICKS)))
    return tuple(chance.sample(choices, min(count, len(choices))))


def scripted_decisions(scene: Scene, scripted: Collection[int]) -> list[OpenDecision]:
    """What these gangs should answer now. A battle against anyone else is left for that player to report."""

    def theirs(decision: OpenDecision) -> bool:
        if kind_of(decision.pending) is not Fight:
            return True
        return all(gang in scripted for gang in scene.game.battles[decision.pending.fields["battle"]].gangs)

    decisions = scene.game.flow.decisions.values()
    return [each for each in decisions if each.pending.gang in scripted and not each.quiet and theirs(each)]
