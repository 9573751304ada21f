"""Network, and Quid Pro Quo."""

from typing import ClassVar

from engine.model.bends import Bend
from engine.model.effects import Subject
from engine.model.gang import Gang
from engine.model.names import listed
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import GangStep, TableRule
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.books import add_reputation
from engine.rules.necromunda.gangs.influences import bender
from engine.rules.necromunda.tables.effects import roll_on
from engine.rules.underhive.heat import add_heat
from engine.rules.underhive.people.contacts import meet_someone

_QUID_PRO_QUO = 2


def cannot_network(scene: Scene, gang: Gang, bonus: bool) -> str:
    """Why the gang cannot Network. With nobody left to meet, only a patron's Poor Showing pays, and the bonus rules
    that out.
    """
    silence = bender(scene, gang, Bend.NO_NEW_PEOPLE)
    if silence and (bonus or not bender(scene, gang, Bend.NETWORK_PATRON)):
        return f"{silence.name}: nobody new can be met this cycle."
    return ""


def network(turn: Turn, gang: Gang, bonus: bool) -> None:
    known = tuple(person.name for person in gang.people)
    roll_on(turn, gang, "network", Subject("Network"), _QUID_PRO_QUO if bonus else 0)
    turn.then_for(gang, EndNetworking(known))


class EndNetworking(GangStep, frozen=True):
    known: tuple[str, ...]

    def run(self, turn: Turn, gang: Gang) -> None:
        met = [f"the {person.name}" for person in gang.people if person.name not in self.known]
        turn.headline(gang, f"Networked, and met {listed(met)}." if met else "Networked, but made no new contact.")


class PoorShowing(TableRule, frozen=True):
    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        if patron := bender(turn, gang, Bend.NETWORK_PATRON):
            add_reputation(turn, gang, 1, f"The {patron.name} talks you up")
            roll = turn.roll(gang, "D3", "patron")
            add_heat(turn, gang, roll.total, "The talk draws notice", roll)


class Introduction(TableRule, frozen=True):
    leads_to: ClassVar[str] = "people"
    second_chance: ClassVar[bool] = False

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        if silence := bender(turn, gang, Bend.NO_NEW_PEOPLE):
            turn.tell(gang, "nobody will be seen with you this cycle.", lead=f"{silence.name}:")
        else:
            meet_someone(turn, gang, subject, second_chance=self.second_chance)


class Toast(Introduction, frozen=True):
    second_chance = True
