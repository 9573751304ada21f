"""What an Underhive battle's report also asks, in the order in which it is settled."""

from functools import partial

from engine.model.bends import Bend
from engine.model.game import Phase
from engine.model.names import listed
from engine.model.questions import Option, Question
from engine.rules.necromunda.battle.details.shapes import Detail, FighterList, Save, YesOrNo
from engine.rules.necromunda.battle.sides import event_bend, scenario_of
from engine.rules.necromunda.gangs.fielding import is_psyker
from engine.rules.necromunda.gangs.fighters import picked
from engine.rules.necromunda.gangs.influences import benders
from engine.rules.underhive.heat import add_heat, charge_heat
from engine.rules.underhive.people.contacts import lose_person

_HIVER_HEAT = 2


class KilledHivers(YesOrNo):
    field, label, question = "killed_hivers", "Killed a hiver", "did it take a hiver or other bystander Out of Action?"
    deniable = quick_to_check = True

    def at_issue(self) -> bool:
        return self.applies() and (self.battle.hivers_about or scenario_of(self.turn, self.battle).has_hivers)

    def applies(self) -> bool:
        return not self.battle.underhells

    def settle(self) -> None:
        if self.report.killed_hivers:
            charge_heat(self.turn, self.gang, _HIVER_HEAT, "Killed a bystander")


class FieldedPsyker(YesOrNo):
    field, label, question = "fielded_psyker", "Fielded a psyker", "did it field a psyker?"
    deniable = True

    def applies(self) -> bool:
        return bool(event_bend(self.turn, self.battle, Bend.PSYKER_HEAT))

    def likely(self) -> bool:
        return any(map(is_psyker, picked(self.gang, [*(self.report.crew or []), *self.casualties()])))

    def settle(self) -> None:
        heat = event_bend(self.turn, self.battle, Bend.PSYKER_HEAT)
        if self.report.fielded_psyker and heat and "psyker seen" not in self.gang.used:
            self.gang.used.append("psyker seen")
            add_heat(self.turn, self.gang, heat, "Seen with a psyker")


class Vanished(FighterList):
    field, label, question = "vanished", "Dragged into the dark", "who was dragged into the dark?"
    deniable = True

    def applies(self) -> bool:
        game = self.turn.game
        too_late = self.battle.over and (game.phase is not Phase.ACTIONS or game.past_actions(self.gang.id))
        return not too_late and bool(event_bend(self.turn, self.battle, Bend.DISAPPEARANCES)) and super().applies()

    def settle(self) -> None:
        for fighter in picked(self.gang, self.report.vanished or []):
            fighter.missing = True
            self.turn.tell(self.gang, "is missing until the Wrap-Up.", lead=fighter.name)


class PeopleLost(Detail):
    field, label = "people_lost", "Contact killed"
    deniable = True

    def at_risk(self) -> list[str]:
        return [source.name for source in benders(self.turn, self.gang, Bend.RISKS_LIFE)]

    def applies(self) -> bool:
        return bool(self.at_risk())

    def ask(self, save: Save) -> Question:
        options = [Option(name, f"The {name} was killed", partial(save, [name])) for name in self.at_risk()]
        survived = Option("none", "They got away", partial(save, []))
        return Question(self.titled("was its contact caught?"), [], [*options, survived])

    def describe(self) -> str:
        return listed(self.report.people_lost or [])

    def settle(self) -> None:
        for name in self.report.people_lost or []:
            if name in self.at_risk():
                lose_person(self.turn, self.gang, name, "is caught and killed")
