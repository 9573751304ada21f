"""The Underhive's Seek roll: one a cycle, helped by the Leader's Cool, at a risk of Heat."""

from fractions import Fraction
from functools import partial

from engine.model.bends import Bend
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.odds import percent, total_chances
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.model.story import Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.gangs.influences import bend_value, bender
from engine.rules.necromunda.trade.seeking import roll_seek, seek_bonuses
from engine.rules.underhive.heat import charge_heat

_NOTICED_AT = 12
_NOTICED = "Asked too many questions at the Trading Post"
_HEAT = 2
_PLAIN, _WITH_COOL = "2D6", "2D6+D6"


def _chance(dice: str, at_least: int) -> Fraction:
    return sum((chance for total, chance in total_chances(dice).items() if total >= at_least), Fraction(0))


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
    needed = _NOTICED_AT - sum(seek_bonuses(scene, gang).values())
    passes = _chance("2D6", cool) if cool else Fraction(0)
    return percent(passes * _chance(_WITH_COOL, needed) + (1 - passes) * _chance(_PLAIN, needed))


def _heat(scene: Scene, gang: Gang) -> int:
    return _HEAT * bend_value(scene, gang, Bend.HEAT_PERCENT, 100) // 100


def seek_question(turn: Turn, gang: Gang, cool: int = 0) -> Question:
    """Ask about the Seek roll. `cool` is the value that the player has just entered, if any."""
    leader = _negotiator(gang)
    told = bool(cool)
    cool = (cool or _known_cool(turn, gang, leader)) if leader else 0

    def ask_cool(name: str) -> Question:
        best, worst = STAT_LIMITS["Cl"]
        then = partial(seek_question, turn, gang)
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

    bonuses = "".join(f" + {bonus} ({source})" for source, bonus in seek_bonuses(turn, gang).items())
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
    roll_seek(turn, gang, _WITH_COOL if kept_cool else _PLAIN)


def _is_noticed(gang: Gang, total: int) -> bool:
    return (gang.visit.seek_total or 0) < _NOTICED_AT <= total


def answer_for_seeking(turn: Turn, gang: Gang, total: int) -> None:
    if _is_noticed(gang, total):
        charge_heat(turn, gang, _HEAT, _NOTICED)


def price_of_seeking(scene: Scene, gang: Gang, total: int) -> str:
    heat = _heat(scene, gang)
    return f"That brings {heat} Heat next cycle." if heat and _is_noticed(gang, total) else ""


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
