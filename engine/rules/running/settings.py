"""The campaign's house rules, in plain words, and those that any kind of campaign can offer."""

from functools import partial

from engine.model.questions import Option, PickOne, Question
from engine.model.settings import PickUps
from engine.model.story import Line
from engine.rules.kernel.ruleset import Setting, ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.running.starting_credits import starting_credits_option

SELLING_CAPTIVES = Setting(
    "anyone_sells_captives",
    "Who may sell captives",
    "The rulebooks disagree on whether Outlaws can deal with the Guilders.",
    {False: "Law-Abiding gangs", True: "Any gang"},
)
PICK_UPS = Setting(
    "pick_ups",
    "Pick-up games",
    "Games outside the cycle. They count like any other battle, but nothing is at stake.",
    {PickUps.ALLOWED: "Allowed", PickUps.APPROVED: "The Arbitrator approves", PickUps.NEVER: "Never"},
)


class SettingsMenu(Menu, frozen=True):
    role = MenuRole.SETTINGS
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        settings = ruleset_of(turn.game).settings
        now = {setting.field: setting.values[getattr(turn.game.settings, setting.field)] for setting in settings}
        choices = [
            Option(each.field, each.label, more=partial(_values, turn, each), detail=now[each.field])
            for each in settings
        ]
        choices.append(starting_credits_option(turn))
        lines = [Line(choice.detail, lead=f"{choice.label}:") for choice in choices]
        return Question("Campaign settings", [*lines], entry=PickOne("setting", choices))


def _values(turn: Turn, setting: Setting) -> Question:
    def change(value: object) -> None:
        if getattr(turn.game.settings, setting.field) != value:
            with turn.override(f"{setting.label}: {setting.values[value]}", setting.meaning):
                setattr(turn.game.settings, setting.field, value)

    options = [
        Option(f"v{n}", label, partial(change, value), barred=setting.barred(turn, value))
        for n, (value, label) in enumerate(setting.values.items())
    ]
    return Question(setting.label, [setting.meaning, setting.note(turn)], options)
