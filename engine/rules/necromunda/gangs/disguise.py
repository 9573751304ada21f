"""Which side of the law a gang deals on, and passing for the other."""

from engine.model.bends import Bend
from engine.model.gang import Alignment, Gang
from engine.model.questions import Option, Question, confirm
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs.holdings import type_of
from engine.rules.necromunda.gangs.influences import bender

_WHAT_CHANGES = {
    Alignment.OUTLAW: "Illegal goods are as easy to find as Rare ones, you can hire Outlaws and ransom captives to "
    "them, but you cannot sell captives to the Guilders or claim bounties.",
    Alignment.LAW_ABIDING: "You can sell captives to the Guilders and claim bounties, but Illegal goods are harder "
    "to find and Outlaws will not work for you.",
}


def deals_as(scene: Scene, gang: Gang, alignment: Alignment) -> bool:
    """Whether it has that alignment's rights in trading, hiring and captives. Some gangs have both."""
    apparent = gang.alignment.opposite if gang.visit.disguised else gang.alignment
    return apparent is alignment or type_of(scene, gang).ignores_alignment


def is_outlaw(scene: Scene, gang: Gang) -> bool:
    """Whether the gang is really an Outlaw, ignoring any disguise."""
    return gang.alignment is Alignment.OUTLAW and not type_of(scene, gang).ignores_alignment


def disguise_options(turn: Turn, gang: Gang) -> list[Option]:
    source = bender(turn, gang, Bend.EITHER_ALIGNMENT)
    if not source or gang.visit.disguised or type_of(turn, gang).ignores_alignment:
        return []
    other = gang.alignment.opposite

    def disguise() -> None:
        gang.visit.disguised = True
        turn.tell(gang, f"lets the gang pass as {other} for the rest of this cycle.", lead=source.name)

    def ask() -> Question:
        return confirm(f"Pass as {other}?", [_WHAT_CHANGES[other], "It lasts for the rest of this cycle."], disguise)

    return [Option("disguise", f"Pass as {other}", more=ask)]
