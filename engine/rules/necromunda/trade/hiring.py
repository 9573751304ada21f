"""Hiring and retiring fighters and hangers-on."""

from functools import partial

from engine.model.catalogues import HangerOn, HangersOn
from engine.model.effects import Subject
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.limits import clean_name, read_number
from engine.model.names import find, fold
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone, confirm, nothing
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Link
from engine.model.trade import Budget
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.budgets import budgets_of, draw_on
from engine.rules.necromunda.gangs.disguise import deals_as
from engine.rules.necromunda.gangs.fighters import (
    draw_a_follower,
    enlist,
    fighter_option,
    name_for_a_recruit,
    remove_fighter,
)
from engine.rules.necromunda.gangs.holdings import reputation_of, type_of
from engine.rules.necromunda.roster_sync.composition import composition_warnings
from engine.rules.necromunda.roster_sync.naming import NameRecruits, naming_question, unnamed_recruits
from engine.rules.necromunda.roster_sync.paying import spend_unless_owed
from engine.rules.necromunda.tables.effects import apply

_RETINUE = (Rank.HANGER_ON, Rank.BRUTE)  # these share one cap
_LARGEST_RETINUE = 5
_REPUTATION_PER_PLACE = 5


def _retinue(gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.fighters.values() if fighter.rank in _RETINUE]


def _retinue_cap(scene: Scene, gang: Gang) -> int:
    places = reputation_of(scene, gang) // _REPUTATION_PER_PLACE
    return max(1, places) if type_of(scene, gang).fewer_hangers_on else min(_LARGEST_RETINUE, places + 1)


def _cap_text(scene: Scene, gang: Gang) -> str:
    cap, kept = _retinue_cap(scene, gang), len(_retinue(gang))
    return f"Hangers-on and Brutes: a reputation of {reputation_of(scene, gang)} allows {cap}, and you have {kept}."


def _for_recruits(scene: Scene, gang: Gang) -> list[Budget]:
    return [budget for budget in budgets_of(scene, gang) if budget.recruits]


def _cannot_hire(scene: Scene, gang: Gang, rank: Rank, cost: int, kind: HangerOn | None) -> str:
    if rank is Rank.LEADER and gang.leader:
        return f"A gang has one Leader, and yours is {gang.leader.name}."
    if rank is Rank.HIRED_GUN:
        return "Hired guns are taken on for one battle, from its card."
    if kind:
        if kind.name in gang.memory.shunned_by:
            return f"No {kind.name} will work for a gang that left one unpaid."
        if kind.alignment and not deals_as(scene, gang, kind.alignment):
            return f"{kind.name}: only {kind.alignment} gangs can hire one."
        if sum(scene.tables.of(HangersOn).kind_of(one) is kind for one in _retinue(gang)) >= kind.most:
            return f"{kind.name}: a gang can have {kind.most} at most."
    if rank in _RETINUE and len(_retinue(gang)) >= _retinue_cap(scene, gang):
        return _cap_text(scene, gang)
    return books.cannot_afford(gang, cost - sum(budget.credits for budget in _for_recruits(scene, gang)))


def hire_question(turn: Turn, gang: Gang) -> Question:
    gang_type, hangers_on = type_of(turn, gang), turn.tables.of(HangersOn)

    def hire(name: str, rank: Rank, cost: int, kind: HangerOn | None = None, type: str = "") -> None:
        if barred := _cannot_hire(turn, gang, rank, cost, kind):
            raise Refusal(barred)
        fighter = enlist(gang, name_for_a_recruit(gang, name), rank, cost, kind.name if kind else type)
        due, drawn = draw_on(gang, _for_recruits(turn, gang), cost, fighter.name)
        for line in drawn:
            turn.tell(gang, line)
        spend_unless_owed(turn, gang, due, f"Hired {fighter.name}")
        turn.headline(gang, f"Hired {fighter.name}.")
        if fighter in unnamed_recruits(gang):
            naming = Link("Name them…", NameRecruits().ref)
            turn.outcome.reply = Card(Kind.TRADE, "Your recruit has no name yet", links=[naming])
        draw_a_follower(turn, gang, fighter)
        if kind:
            apply(turn, gang, kind.on_hire, Subject(kind.name))

    def listed_cost(kind: HangerOn) -> int:
        return kind.cost_to(gang_type.house)

    def hire_described(values: list[str]) -> None:
        words = {fold(word): (word, rank) for rank, own in gang_type.ranks.items() for word in own}
        words |= {fold(kind.name): (kind.name, Rank.HANGER_ON) for kind in hangers_on.hangers_on}
        words |= {fold(rank.label): (rank.label, rank) for rank in Rank}
        word, rank = find(values[1], words.values(), lambda pair: pair[0], "rank")
        name = clean_name(values[0], "The fighter's name")
        kind = hangers_on.named(word) or hangers_on.named(name) if rank is Rank.HANGER_ON else None
        cost = max(read_number(values[2], "The cost"), listed_cost(kind) if kind else 0)
        hire(name, rank, cost, kind, "" if word == rank.label else word)
        if cost < (usual := gang_type.least_cost(rank)):
            warning = f"{name} was hired for {cost}, but a {rank.label} of {gang_type.name} costs at least {usual}."
            turn.tell(gang, f"{warning} If that is a slip, put it right with /fighter edit.")
            turn.headline(gang, warning)

    def listed_option(label: str, rank: Rank, cost: int, kind: HangerOn | None = None) -> Option:
        return Option(
            label,
            label,
            partial(hire, label if kind else f"New {label}", rank, cost, kind),
            detail=f"{cost} credits. {kind.text if kind else 'Without gear.'}".strip(),
            barred=_cannot_hire(turn, gang, rank, cost, kind),
        )

    base_costs = ((Rank.GANGER, gang_type.ganger_cost), (Rank.JUVE, gang_type.juve_cost))
    choices = [listed_option(rank.label, rank, cost) for rank, cost in base_costs if cost]
    choices += (listed_option(kind.name, Rank.HANGER_ON, listed_cost(kind), kind) for kind in hangers_on.hangers_on)
    fields = [Field("Name", "Rook"), Field("Rank, such as Ganger, Champion or Brute", "Ganger"), Field("Cost", "50")]
    form = Question(
        "Hire by name",
        ["Give the cost with their gear. A listed hanger-on costs at least their price."],
        entry=Form("Hire", fields, hire_described),
    )
    options = [Option("other", "Hire by name", more=lambda: form)]
    if unnamed_recruits(gang):
        options.append(Option("name", "Name your recruits", more=partial(naming_question, turn, gang)))
    return Question(
        "Hire",
        [
            f"You have {gang.credits:,} credits. Pick one to hire them.",
            *(f"{budget.why} pays first, and has {budget.credits:,}." for budget in _for_recruits(turn, gang)),
            _cap_text(turn, gang),
            *composition_warnings(gang),
        ],
        options,
        PickOne("fighter", choices),
    )


def retirable(gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.fighters.values() if not fighter.captivity]


def retirement_choices(turn: Turn, gang: Gang, fighters: list[Fighter]) -> list[Option]:
    def retire(fighter: Fighter) -> None:
        if fighter.member:
            remove_fighter(turn, gang, fighter, "retires", "kept", dead=False)
        else:
            remove_fighter(turn, gang, fighter, "is dismissed", dead=False)

    def ask(fighter: Fighter) -> Question:
        terms = f"They leave for good, {'and their gear goes to the stash' if fighter.member else 'with their gear'}."
        return confirm(f"Let {fighter.name} go?", [terms], partial(retire, fighter), tone=Tone.DANGER)

    def option(fighter: Fighter) -> Option:
        choice = fighter_option(fighter, more=partial(ask, fighter))
        for terms in fighter.terms_in(turn.game.cycle):
            if terms.stays:
                choice.barred = f"{terms.why}: {fighter.name} stays until the end of cycle {terms.until}."
        return choice

    return [option(fighter) for fighter in fighters]


class TrimRetinue(Decision, frozen=True):
    """A gang whose reputation no longer supports its hangers-on and Brutes must let some go."""

    refused: bool = False  # the Arbitrator has been asked, and said no

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        retinue = _retinue(gang)
        present = [fighter for fighter in retinue if not fighter.captivity]
        if not present or len(retinue) <= _retinue_cap(turn, gang):
            return None

        def appeal() -> None:
            turn.tell(gang, "Asks to keep more hangers-on and Brutes than its reputation allows.", headline=True)
            if not turn.open_decisions(RuleOnRetinue, gang=gang.id):
                turn.open(None, RuleOnRetinue(gang.id))

        again = partial(turn.then_for, gang, self)
        return Question(
            "Too many hangers-on",
            [_cap_text(turn, gang), "Pick one to let go."],
            [] if self.refused else [Option("keep", "Ask the Arbitrator", appeal)],
            PickOne("fighter", [each.followed_by(again) for each in retirement_choices(turn, gang, present)]),
            default=Default("It keeps too many hangers-on and Brutes until the Arbitrator rules.", appeal, risky=True),
        )


class RuleOnRetinue(Ruling, frozen=True):
    gang: int

    def ask(self, turn: Turn) -> Question | None:
        if not (gang := turn.game.gangs.get(self.gang)):
            return None
        trim = partial(turn.open, gang, TrimRetinue(refused=True))
        return Question(
            f"May {gang.name} keep its hangers-on?",
            [f"With Brutes it has {len(_retinue(gang))}, and its reputation allows {_retinue_cap(turn, gang)}."],
            [
                override_option(turn, "allow", "Allow it", f"{gang.name} keeps its hangers-on this cycle", nothing),
                override_option(turn, "refuse", "Refuse it", f"{gang.name} must let a hanger-on go", trim),
            ],
            default=Default(f"{gang.name} keeps its hangers-on this cycle.", nothing),
        )
