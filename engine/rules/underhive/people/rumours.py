"""The Blabbermouth and the Graffiti Artist. What they do to a rival waits until just before the titles."""

from functools import partial

from engine.model.bends import Bend
from engine.model.effects import Subject
from engine.model.gang import Gang, Rumour
from engine.model.questions import Default, Option, PickOne, Question, Tone
from engine.rules.kernel.steps import Decision, Step, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_reputation
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.gangs.influences import bend_value
from engine.rules.underhive.heat import SAFE_HEAT, add_heat

_GRAFFITI_WORKS_ON = 3


def _start_rumour(turn: Turn, gang: Gang, rival: Gang, *, smear: bool = False) -> None:
    gang.rumours.append(Rumour(rival.id, smear))
    what = "lose D3 reputation" if smear else "gain D3 Heat"
    turn.tell(gang, f"The word goes out: {rival.name} will {what} just before the titles.")


def _rival_options(turn: Turn, gang: Gang, *, smear: bool = False) -> list[Option]:
    return [
        Option(
            str(rival.id),
            rival.name,
            partial(_start_rumour, turn, gang, rival, smear=smear),
            detail=f"Reputation {reputation_of(turn, rival)}" if smear else f"Heat {rival.heat}",
        )
        for rival in turn.rivals(gang)
    ]


class Blabbermouth(TableRule, frozen=True):
    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        rivals = turn.rivals(gang)
        if not bend_value(turn, gang, Bend.HEAT_PERCENT, 100):
            turn.tell(gang, "finds nobody to listen this cycle.", lead="Blabbermouth")
        elif len(rivals) == 1:
            _start_rumour(turn, gang, rivals[0])
        else:
            turn.then_for(gang, ChooseGossip())


class ChooseGossip(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not (rivals := turn.rivals(gang)):
            return None
        return Question(
            "Whom does the Blabbermouth talk about?",
            [f"That gang gains D3 Heat before this cycle's Heat check. Over {SAFE_HEAT} brings a raid."],
            entry=PickOne("gang", _rival_options(turn, gang)),
            default=Default(
                "The Blabbermouth talks about a rival picked by chance.",
                lambda: _start_rumour(turn, gang, turn.draw(gang, rivals, 1, "gossip")[0]),
            ),
        )


class GraffitiArtist(TableRule, frozen=True):
    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        roll = turn.roll(gang, "D6", "graffiti")
        works = roll.total >= _GRAFFITI_WORKS_ON
        turn.tell(gang, "has a wall ready." if works else "is chased off this time.", roll, lead="Graffiti Artist")
        if works:
            turn.then_for(gang, ChooseGraffiti())


class ChooseGraffiti(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question:
        def propaganda() -> None:
            roll = turn.roll(gang, "D3", "propaganda")
            add_reputation(turn, gang, roll.total, "Propaganda Campaign", roll)

        rivals = _rival_options(turn, gang, smear=True)
        return Question(
            "What does the Graffiti Artist paint?",
            ["Propaganda gains you D3 reputation. Or pick a rival to smear, and it loses D3."],
            [Option("propaganda", "Propaganda", propaganda, tone=Tone.MAIN)],
            PickOne("gang to smear", rivals) if rivals else None,
            default=Default("The Graffiti Artist paints propaganda.", propaganda),
        )


class LandRumours(Step, frozen=True):
    def run(self, turn: Turn) -> None:
        gangs = turn.game.gangs
        for gang in (gangs[number] for number in dict.fromkeys([*turn.game.order, *gangs]) if number in gangs):
            rumours, gang.rumours = gang.rumours, []
            for rumour in rumours:
                if target := gangs.get(rumour.target):
                    _land(turn, gang, target, smear=rumour.smear)


def _land(turn: Turn, gang: Gang, target: Gang, *, smear: bool) -> None:
    roll = turn.roll(gang, "D3", "smear" if smear else "rumour")
    why = f"{'Smeared' if smear else 'Informed on'} by {gang.name}"
    if smear:
        add_reputation(turn, target, -roll.total, why, roll)
    else:
        add_heat(turn, target, roll.total, why, roll)
    turn.headline(target, f"{why}.")
