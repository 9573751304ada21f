"""Tend to Wounded: a Critical Injury is treated by the Doc, or kills."""

from functools import partial

from engine.model.bends import Bend
from engine.model.catalogues import Skills
from engine.model.dice import Roll
from engine.model.effects import Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.odds import row_chances
from engine.model.questions import Act, Default, Option, PickOne, Question, Tone, confirm
from engine.model.story import Line, Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.abilities import with_ability
from engine.rules.necromunda.gangs.fighters import fighter_option, has_died, picked, remove_fighter
from engine.rules.necromunda.gangs.hangers_on import sell_the_body
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.gangs.influences import bend_total
from engine.rules.necromunda.post_battle.actions import lacks_an_action, use_an_action
from engine.rules.necromunda.tables.effects import roll_on

_FREE_VISIT = "free doc visit"
_ESCORTED = "escorted to the doc by"
_FEE_WAIVED = "doc fee waived by"
_FEE_REROLLED = "doc fee re-rolled for"


def _needs_doc(fighter: Fighter) -> bool:
    return fighter.critical and not fighter.captivity


def _free_visits(scene: Scene, gang: Gang) -> int:
    return max(0, bend_total(scene, gang, Bend.FREE_DOC_VISITS) - gang.used.count(_FREE_VISIT))


def _odds(scene: Scene, table: str) -> Lines:
    results = scene.tables[table]
    chances = row_chances(results)
    return [
        Line(row.text or row.name, lead=f"{chances[row.name].numerator} in {chances[row.name].denominator}:")
        for row in results.rows
    ]


class VisitDoc(GangStep, frozen=True):
    """Every fee is rolled before anyone is treated."""

    def run(self, turn: Turn, gang: Gang) -> None:
        dice = type_of(turn, gang).doc_fee
        patients = filter(_needs_doc, gang.fighters.values())
        if fees := {patient.id: turn.roll(gang, dice, "doc fee") for patient in patients}:
            turn.then_for(gang, PayDoc(fees | _waived(turn, gang, fees)))


def _waived(turn: Turn, gang: Gang, fees: dict[int, Roll]) -> dict[int, Roll]:
    """Gear that pays for a visit pays for the dearest."""
    gear = [(name, one) for name in turn.tables.of(Skills).free_doc_fee for one in with_ability(gang, name)]
    unused = [(name, one) for name, one in gear if f"{_FEE_WAIVED} {one.id}" not in gang.used]
    waived = {}
    for (name, bearer), patient in zip(unused, sorted(fees, key=lambda id: -fees[id].total), strict=False):
        gang.used += [f"{_FEE_WAIVED} {bearer.id}", f"{_FEE_REROLLED} {patient}"]
        turn.tell(gang, f"covers the Doc's fee for {gang.fighters[patient].name}.", lead=f"{bearer.name}'s {name}")
        waived[patient] = Roll(0)
    return waived


class PayDoc(Decision, frozen=True):
    fees: dict[int, Roll]

    def has_order(self, gang: Gang) -> bool:
        return gang.orders.doc

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        patients = [fighter for fighter in picked(gang, self.fees) if _needs_doc(fighter)]
        if not patients:
            return None
        visits = _free_visits(turn, gang)
        free, paid, untreated = self._triage(patients, visits, gang)

        def follow_triage() -> None:
            for patient in (*free, *paid):
                self._treat(turn, gang, patient, free=patient in free)
            _let_die(turn, gang, untreated)

        lines: Lines = [
            *(Line(f"{self._fee(one)} credits", self.fees[one.id].text, lead=f"{one.name}:") for one in patients),
            f"You have {gang.credits:,} credits. Anyone left untreated dies. With the Doc:",
            *_odds(turn, "doc"),
        ]
        if visits:
            lines += [f"You have {counted(visits, 'free visit')} to a Rogue Doc:", *_odds(turn, "rogue_doc")]
        if free:
            lines.append(f"Treating them together sends {_names(free)} to the Rogue Doc.")
        if gang.visit.actions is not None:
            escorts = counted(gang.visit.actions, "post-battle action")
            lines.append(f"Each patient needs a fit Leader or Champion as an escort. You have {escorts}.")
        if untreated and gang.visit.actions == len(paid):
            lines.append(f"Nobody is left to escort {_names(untreated)}.")
        elif untreated:
            lines.append(f"There is not enough to treat {_names(untreated)}. An ally could offer you credits first.")
        bill = sum(map(self._fee, paid))
        label = f"Treat {_names([*free, *paid]) if len(patients) == 1 else 'all you can' if untreated else 'everyone'}"
        treat = Option("treat", f"{label} ({bill} credits)", follow_triage, tone=Tone.MAIN)
        give_up = partial(
            confirm,
            f"Let {_names(patients)} die?",
            ["Their gear goes to the stash, except armour."],
            partial(_let_die, turn, gang, patients),
            tone=Tone.DANGER,
        )
        choices = [
            fighter_option(one, more=partial(self._ask_about, turn, gang, one), detail=f"{self._fee(one)} credits")
            for one in patients
        ]
        options = [treat] if free or paid else []
        options.append(Option("none", "Treat nobody", more=give_up, tone=Tone.DANGER if options else Tone.MAIN))
        return Question(
            "The Doc",
            lines,
            [*options, *self._reroll_options(turn, gang, patients)],
            PickOne("fighter", choices) if (free or paid) and (visits or len(patients) > 1) else None,
            default=_by_default([*free, *paid], untreated, bill, follow_triage),
        )

    def _reroll_options(self, turn: Turn, gang: Gang, patients: list[Fighter]) -> list[Option]:
        """Each wearer escorts one patient, who is somebody else, and no fee is rolled a third time."""
        escorts = [(name, one) for name in turn.tables.of(Skills).doc_fee_reroll for one in with_ability(gang, name)]
        escorts = [(name, one) for name, one in escorts if f"{_ESCORTED} {one.id}" not in gang.used]
        eligible = [one for one in patients if f"{_FEE_REROLLED} {one.id}" not in gang.used]
        if not (escorts and eligible):
            return []
        finery, escort = escorts[0]

        def reroll(patient: Fighter) -> None:
            gang.used += [f"{_ESCORTED} {escort.id}", f"{_FEE_REROLLED} {patient.id}"]
            fee = turn.roll(gang, type_of(turn, gang).doc_fee, "second doc fee")
            turn.tell(
                gang, f"shows off their {finery}: {patient.name}'s fee is now {fee.total}.", fee, lead=escort.name
            )
            turn.then_for(gang, PayDoc(self.fees | {patient.id: fee}))

        def ask() -> Question:
            choices = [
                fighter_option(one, partial(reroll, one), detail=f"{self._fee(one)} credits") for one in eligible
            ]
            terms = f"{escort.name} wears {finery}. The second roll stands, even if it is dearer."
            return Question("Re-roll whose fee?", [terms], entry=PickOne("fighter", choices))

        return [Option("reroll", "Re-roll a fee", more=ask)]

    def _fee(self, patient: Fighter) -> int:
        return self.fees[patient.id].total

    def _triage(
        self, patients: list[Fighter], visits: int, gang: Gang
    ) -> tuple[list[Fighter], list[Fighter], list[Fighter]]:
        """Split patients into free, paid and untreated, so as to treat the most: the dearest go free, then the cheapest
        are paid for.
        """
        dearest_first = sorted(patients, key=lambda patient: (-self._fee(patient), patient.cost))
        paid, untreated, credits = list[Fighter](), [], gang.credits
        for patient in reversed(dearest_first[visits:]):
            if self._fee(patient) <= credits and len(paid) != gang.visit.actions:
                credits -= self._fee(patient)
                paid.append(patient)
            else:
                untreated.append(patient)
        return dearest_first[:visits], paid, untreated

    def _ask_about(self, turn: Turn, gang: Gang, patient: Fighter) -> Question:
        def treat(free: bool) -> None:
            self._treat(turn, gang, patient, free=free)
            turn.then_for(gang, self)

        fee = self._fee(patient)
        barred = books.cannot_afford(gang, fee) or lacks_an_action(gang)
        options = [Option("pay", f"Pay {fee} credits", partial(treat, False), barred=barred)]
        if _free_visits(turn, gang):
            options.append(Option("free", "Use the Rogue Doc", partial(treat, True)))
        return Question(f"Treat {patient.name}?", [f"You have {gang.credits:,} credits."], options)

    def _treat(self, turn: Turn, gang: Gang, patient: Fighter, *, free: bool) -> None:
        if free:
            gang.used.append(_FREE_VISIT)
        else:
            use_an_action(gang)
            books.spend(turn, gang, self._fee(patient), f"The Doc's fee for {patient.name}", self.fees[patient.id])
        patient.critical = False
        roll_on(turn, gang, "rogue_doc" if free else "doc", Subject(fighter=patient.id))
        if patient.id in gang.fighters:
            turn.headline(gang, f"{patient.name} survives the Doc.")
        elif has_died(gang, patient.id):
            _after_a_death(turn, gang, patient)


def _names(patients: list[Fighter]) -> str:
    return listed(patient.name for patient in patients) if len(patients) <= 3 else counted(len(patients), "fighter")


def _by_default(treated: list[Fighter], untreated: list[Fighter], bill: int, triage: Act) -> Default:
    deaths = f"{listed(patient.name for patient in untreated)} will die untreated." if untreated else ""
    fee = f"{bill:,} credits" if bill else "free"
    visit = f"The Doc treats {_names(treated)} for {fee}, and may not save them." if treated else ""
    forecast = [
        f"{patient.name} is critically injured, and will die unless the gang can pay and the Doc saves them."
        for patient in (*treated, *untreated)
    ]
    return Default(f"{deaths} {visit}".strip(), triage, risky=bool(untreated), forecast=forecast)


def _let_die(turn: Turn, gang: Gang, patients: list[Fighter]) -> None:
    for patient in patients:
        remove_fighter(turn, gang, patient, "dies of untreated wounds", "salvaged")
        _after_a_death(turn, gang, patient)


def _after_a_death(turn: Turn, gang: Gang, patient: Fighter) -> None:
    """The death counts for the Corpse Farm of every gang in the battle that caused it."""
    sell_the_body(turn, gang, patient)
    for battle in reversed(turn.game.battles.values()):
        changes = battle.applied[gang.id].fighters if gang.id in battle.applied else []
        if any(each.before.id == patient.id and each.after and each.after.critical for each in changes):
            for witness in filter(None, map(turn.game.gangs.get, battle.gangs)):
                witness.visit.late_corpses += 1
            return
