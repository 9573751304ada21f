"""Scripted players who behave like a club's regulars: they play their battles, name recruits and write accounts."""

from collections.abc import Collection
from functools import partial
from random import Random

from engine.autoplay.player import Way, random_answer, scripted_decisions, ways_on
from engine.autoplay.rivals import Rivals
from engine.model.battle import Battle
from engine.model.campaign import Actor
from engine.model.gang import Gang
from engine.model.questions import Form, Option, PickSome, Question, Select, Tone
from engine.rules.kernel.answers import Answer, locate
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Rule, kind_of
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.battle.crews.secrecy import is_in
from engine.rules.necromunda.battle.details.common import Story
from engine.rules.necromunda.battle.fight import Fight
from engine.rules.necromunda.battle.mustering import CrewMenu, why_no_crews
from engine.rules.necromunda.battle.report.amendments import AddDetails
from engine.rules.necromunda.battle.sides import opponents
from engine.rules.necromunda.post_battle.advancement import SpendExperience
from engine.rules.necromunda.roster_sync.naming import NameRecruits, unnamed_recruits
from engine.rules.necromunda.trade.trading_post import TradingPost

_MAIN = 10.0
_LIST = 30.0
_MOST_CLAIMED = 3
# By kind of decision: the options that they take besides the main one, by key, and how readily.
_HABITS: dict[type[Rule], dict[str, float]] = {
    Fight: {"draw": 1.5},
    AddDetails: {"crew": 100, "mvp": 100, "takedowns": 100},
    TradingPost: {"seek": 6, "buy": 10, "equip": 25, "hire": 3},
}


class Regulars:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._untold: dict[tuple[str, ...], list[str]] = {}  # no account is told twice until all have been

    def next_move(self, scene: Scene, gangs: Collection[int]) -> tuple[int, Answer | None] | None:
        """The next gang to move and its answer, if it found one. None if these gangs have nothing to do. Any actor's
        `scene` will do.
        """
        for gang in (gang for gang in scene.game.gangs.values() if gang.id in gangs):
            theirs = _as_player_of(scene, gang.id)
            if answer := self._names(scene, gang) or self._account(theirs, gang) or self._crew(theirs, gang):
                return gang.id, answer
        if not (decisions := scripted_decisions(scene, gangs)):
            return None
        decision = self._chance.choice(decisions)
        theirs = _as_player_of(scene, decision.pending.gang)
        ways = partial(_usual_ways, scene, kind_of(decision.pending))
        return decision.pending.gang, random_answer(theirs, decision.id, self._chance, ways)

    def _names(self, scene: Scene, gang: Gang) -> Answer | None:
        if not (recruits := unnamed_recruits(gang)):
            return None
        taken = {one.name for each in scene.game.gangs.values() for one in each.fighters.values()}
        taken |= {gone.name for each in scene.game.gangs.values() for gone in each.memory.departed}
        free = [name for name in scene.tables.of(Rivals).recruits if name not in taken]
        if len(free) < len(recruits):
            return None
        return Answer(NameRecruits().ref, values=tuple(self._chance.sample(free, len(recruits))))

    def _crew(self, scene: Scene, gang: Gang) -> Answer | None:
        """Pick a crew, but only once an opponent's is in, so that the opponent is not left waiting."""
        for battle in scene.game.battles.values():
            awaited = gang.id in battle.gangs and not is_in(battle, gang) and not why_no_crews(scene, battle)
            if awaited and any(is_in(battle, rival) for rival in opponents(scene, battle, gang)):
                return random_answer(scene, CrewMenu(str(battle.id)).ref, self._chance)
        return None

    def _account(self, scene: Scene, gang: Gang) -> Answer | None:
        for decision in scene.game.flow.decisions.values():
            if kind_of(decision.pending) is not AddDetails or decision.pending.gang != gang.id:
                continue
            key = f"{Story.field}{gang.id}"
            if any(option.key == key for option in locate(looking(scene), decision.id).question.every_option()):
                battle = scene.game.battles[decision.pending.fields["battle"]]
                return Answer(decision.id, (key,), (self._tell(scene, gang, battle),))
        return None

    def _tell(self, scene: Scene, gang: Gang, battle: Battle) -> str:
        told, side = scene.tables.of(Rivals), battle.side_of(gang.id)
        winners = [battle.sides[place] for place in battle.result.winners] if battle.result else []
        accounts = told.wins if side in winners else told.losses if winners else told.draws
        if not self._untold.get(accounts):
            self._untold[accounts] = self._chance.sample(accounts, len(accounts))
        fallen = {casualty.fighter for casualty in side.report.casualties or []}
        standing = [one.name for one in gang.fighters.values() if one.member and not one.unfit and one.id not in fallen]
        rival = next((other.name for other in battle.sides if other is not side), "the enemy")
        return self._untold[accounts].pop().format(rival=rival, fighter=self._chance.choice(standing or ["Somebody"]))


def _as_player_of(scene: Scene, gang: int) -> Scene:
    return Scene(scene.campaign, Actor(scene.campaign.seats.get(gang, 0), ""), scene.now)


def _is_a_boast(way: Way) -> bool:
    """Whether this claims an unlikely count. A report offers up to 36 caskets, but real players take a few."""
    return isinstance(way, Option) and way.label.isdecimal() and int(way.label) > _MOST_CLAIMED


def _modest(way: Way) -> Way:
    for field in way.fields if isinstance(way, Form) else ():
        if isinstance(field, Select):
            field.choices = [choice for choice in field.choices if not _is_a_boast(choice)]
    return way


def _usual_ways(scene: Scene, kind: type[Rule], question: Question) -> list[tuple[Way, float]]:
    """Prefer the main options and the habitual ones, then the list, then any other option."""
    habits, every = _HABITS.get(kind) or ruleset_of(scene.game).habits.get(kind, {}), ways_on(question)
    listed = [(way, weight) for way, weight in every if not any(way is option for option in question.fixed_options)]
    if kind is Fight:
        listed = [(_modest(way), weight) for way, weight in listed if not _is_a_boast(way)]
    buttons = (
        (option, habits.get(option.key.rstrip("0123456789"), _MAIN if option.tone is Tone.MAIN else 0))
        for option in question.fixed_options
        if not option.barred
    )
    usual: list[tuple[Way, float]] = [(option, weight) for option, weight in buttons if weight]
    # Battles have casualties, and XP is for spending.
    if kind is SpendExperience or (kind is Fight and isinstance(question.entry, PickSome | Form)):
        usual += ((way, _LIST / len(listed)) for way, _ in listed)
    return usual or listed or every
