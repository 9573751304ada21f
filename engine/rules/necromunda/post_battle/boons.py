"""Gain Territory Boons: every territory pays once a cycle. All the rolls are seen before any is applied."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import perm

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.correction import Income
from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.model.history import INCOME
from engine.model.names import listed
from engine.model.odds import percent
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.model.story import Line
from engine.model.territory import Territory
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep, Step
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.abilities import with_ability
from engine.rules.necromunda.gangs.fighters import recruit_free
from engine.rules.necromunda.gangs.holdings import boon_for, held_by
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.gangs.useful_lies import WRAP_UP_LIE, can_lie_in_the_wrap_up, tell_a_lie, terms_of_a_lie
from engine.rules.necromunda.post_battle.takings import (
    SUITS,
    Taking,
    roll_boon,
    roll_income,
    roll_recruit,
    with_a_lie,
)
from engine.rules.necromunda.tables import effects

_DIGS = range(2, 7)


class CollectBoons(GangStep, frozen=True):
    late: bool = False  # only for what has come to the gang since it collected

    def run(self, turn: Turn, gang: Gang) -> None:
        if self.gambles(turn, gang):
            turn.then_for(gang, CallGambles(self.late))
        else:
            self.roll(turn, gang, {})

    def _yet_to_pay(self, scene: Scene, gang: Gang) -> list[Territory]:
        """One that has paid an earlier holder does not pay again in that cycle, unless every battle pays."""
        game = scene.game
        paid = {each.territory for each in game.income if (self.late or each.gang != gang.id) and not each.after}
        unpaid = [held for held in held_by(scene, gang) if held.id not in paid]
        if not self.late:
            return unpaid
        # One that is new to the campaign pays from the next cycle, and so do deaths since the gang collected.
        in_play = {id for standing in game.opening.values() for id in standing.territories}
        return [held for held in unpaid if held.id in in_play and boon_for(scene, held, gang).earning != "corpses"]

    def gambles(self, scene: Scene, gang: Gang) -> list[Territory]:
        """The territories that need a call from the player before they pay."""
        unpaid = self._yet_to_pay(scene, gang)
        return [held for held in unpaid if boon_for(scene, held, gang).earning in ("dig", "cards")]

    def roll(self, turn: Turn, gang: Gang, calls: dict[int, int]) -> None:
        unpaid = self._yet_to_pay(turn, gang)
        takings = [taking for held in unpaid for taking in roll_boon(turn, gang, held, calls.get(held.id, 0))]
        if not self.late:
            gang.corpses = 0
            _offer_a_reroll(turn, gang, takings)
        elif takings:  # the gang has had its re-roll, its lie and its fighters' earnings
            _pay_out(turn, gang, takings, gang.credits)


class CollectLateBoons(Step, frozen=True):
    """A territory that passed from a gang that had yet to collect to one that had would otherwise pay nobody."""

    def run(self, turn: Turn) -> None:
        for gang in turn.playing():
            with turn.in_lane(gang_lane(gang.id)):
                turn.then_for(gang, CollectBoons(late=True))


class CallGambles(Decision, frozen=True):
    late: bool = False

    def ask(self, turn: Turn, gang: Gang) -> Question:
        collecting = CollectBoons(self.late)
        gambles, roll = collecting.gambles(turn, gang), partial(collecting.roll, turn, gang)
        safest = {held.id: _DIGS[0] if boon_for(turn, held, gang).earning == "dig" else 0 for held in gambles}
        collect = partial(roll, safest)
        calls = (
            f"digs with {_DIGS[0]} dice at {held.name}" if safest[held.id] else f"calls {SUITS[0]} at {held.name}"
            for held in gambles
        )
        default = Default(f"It {listed([*calls, 'collects its boons'])}.", collect)
        if not gambles:  # an override took them away, and the other boons are still owed
            return Question(
                "Territory boons", [], [Option("collect", "Collect", collect, tone=Tone.MAIN)], None, default
            )
        question = _ask_call(turn, gang, gambles, {}, roll)
        question.default = default
        return question


def _ask_call(
    turn: Turn, gang: Gang, gambles: list[Territory], calls: dict[int, int], roll: Callable[[dict[int, int]], None]
) -> Question:
    territory, *rest = gambles

    def option(call: int, label: str) -> Option:
        made = calls | {territory.id: call}
        if rest:
            return Option(str(call), label, more=partial(_ask_call, turn, gang, rest, made, roll))
        return Option(str(call), label, partial(roll, made))

    if boon_for(turn, territory, gang).earning == "cards":
        terms = "Your suit pays 10 credits a point (Ace 14), and the other suit of its colour pays 5."
        risk = "A joker (1 in 27) gives all of this income to a rival."
        return Question(f"{territory.name}: call a suit", [terms, risk], [option(*suit) for suit in enumerate(SUITS)])
    risks = {dice: percent(1 - Fraction(perm(6, dice), 6**dice)) for dice in _DIGS}
    return Question(
        f"{territory.name}: how deep do you dig?",
        ["Each die pays 10 credits a pip. If any two match, you get nothing and a random fighter is injured."],
        [option(dice, f"{dice} dice, {risk} risk") for dice, risk in risks.items()],
    )


def _offer_a_reroll(turn: Turn, gang: Gang, takings: list[Taking]) -> None:
    if bender(turn, gang, Bend.BOON_REROLL) and any(taking.dice for taking in takings):
        turn.then_for(gang, RerollBoon(tuple(takings)))
    else:
        _offer_a_lie(turn, gang, takings)


def _roll_option(scene: Scene, position: int, taking: Taking, act: Callable[[int], None], detail: str) -> Option:
    label = f"{scene.game.territories[taking.territory].name} {'recruit' if taking.for_recruit else 'income'}"
    return Option(str(position), label, partial(act, position), detail=detail)


def _still_held(scene: Scene, gang: Gang, takings: tuple[Taking, ...]) -> list[Taking]:
    """A territory can be taken away between its roll and the player's answer."""
    held = {territory.id for territory in held_by(scene, gang)}
    return [taking for taking in takings if taking.territory in held]


class RerollBoon(Decision, frozen=True):
    takings: tuple[Taking, ...]

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.rerolls

    def ask(self, turn: Turn, gang: Gang) -> Question:
        places, takings = turn.game.territories, _still_held(turn, gang, self.takings)

        def reroll(position: int) -> None:
            first, territory = takings[position], places[takings[position].territory]
            turn.tell(gang, f"{territory.name}: {first.result}, passed over for a re-roll.", first.roll)
            takings[position] = (
                roll_recruit(turn, gang, territory)
                if first.for_recruit
                else roll_income(turn, gang, territory, first.dice)
            )
            _offer_a_lie(turn, gang, takings)

        choices = [
            _roll_option(turn, position, taking, reroll, f"Re-roll {taking.dice}, giving up {taking.result}")
            for position, taking in enumerate(takings)
            if taking.dice
        ]
        keep = partial(_offer_a_lie, turn, gang, takings)
        return Question(
            "Re-roll one boon?",
            [
                *(
                    Line(taking.result, taking.roll.text, lead=f"{places[taking.territory].name}:")
                    for taking in takings
                ),
                "You may re-roll one of these. The second result stands.",
            ],
            [Option("keep", "Keep every roll", keep, tone=Tone.MAIN)],
            PickOne("roll", choices) if choices else None,
            default=Default("It keeps its boons as rolled.", keep),
        )


def _lies(scene: Scene, gang: Gang, takings: list[Taking]) -> dict[int, Taking]:
    """What a useful lie would make of each taking that it can improve, by position."""
    improved = (with_a_lie(scene, gang, taking) for taking in takings) if can_lie_in_the_wrap_up(gang) else ()
    return {position: better for position, better in enumerate(improved) if better}


def _offer_a_lie(turn: Turn, gang: Gang, takings: list[Taking]) -> None:
    if _lies(turn, gang, takings):
        turn.then_for(gang, LieAboutBoon(tuple(takings)))
    else:
        _bank(turn, gang, takings)


class LieAboutBoon(Decision, frozen=True):
    takings: tuple[Taking, ...]

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.rerolls

    def ask(self, turn: Turn, gang: Gang) -> Question:
        takings = _still_held(turn, gang, self.takings)
        lies = _lies(turn, gang, takings)

        def lie(position: int) -> None:
            takings[position] = lies[position]
            gang.used.append(WRAP_UP_LIE)
            tell_a_lie(turn, gang, turn.game.territories[lies[position].territory].name)
            _bank(turn, gang, takings)

        choices = [
            _roll_option(turn, position, better, lie, f"Get {better.result}, not {takings[position].result}")
            for position, better in lies.items()
        ]
        keep = partial(_bank, turn, gang, takings)
        return Question(
            "Count one die as a 6?",
            [
                f"You can do this once in each {ruleset_of(turn.game).wrap_up}: here, or for your Seek roll.",
                terms_of_a_lie(gang),
            ],
            [Option("keep", "Not now", keep, tone=Tone.MAIN)],
            PickOne("roll", choices) if choices else None,
            default=Default("It keeps its boons as rolled.", keep),
        )


def _income(scene: Scene, gang: Gang, taking: Taking) -> Income:
    game, after = scene.game, gang.visit.after_battle
    to_come = (each.id for each in game.battles.values() if each.territory == taking.territory and not each.over)
    before = min(to_come, default=game.battles_made + 1) if after else 0
    return Income(game.cycle, gang.id, taking.territory, taking.credits, after, before)


def _bank(turn: Turn, gang: Gang, takings: list[Taking]) -> None:
    opening = gang.credits
    for ability, dice in turn.tables.of(Skills).income.items():
        for fighter in with_ability(gang, ability):
            roll = turn.roll(gang, dice, "skill income")
            books.add_credits(turn, gang, roll.total, f"{fighter.name}, {ability}", roll)
    _pay_out(turn, gang, takings, opening)


def _pay_out(turn: Turn, gang: Gang, takings: list[Taking], opening: int) -> None:
    """A joker takes all that the gang has gained since it had `opening` credits."""
    for taking in takings:
        territory = turn.game.territories[taking.territory]
        if taking.credits:
            why = territory.name if taking.dice else f"{territory.name}: {taking.result}"
            books.add_credits(turn, gang, taking.credits, why, taking.roll)
        elif taking.result and not taking.mishap:
            turn.tell(gang, f"{territory.name}: {taking.result}.", taking.roll)
        if also := boon_for(turn, territory, gang).yields:
            effects.apply(turn, gang, also, Subject(territory.name))
        if taking.recruit:
            recruit_free(turn, gang, taking.recruit)
        if taking.mishap:
            cost, dice_shown = ("", None) if taking.credits else (", and no credits", taking.roll)
            turn.tell(gang, f"A double at {territory.name}: an accident{cost}.", dice_shown, headline=True)
            effects.apply(turn, gang, boon_for(turn, territory, gang).on_double, Subject(territory.name))
    yields = [_income(turn, gang, each) for each in takings]
    turn.game.income += yields
    paid = [each for each in yields if each.credits]
    visit = f" {gang.visit.after_battle}" if gang.visit.after_battle else ""
    so_far = (each for each in turn.game.income if (each.gang, each.after) == (gang.id, gang.visit.after_battle))
    turn.record(INCOME, f"{turn.game.cycle} {gang.id}{visit}", [each for each in so_far if each.credits])
    for correction in turn.game.corrections.values():  # a request may wait for the Arbitrator past a Wrap-Up
        correction.income += (each for each in paid if each.territory == correction.original.territory)
    if any(taking.joker for taking in takings) and (income := gang.credits - opening):
        gang.visit.gambled_away += income
        books.add_credits(turn, gang, -income, "Lost to the joker")
        turn.headline(gang, f"Drew a joker, and lost {income} credits of income.")


class LandWindfalls(Step, frozen=True):
    """Pay income lost at cards to the rival, after everyone has shopped, so the order of clicks changes nothing.

    Deaths at the Doc wait until now for the same reason.
    """

    def run(self, turn: Turn) -> None:
        for gang in turn.game.gangs.values():
            gang.corpses, gang.visit.late_corpses = gang.corpses + gang.visit.late_corpses, 0
            lost, gang.visit.gambled_away = gang.visit.gambled_away, 0
            for rival in turn.draw(gang, turn.rivals(gang), 1, "windfall") if lost else ():
                books.add_credits(turn, rival, lost, f"Won from {gang.name} at cards")
                turn.headline(rival, f"Won {lost} credits from {gang.name} at cards.")
