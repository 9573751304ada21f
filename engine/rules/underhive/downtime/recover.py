"""Recover, and the Inspirational Speech."""

from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.questions import Default, PickSome, Question
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.fighters import fighter_option, picked


def patients(scene: Scene, gang: Gang) -> list[Fighter]:
    """Those whom rest can help: not a captive, a Critical Injury, or one who is due out before any battle."""
    due_out = scene.game.cycle if scene.game.past_actions(gang.id) else 0
    return [
        fighter
        for fighter in gang.fighters.values()
        if fighter.recovery_until > due_out and not (fighter.captivity or fighter.critical)
    ]


def recover(turn: Turn, gang: Gang, bonus: bool) -> None:
    if bonus:
        gang.inspired, gang.inspired_in = True, turn.game.cycle
        turn.tell(gang, "Re-roll failed Cool and Bottle checks in your next battle.", lead="Inspirational Speech:")
    resting = patients(turn, gang)
    if not resting:
        turn.tell(gang, "Rested, with nobody in Recovery to nurse.", headline=True)
        return
    beds = turn.roll(gang, "D6", "recover")
    turn.tell(gang, f"Up to {counted(beds.total, 'fighter')} can leave Recovery.", beds)
    if len(resting) <= beds.total:
        _discharge(turn, gang, resting)
    else:
        turn.then_for(gang, ChoosePatients(beds.total))


def _discharge(turn: Turn, gang: Gang, fighters: list[Fighter]) -> None:
    for fighter in fighters:
        fighter.recovery_until = 0
    turn.tell(gang, f"Nursed {listed(fighter.name for fighter in fighters)} out of Recovery.", headline=True)


class ChoosePatients(Decision, frozen=True):
    count: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        # Those who would be out longest come first, and then the dearest.
        resting = sorted(patients(turn, gang), key=lambda fighter: (-fighter.recovery_until, -fighter.cost))
        if not resting:
            return None
        choices = [
            fighter_option(fighter, detail=f"Out until the Wrap-Up of cycle {fighter.recovery_until}")
            for fighter in resting
        ]
        most = min(self.count, len(resting))
        return Question(
            "Who leaves Recovery?",
            [f"Pick up to {counted(most, 'fighter')}."],
            entry=PickSome("fighter", choices, lambda keys: _discharge(turn, gang, picked(gang, keys)), most=most),
            default=Default(
                f"Out of Recovery: {listed(fighter.name for fighter in resting[:most])}.",
                lambda: _discharge(turn, gang, resting[:most]),
            ),
        )
