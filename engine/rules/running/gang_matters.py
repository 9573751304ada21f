"""What a player may do at any time without being asked: trade, petition, keep a deck, strike out notes."""

import zlib
from functools import partial

from engine.model.gang import Alignment, Gang, Note
from engine.model.limits import MAX_NOTE, clean_note
from engine.model.names import with_capital_article
from engine.model.questions import MOST_BUTTONS, Default, Field, Form, Option, PickOne, Question, Tone, overflow_of
from engine.model.story import Lines
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.steps import Menu, Ruling
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.pick_up import pick_up_options
from engine.rules.necromunda.battle.rescue import early_rescue_options
from engine.rules.necromunda.battle.tactics import deck_option
from engine.rules.necromunda.gangs.alignment import change_alignment
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.roster_sync.naming import NameRecruits, unnamed_recruits
from engine.rules.necromunda.trade.offers import Offers
from engine.rules.running.corrections.requests import correction_option
from engine.rules.running.pace.standing_orders import StandingOrdersMenu
from engine.rules.running.reach.ways import way_option

SET_ORDERS = "orders"


class GangMatters(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        options = [
            *pick_up_options(turn, gang),
            *ruleset_of(turn.game).business(turn, gang),
            Option(SET_ORDERS, "Standing orders", more=partial(StandingOrdersMenu().ask, turn)),
            Option("offers", "Offer a trade", more=partial(Offers().ask, turn)),
            deck_option(turn, gang),
            _petition_option(turn, gang),
            *early_rescue_options(turn, gang),
        ]
        if unnamed_recruits(gang):
            options.append(Option("name", "Name your recruits", more=partial(NameRecruits().ask, turn)))
        if gang.notes:
            options.append(Option("notes", "Strike out a note", more=partial(_notes, turn, gang)))
        options += [correction_option(turn, gang), way_option(turn)]
        return Question(f"{gang.name}: other business", options=options[:MOST_BUTTONS], entry=overflow_of(options))


def _notes(turn: Turn, gang: Gang) -> Question:
    def strike(note: Note) -> None:
        gang.notes.remove(note)
        turn.tell(gang, f"Note struck out: {note.text}")

    choices = [
        Option(
            f"{place}n{zlib.crc32(note.text.encode()):x}",
            note.text,
            partial(strike, note),
            detail=f"Cycle {note.cycle}",
        )
        for place, note in enumerate(gang.notes)
    ]
    return Question("Which note is done with?", entry=PickOne("note", choices))


def _petition_option(turn: Turn, gang: Gang) -> Option:
    wanted, kind = gang.alignment.opposite, type_of(turn, gang)

    def petition(values: list[str]) -> None:
        turn.tell(gang, f"petitions to become {wanted}.", lead=gang.name)
        turn.open(None, RuleOnPetition(gang.id, wanted, clean_note(values[0])))

    barred = ""
    if kind.fixed_alignment is gang.alignment:
        barred = f"{with_capital_article(kind.name)} gang is always {gang.alignment}."
    elif turn.open_decisions(RuleOnPetition, gang=gang.id):
        barred = "Your petition is with the Arbitrator."
    asked = Field("Why? The Arbitrator decides", "We have had enough.", required=False, longest=MAX_NOTE)
    question = partial(Question, f"Become {wanted}", entry=Form(f"Petition to become {wanted}", [asked], petition))
    return Option("petition", f"Petition to become {wanted}", more=question, barred=barred)


class RuleOnPetition(Ruling, frozen=True):
    gang: int
    alignment: Alignment
    plea: str

    def ask(self, turn: Turn) -> Question | None:
        gang = turn.game.gangs.get(self.gang)
        if gang is None or gang.alignment is self.alignment:
            return None

        def grant() -> None:
            with turn.override(f"{gang.name} becomes {self.alignment}", "Its petition is granted."):
                change_alignment(turn, gang, self.alignment)

        def refuse() -> None:
            turn.tell(gang, f"refuses the petition to become {self.alignment}.", lead=turn.actor.name)

        lines: Lines = [f"“{self.plea}”" if self.plea else "It gives no reason."]
        options = [Option("grant", "Grant it", grant, tone=Tone.MAIN), Option("refuse", "Refuse it", refuse)]
        return Question(
            f"{gang.name} asks to become {self.alignment}",
            lines,
            options,
            default=Default(f"The petition of {gang.name} is refused.", refuse),
        )
