"""The Seek roll for Rare and Illegal goods: one a cycle, helped by the Leader's Cool, at a risk of Heat."""

from fractions import Fraction
from functools import partial

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.odds import percent, total_chances
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone, confirm
from engine.model.story import Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.abilities import abilities_held
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS
from engine.rules.necromunda.gangs.holdings import reputation_of, type_of
from engine.rules.necromunda.gangs.influences import bend_value, bender, benders
from engine.rules.necromunda.gangs.useful_lies import (
    WRAP_UP_LIE,
    PayWhisperMerchant,
    can_lie_in_the_wrap_up,
    tell_a_lie,
    terms_of_a_lie,
)
from engine.rules.necromunda.trade.prices import Market
from engine.rules.underhive.heat import charge_heat

_NOTICED_AT = 12
_NOTICED = "Asked too many questions at the Trading Post"
_HEAT = 2
_REPUTATION_PER_POINT = 10
_PLAIN, _WITH_COOL = "2D6", "2D6+D6"


def _chance(dice: str, at_least: int) -> Fraction:
    return sum((chance for total, chance in total_chances(dice).items() if total >= at_least), Fraction(0))


def _bonuses(scene: Scene, gang: Gang) -> dict[str, int]:
    """The Seek roll's bonuses, by source. Two from the same source do not stack."""
    abilities = scene.tables.of(Skills).seek_bonus
    bonuses = {"reputation": reputation_of(scene, gang) // _REPUTATION_PER_POINT}
    bonuses |= {source.name: source.bends[Bend.SEEK_BONUS] for source in benders(scene, gang, Bend.SEEK_BONUS)}
    bonuses |= {ability: abilities[ability] for ability in abilities_held(gang, abilities)}
    return {source: bonus for source, bonus in bonuses.items() if bonus}


def _negotiator(gang: Gang) -> Fighter | None:
    """With no roster, the gang is taken to have its usual Leader."""
    leader = gang.leader if gang.fighters else Fighter(0, "your Leader", Rank.LEADER, 0)
    return leader if leader and not leader.unfit and not leader.convalescing else None


def _known_cool(scene: Scene, gang: Gang, leader: Fighter) -> int:
    """The negotiator's Cool, or 0 if the player must be asked. The gang type's usual Cool is assumed until an advance
    or injury may have changed it.
    """
    changed = "Cl" in leader.advances or leader.injuries
    return leader.profile.get("Cl") or (0 if changed else type_of(scene, gang).leader_cool)


def _risk(scene: Scene, gang: Gang, cool: int | None) -> str:
    """The chance of being noticed, with one Cool test or with none."""
    needed = _NOTICED_AT - sum(_bonuses(scene, gang).values())
    passes = _chance("2D6", cool) if cool else Fraction(0)
    return percent(passes * _chance(_WITH_COOL, needed) + (1 - passes) * _chance(_PLAIN, needed))


def _heat(scene: Scene, gang: Gang) -> int:
    return _HEAT * bend_value(scene, gang, Bend.HEAT_PERCENT, 100) // 100


def found_so_far(scene: Scene, gang: Gang) -> str:
    if gang.visit.seek_total is None:
        return "Common goods need no roll. For Rare or Illegal ones, Seek first."
    market = Market(scene, gang)
    rare, illegal = market.reach(illegal=False), market.reach(illegal=True)
    return (
        f"Your Seek roll finds Rare goods up to {rare}, and {f'Illegal up to {illegal}' if illegal else 'no Illegal'}."
    )


def seek_question(turn: Turn, gang: Gang, afterwards: Act, cool: int = 0) -> Question:
    """Ask about the Seek roll. `cool` is the value that the player has just entered, if any."""
    leader = _negotiator(gang)
    told = bool(cool)
    cool = (cool or _known_cool(turn, gang, leader)) if leader else 0

    def ask_cool(name: str) -> Question:
        best, worst = STAT_LIMITS["Cl"]
        then = partial(seek_question, turn, gang, afterwards)
        choices = [Option(str(value), f"{value}+", more=partial(then, value)) for value in range(best, worst + 1)]
        return Question(
            f"What is {name}'s Cool?", ["I will remember it." if gang.fighters else ""], entry=PickOne("Cool", choices)
        )

    if leader and not cool:
        return ask_cool(leader.name)

    def seek() -> None:
        if leader and told:
            leader.profile["Cl"] = cool
        passed = bool(leader) and _test_cool(turn, gang, cool)
        if leader and not passed and bender(turn, gang, Bend.SEEK_COOL_REROLL):
            turn.then_for(gang, RerollCool(cool))
        else:
            _roll_seek(turn, gang, passed)
        afterwards()

    bonuses = "".join(f" + {bonus} ({source})" for source, bonus in _bonuses(turn, gang).items())
    lines: Lines = [
        f"One roll a cycle: 2D6{bonuses}. The total is the highest rarity that you can buy.",
        f"Add a D6 if {leader.name} passes a Cool test ({cool}+)." if leader else "No fit Leader, so no Cool test.",
        f"A total of {_NOTICED_AT} or more brings {heat} Heat next cycle. The risk is {_risk(turn, gang, cool)}."
        if (heat := _heat(turn, gang))
        else "It brings no Heat this cycle.",
    ]
    options = [Option("roll", "Roll", seek, tone=Tone.MAIN)]
    if leader and not told:
        options.append(Option("cool", "Correct the Cool", more=partial(ask_cool, leader.name)))
    return Question("Seek Rare and Illegal goods", lines, options)


def _test_cool(turn: Turn, gang: Gang, cool: int) -> bool:
    test = turn.roll(gang, "2D6", "cool")
    turn.tell(gang, f"The Leader {'passes' if test.total >= cool else 'fails'} a Cool test ({cool}+).", test)
    return test.total >= cool


def _roll_seek(turn: Turn, gang: Gang, kept_cool: bool) -> None:
    roll = turn.roll(gang, _WITH_COOL if kept_cool else _PLAIN, "seek", sum(_bonuses(turn, gang).values()))
    gang.visit.seek_total, gang.visit.seek_lowest = roll.total, min(roll.faces)
    turn.tell(gang, "Seek roll", roll)
    if roll.total >= _NOTICED_AT:
        charge_heat(turn, gang, _HEAT, _NOTICED)


def lie_options(turn: Turn, gang: Gang, afterwards: Act) -> list[Option]:
    rolled = gang.visit.seek_total
    if rolled is None or gang.visit.seek_lowest == 6 or not can_lie_in_the_wrap_up(gang):
        return []
    total = rolled + 6 - gang.visit.seek_lowest
    noticed = rolled < _NOTICED_AT <= total

    def lie() -> None:
        gang.used.append(WRAP_UP_LIE)
        tell_a_lie(turn, gang, "the Seek roll")
        gang.visit.seek_total = total
        if noticed:
            charge_heat(turn, gang, _HEAT, _NOTICED)
        turn.then_for(gang, PayWhisperMerchant())
        afterwards()

    def ask() -> Question:
        heat = f"That brings {_heat(turn, gang)} Heat next cycle." if noticed and _heat(turn, gang) else ""
        return confirm(f"Raise the Seek roll from {rolled} to {total}?", [terms_of_a_lie(gang), heat], lie)

    return [Option("lie", "Tell a useful lie", more=ask)]


class RerollCool(Decision, frozen=True):
    """Offer to re-roll the Cool test. It is never automatic, because the extra die risks Heat."""

    cool: int

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.rerolls

    def ask(self, turn: Turn, gang: Gang) -> Question:
        def reroll() -> None:
            _roll_seek(turn, gang, _test_cool(turn, gang, self.cool))

        lines: Lines = [f"The test ({self.cool}+) failed, but you may re-roll it once. A pass adds a D6 to Seek."]
        if heat := _heat(turn, gang):
            plain, bold = _risk(turn, gang, None), _risk(turn, gang, self.cool)
            lines.append(f"The risk of {heat} Heat is {plain} as it stands, or {bold} if you re-roll.")
        stand = partial(_roll_seek, turn, gang, False)
        options = [Option("reroll", "Re-roll", reroll), Option("stand", "Let it stand", stand, tone=Tone.MAIN)]
        return Question(
            "Re-roll the Cool test?", lines, options, default=Default("The failed Cool test stands.", stand)
        )
