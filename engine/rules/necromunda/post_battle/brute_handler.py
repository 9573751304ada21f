"""A Brute Handler trains one Brute a cycle."""

from functools import partial

from engine.model.effects import Subject
from engine.model.fighter import Fighter, Rank
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, Question, nothing
from engine.rules.kernel.steps import Decision, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS, add_xp, fighter_option


def _brutes(gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.fit_fighters if fighter.rank is Rank.BRUTE]


def _train(turn: Turn, gang: Gang, brute: Fighter, willpower: int) -> None:
    brute.profile["Wil"] = willpower
    test = turn.roll(gang, "2D6", "brute willpower")
    if test.total >= willpower:
        turn.tell(gang, f"passes Willpower {willpower}+, and ignores the Brute Handler.", test, lead=brute.name)
    else:
        turn.tell(gang, f"fails Willpower {willpower}+, and heeds the Brute Handler.", test, lead=brute.name)
        lesson = turn.roll(gang, "D3", "brute training")
        add_xp(turn, gang, brute, lesson.total, "is trained.", lesson)


class HandleBrute(TableRule, frozen=True):
    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        match _brutes(gang):
            case [brute] if "Wil" in brute.profile:
                _train(turn, gang, brute, brute.profile["Wil"])
            case _:
                turn.then_for(gang, ChooseBrute())


class ChooseBrute(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        def ask_willpower(brute: Fighter) -> Question:
            best, worst = STAT_LIMITS["Wil"]
            choices = [Option(str(n), f"{n}+", partial(_train, turn, gang, brute, n)) for n in range(best, worst + 1)]
            return Question(f"What is {brute.name}'s Willpower?", entry=PickOne("Willpower", choices))

        choices = [
            fighter_option(brute, partial(_train, turn, gang, brute, brute.profile["Wil"]))
            if "Wil" in brute.profile
            else fighter_option(brute, more=partial(ask_willpower, brute))
            for brute in _brutes(gang)
        ]
        if not choices:
            return None
        ready = (Default(f"{choice.label} is trained.", choice.do) for choice in choices if choice.do)
        return Question(
            "Brute Handler",
            ["Pick a Brute to train. If it fails a Willpower test, it gains D3 XP."],
            [Option("skip", "Skip", nothing)],
            PickOne("Brute", choices),
            default=next(ready, Default("No Brute is trained.", nothing)),
        )
