"""Changing a gang's titles, People of Interest, Heat due and preparations."""

from functools import partial

from engine.model.catalogues import Titles
from engine.model.gang import Fortification, Gang, HeatCharge, Person
from engine.model.questions import Option, PickOne, Question
from engine.rules.kernel.reasons import override_option
from engine.rules.kernel.turn import Turn
from engine.rules.underhive.people.contacts import MOST_PEOPLE, knows


def gang_overrides(turn: Turn, gang: Gang) -> list[Option]:
    return [
        Option("titles", "Titles", more=partial(_titles, turn, gang), detail=", ".join(gang.titles)),
        Option(
            "people",
            "People of Interest",
            more=partial(_people, turn, gang),
            detail=", ".join(p.name for p in gang.people),
        ),
        Option("due", "Heat due next cycle", more=partial(_heat_due, turn, gang)),
        Option("works", "Fortify, traps and speech", more=partial(_preparations, turn, gang)),
    ]


def _toggle(turn: Turn, gang: Gang, name: str, held: bool, act: partial[None], barred: str = "") -> Option:
    verb = "Take away" if held else "Give"
    what = f"{gang.name} {'loses' if held else 'gains'}: {name}"
    return override_option(turn, f"{verb} {name}", f"{verb} {name}", what, act, barred="" if held else barred)


def set_title(turn: Turn, gang: Gang, title: str, held: bool) -> None:
    gang.titles = [each for each in turn.tables.of(Titles).titles if (held if each == title else each in gang.titles)]
    turn.tell(gang, f"{'gains' if held else 'loses'} the title {title}.", lead=gang.name)


def _titles(turn: Turn, gang: Gang) -> Question:
    options = [
        _toggle(
            turn, gang, title, title in gang.titles, partial(set_title, turn, gang, title, title not in gang.titles)
        )
        for title in turn.tables.of(Titles).titles
    ]
    return Question(f"{gang.name}: titles", ["A change lasts until titles are next awarded."], options)


def _people(turn: Turn, gang: Gang) -> Question:
    def toggle(name: str) -> None:
        staying = [person for person in gang.people if person.name != name]
        gang.people = staying if knows(gang, name) else [*staying, Person(name, turn.game.cycle)]
        turn.tell(gang, "now works with the gang." if knows(gang, name) else "leaves the gang.", lead=name)

    full = f"A gang keeps {MOST_PEOPLE} at most. Take one away first." if len(gang.people) >= MOST_PEOPLE else ""
    names = dict.fromkeys([*(person.name for person in gang.people), *(row.name for row in turn.tables["people"].rows)])
    choices = [_toggle(turn, gang, name, knows(gang, name), partial(toggle, name), full) for name in names if name]
    return Question(
        f"{gang.name}: People of Interest",
        ["Taking one away this way draws no Heat."],
        entry=PickOne("person", choices),
    )


def _heat_due(turn: Turn, gang: Gang) -> Question:
    def forgive(charge: HeatCharge) -> None:
        gang.heat_due.remove(charge)
        turn.tell(gang, f"Struck from the bill: {charge.why} (+{charge.amount} Heat).")

    choices = [
        override_option(
            turn,
            f"{place} {charge.why}",
            charge.why,
            f"{gang.name}: Heat due",
            partial(forgive, charge),
            detail=f"+{charge.amount}",
        )
        for place, charge in enumerate(gang.heat_due)
    ]
    if not choices:
        return Question(f"{gang.name} has no deeds waiting to be billed")
    return Question("Strike which deed from the bill?", entry=PickOne("deed", choices))


def _preparations(turn: Turn, gang: Gang) -> Question:
    def option(label: str, field: str, value: object) -> Option:
        def change() -> None:
            setattr(gang, field, value)
            turn.tell(gang, f"{label}.", lead=gang.name)

        barred = "That is how it stands." if getattr(gang, field) == value else ""
        return override_option(turn, label, label, f"{gang.name}: ready for battle", change, barred=barred)

    return Question(
        f"{gang.name}: what carries to its next battle",
        options=[
            option("Not fortified", "fortification", Fortification.NONE),
            option("Fortified", "fortification", Fortification.FORTIFIED),
            option("Fortified, with traps", "fortification", Fortification.TRAPPED),
            option("Inspired", "inspired", True),
            option("Not inspired", "inspired", False),
        ],
    )
