"""The Arbitrator posts a piece of story."""

from engine.model.game import Game
from engine.model.limits import clean_name, clean_note
from engine.model.pictures import PICTURE, Picture
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind, Line
from engine.model.tales import MAX_TALE_PICTURES, MAX_TALES, Tale
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn


class TellTale(Command, frozen=True):
    access = Access.ARBITRATOR
    after_the_end = True  # an epilogue

    title: str
    text: str
    picture: Picture = Picture()

    def run(self, turn: Turn) -> None:
        tales, title, text = turn.game.tales, clean_name(self.title, "A title"), clean_note(self.text, "A story")
        if not (text or self.picture.image):
            raise Refusal("A story needs some text or a picture.")
        if len(tales) >= MAX_TALES:
            raise Refusal(f"A campaign can have {MAX_TALES} pieces of story at most.")
        if self.picture.image and sum(bool(tale.picture) for tale in tales) >= MAX_TALE_PICTURES:
            raise Refusal(f"A campaign's story can have {MAX_TALE_PICTURES} pictures at most. Post this without one.")
        tale = Tale(title, text, turn.actor.name, turn.game.cycle, turn.now, self.picture.digest)
        if tale in tales:
            raise Refusal("You have just posted that.")
        tales.append(tale)
        if tale.picture:
            turn.record(PICTURE, tale.picture_key, self.picture)
        turn.topic = Kind.STORY
        turn.tell(None, text or "A picture.", lead=f"{title}:")
        _announce(turn, tale)
        turn.outcome.reply = Card(Kind.STORY, "Posted", [Line(f"“{title}” is in the channel and the chronicle.")])


def _announce(turn: Turn, tale: Tale) -> None:
    footer = f"Cycle {tale.cycle} · told by {tale.teller}" if tale.cycle else f"Told by {tale.teller}"
    lines = [Line(paragraph) for paragraph in tale.text.splitlines() if paragraph.strip()]
    turn.announce(Card(Kind.STORY, tale.title, lines, footer=footer, picture=tale.picture_key), key=tale.key)


def redraw_tales(turn: Turn, present: Game) -> None:
    """Once an undo has replaced `present`, blank the cards of the tales that it took back, and show any that return."""
    for tale in present.tales:
        if tale not in turn.game.tales:
            turn.announce(Card(Kind.STORY, "A piece of story", [Line("Undone by the Arbitrator.")]), key=tale.key)
    for tale in turn.game.tales:
        if tale not in present.tales:
            _announce(turn, tale)
