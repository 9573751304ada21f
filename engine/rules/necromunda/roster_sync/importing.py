"""Importing a roster: the player's yes, the Arbitrator's where it is over the limit, and the change itself."""

from functools import partial

from msgspec.structs import replace

from engine.model.gang import Gang
from engine.model.names import counted, listed
from engine.model.questions import Default, Option, Question, Tone, nothing
from engine.model.refusal import Refusal
from engine.model.story import Card, Change, Kind, as_lines
from engine.readers.ranks import with_ranks
from engine.readers.roster import Roster, Status
from engine.readers.spellings import is_from_a_chem, lasting_injuries, misspelt_injuries, without_modifiers
from engine.rules.kernel.steps import Command, Decision, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.beasts import reunite, set_pets_waiting
from engine.rules.necromunda.gangs.books import add_reputation
from engine.rules.necromunda.gangs.fighters import remove_fighter
from engine.rules.necromunda.roster_sync.doubts import ask_about
from engine.rules.necromunda.roster_sync.marks import books_copied, copied_in, mark_gang
from engine.rules.necromunda.roster_sync.matching import match_fighters
from engine.rules.necromunda.roster_sync.merging import first_doubt
from engine.rules.necromunda.roster_sync.paying import offer_charge, settle_founding
from engine.rules.necromunda.roster_sync.planning import RATING, Plan, brought_along, lay_over, plan_for, preview
from engine.rules.necromunda.roster_sync.readings import Answers, Explanation
from engine.rules.necromunda.roster_sync.unknowns import ask_about_unknowns

_IMPORT_IT = "Import this roster?"


class ImportRoster(Command, frozen=True):
    roster: Roster

    def run(self, turn: Turn) -> None:
        offer_roster(turn, turn.acting_gang(), self.roster)


def offer_roster(turn: Turn, gang: Gang, roster: Roster) -> None:
    """A gang's first fighters go straight in. Any later roster waits for a yes, and replaces one that was waiting."""
    roster = with_ranks(roster, gang.type)
    roster.remarks = [*roster.remarks, *_unknown_injuries(turn, gang, roster)]
    plan = plan_for(turn, gang, roster)
    turn.close(ConfirmImport, gang=gang.id)
    turn.close(AcceptRoster, gang=gang.id)
    turn.show("")
    if plan.changes_nothing:
        lay_over(turn, gang, roster)  # the next roster is still compared with this one
        books_copied(turn, gang, roster)
        _reply(turn, "Nothing to change", ["That roster changes nothing."], plan)
    elif gang.fighters or not plan.founding:
        turn.show(turn.open(gang, ConfirmImport(gang.id, roster, bool(plan.merge.absent)), quiet=True))
    else:
        _submit(turn, gang, roster)


def _unknown_injuries(turn: Turn, gang: Gang, roster: Roster) -> list[str]:
    """A remark on the new injuries that no rule knows. One that could mean either of two on the table is refused."""
    table, matched, unknown = turn.tables["injuries"], match_fighters(gang, roster), []
    for position, entry in enumerate(roster.fighters):
        held = matched[position].injuries if position in matched else []
        for name in [] if entry.gone else lasting_injuries(entry.injuries or [], table, held):
            if name in held or table.named(name) or is_from_a_chem(name):
                continue
            if near := misspelt_injuries(without_modifiers(name), table):
                either = listed((row.name for row in near), "or")
                raise Refusal(f"{entry.name}: “{name}” could be {either}. Write it in full, and import again.")
            unknown.append(f"“{name}” for {entry.name}")
    said = f"Not on the {table.name} table, so kept with no effect: {listed(unknown)}. Check the spelling."
    return [said] if unknown else []


def _reply(turn: Turn, title: str, lines: list[str], plan: Plan) -> None:
    card = turn.outcome.reply = Card(Kind.GANG, title, as_lines([*lines]))
    card.add("Stays as the campaign has it", [*plan.merge.kept])
    card.add("Worth a look", [*plan.remarks])


def _submit(turn: Turn, gang: Gang, roster: Roster, answers: Answers = (), *, retire_absent: bool = False) -> None:
    plan = plan_for(turn, gang, roster, answers)
    if plan.needs_ruling:
        turn.open(None, AcceptRoster(gang.id, roster, plan.needs_ruling, answers))
        turn.tell(gang, "Its roster waits for the Arbitrator to accept it.")
        _reply(turn, "Sent to the Arbitrator", [f"{plan.needs_ruling} The roster counts once they accept it."], plan)
    else:
        _apply(turn, gang, roster, answers, retire_absent=retire_absent)
        if plan.founding:
            summary = (
                f"{counted(len(gang.fighters), 'fighter')}, rating {gang.rating:,}, {gang.credits:,} credits left."
            )
            names = f"{listed(fighter.name for fighter in gang.fighters.values())}." if gang.fighters else ""
            _reply(turn, f"{gang.name}: roster read", [summary, names], plan)


def _apply(
    turn: Turn, gang: Gang, roster: Roster, answers: Answers, *, accepted: bool = False, retire_absent: bool = False
) -> None:
    before, wealth, had_fighters = mark_gang(turn, gang), gang.wealth, bool(gang.fighters)
    plan = lay_over(turn, gang, roster, answers, retire_absent=retire_absent)
    with turn.story(Kind.GANG, f"{gang.name} updates its roster"):
        if had_fighters:
            for line in plan.merge.changes:
                turn.tell(gang, line.text, lead=line.lead)
        elif gang.fighters:
            led = f", led by {gang.leader.name}" if gang.leader else ""
            turn.tell(gang, f"{counted(len(gang.fighters), 'fighter')}{led}.")
        for fighter, status in plan.merge.gone:
            dead = status is Status.DEAD
            set_pets_waiting(gang, fighter)  # the roster itself says whether they are gone too
            remove_fighter(turn, gang, fighter, "dies" if dead else "retires", dead=dead)
        reunite(gang)
        for explanation in plan.account:
            turn.tell(gang, explanation)
        if plan.rating.before != gang.rating:
            turn.tell(gang, "", change=Change(RATING, plan.rating.before, gang.rating))
        if plan.founding or accepted:
            _pay_for_founding(turn, gang, roster, plan, accepted)
        else:
            offer_charge(turn, gang)
        if wealth != gang.wealth:
            turn.tell(gang, "", change=Change("Wealth", wealth, gang.wealth))
    copied_in(gang, before)
    books_copied(turn, gang, roster)
    ask_about_unknowns(turn, gang)


def _pay_for_founding(turn: Turn, gang: Gang, roster: Roster, plan: Plan, accepted: bool) -> None:
    credits, reputation = brought_along(turn, gang, roster, plan.owed) if accepted else (-plan.owed, 0)
    settle_founding(turn, gang, credits, "Brought along" if accepted else "Fighters and gear")
    if reputation:
        add_reputation(turn, gang, reputation, "Brought along")
        gang.sync.founding_reputation += reputation


class ConfirmImport(Decision, frozen=True):
    private = True
    link_label = _IMPORT_IT

    gang: int
    roster: Roster
    leaves_some_out: bool = False
    answers: Answers = ()

    def stands(self, turn: Turn, gang: Gang) -> bool:
        return True

    def ask(self, turn: Turn, gang: Gang) -> Question:
        if doubt := first_doubt(turn, gang, self.roster, self.answers):
            return ask_about(doubt, partial(self._go_on, turn, gang))
        submit = partial(_submit, turn, gang, self.roster, self.answers)
        options = [Option("confirm", "Confirm import", submit, tone=Tone.MAIN)]
        lines = ["Nothing changes until you confirm."]
        if self.leaves_some_out:
            retire = partial(submit, retire_absent=True)
            options.append(Option("retire", "Confirm, and retire those left out", retire, tone=Tone.DANGER))
            lines.append("If you renamed a fighter, cancel, rename them with /fighter edit, and import again.")
        options.append(Option("cancel", "Cancel", nothing))
        card = partial(preview, turn, gang, self.roster, self.answers)
        default = Default("The roster is not imported.", nothing)
        return Question(_IMPORT_IT, [*lines], options, default=default, card=card)

    def _go_on(self, turn: Turn, gang: Gang, answer: Explanation) -> None:
        turn.show(turn.open(gang, replace(self, answers=(*self.answers, answer)), quiet=True))


class AcceptRoster(Ruling, frozen=True):
    gang: int
    roster: Roster
    why: str
    answers: Answers = ()

    def ask(self, turn: Turn) -> Question | None:
        gang = turn.game.gangs.get(self.gang)
        if gang is None:
            return None
        accept = partial(self._accept, turn, gang)
        return Question(
            f"Accept the roster of {gang.name}?",
            [f"It is more than a new gang may have. {self.why}"],
            [
                Option("accept", "Accept", accept, tone=Tone.MAIN),
                Option("refuse", "Turn it down", partial(self._refuse, turn, gang), tone=Tone.DANGER),
            ],
            default=Default(f"The roster of {gang.name} is accepted. {self.why}", accept, risky=True),
            card=partial(preview, turn, gang, self.roster, self.answers),
        )

    def _accept(self, turn: Turn, gang: Gang) -> None:
        with turn.override(f"The roster of {gang.name} is accepted", self.why):
            _apply(turn, gang, self.roster, self.answers, accepted=True)

    def _refuse(self, turn: Turn, gang: Gang) -> None:
        with turn.override(f"The roster of {gang.name} is turned down", self.why):
            turn.tell(gang, "Send another with /gang import.")
