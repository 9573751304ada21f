"""Choosing a Downtime action, and taking one."""

from collections.abc import Callable
from functools import partial

from engine.model.downtime import DowntimeActions
from engine.model.gang import Gang
from engine.model.names import counted
from engine.model.questions import Act, Default, Option, PickOne, Question
from engine.model.story import Kind
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.underhive.downtime.appeal import appeal
from engine.rules.underhive.downtime.clock_in import clock_in
from engine.rules.underhive.downtime.explore import cannot_explore, explore
from engine.rules.underhive.downtime.fortify import already_fortified, fortify
from engine.rules.underhive.downtime.lie_low import lie_low
from engine.rules.underhive.downtime.network import cannot_network, network
from engine.rules.underhive.downtime.recover import patients, recover
from engine.rules.underhive.heat import SAFE_HEAT

_ACTIONS: dict[str, Callable[[Turn, Gang, bool], None]] = {
    action.__name__: action for action in (clock_in, network, explore, fortify, appeal, lie_low, recover)
}


def downtime_name(scene: Scene, key: str) -> str:
    return scene.tables.of(DowntimeActions).actions[key].name


def downtime_options(scene: Scene, gang: Gang, *, bonus: bool) -> list[Option]:
    """An option for each of the seven actions. The caller sets what each one does."""
    barred = {"network": cannot_network(scene, gang, bonus), "explore": cannot_explore(gang)}
    if not bonus and gang.developed_with:
        taken = downtime_name(scene, gang.developed_with)
        barred[gang.developed_with] = f"You took {taken} with Develop this cycle. Pick another."
    remarks = {"fortify": "Done already." if already_fortified(gang, bonus) else ""}
    if not bonus:
        remarks["lie_low"] = f"Your Heat is {gang.heat}."
        waiting = len(patients(scene, gang))
        remarks["recover"] = f"It would bring {counted(waiting, 'fighter') if waiting else 'nobody'} back sooner."
    options = []
    for key, action in scene.tables.of(DowntimeActions).actions.items():
        summary = f"{action.bonus}: {action.bonus_summary}" if bonus else action.summary
        detail = f"{summary} {remarks.get(key, '')}".strip()
        options.append(Option(key, action.name, detail=detail, barred=barred.get(key, "")))
    return options


class TakeDowntime(GangStep, frozen=True):
    action: str
    bonus: bool

    def run(self, turn: Turn, gang: Gang) -> None:
        turn.topic = Kind.DOWNTIME
        if self.bonus:
            gang.developed_with = self.action
        _ACTIONS[self.action](turn, gang, self.bonus)


class ChooseDowntime(Decision, frozen=True):
    def stands(self, turn: Turn, gang: Gang) -> bool:
        return True

    def has_order(self, gang: Gang) -> bool:
        return bool(gang.orders.downtime)

    def ordered_answer(self, turn: Turn, gang: Gang, question: Question) -> Act | None:
        order = gang.orders.downtime
        if gang.heat > SAFE_HEAT and order != "lie_low":
            return None
        return next((each.do for each in question.every_option() if each.key == order and not each.barred), None)

    def ask(self, turn: Turn, gang: Gang) -> Question:
        options = {option.key: option for option in downtime_options(turn, gang, bonus=False)}
        for key, option in options.items():
            option.do = partial(turn.then_for, gang, TakeDowntime(key, bonus=False))
        harmless = ("clock_in", "lie_low" if gang.heat > SAFE_HEAT or not patients(turn, gang) else "recover")
        idle = next(options[key] for key in harmless if not options[key].barred)
        default = Default.taking(idle, "Its Downtime action")
        if gang.heat > SAFE_HEAT and idle.key != "lie_low":
            default.says, default.risky = f"{default.says} Its Heat of {gang.heat} is enough for a raid.", True
        raid = f"Your Heat is {gang.heat}. Over {SAFE_HEAT} at the end of this cycle brings a raid."
        return Question(
            "How do you spend your Downtime?",
            [f"You have {gang.credits:,} credits.", raid if gang.heat > SAFE_HEAT else ""],
            entry=PickOne("Downtime action", list(options.values())),
            default=default,
        )
