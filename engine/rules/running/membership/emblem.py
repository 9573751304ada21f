"""A gang's own emblem, in place of the badge with its initials."""

from engine.model.pictures import PICTURE, Picture, emblem_key
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn

EMBLEM_PIXELS = 192


class SetEmblem(Command, frozen=True):
    picture: Picture  # an empty one removes it

    def run(self, turn: Turn) -> None:
        gang, digest = turn.acting_gang(), self.picture.digest
        if digest == gang.emblem:
            raise Refusal(f"{gang.name} has that emblem already." if digest else f"{gang.name} has uploaded no emblem.")
        gang.emblem = digest
        turn.record(PICTURE, emblem_key(gang.id), self.picture)
        with turn.story(Kind.GANG, f"{gang.name} changes its emblem"):
            turn.tell(
                gang, "paints a new sign on its walls." if digest else "goes back to its initials.", lead=gang.name
            )
