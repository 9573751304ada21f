"""Shortening a card that must stay one message, however much it has to say."""

from msgspec.structs import replace

from bot.embeds.cards import MESSAGE_CHARACTERS, embeds_of, fit
from bot.embeds.lines import markdown
from engine.model.story import Card, Line, Section

_ROOM = MESSAGE_CHARACTERS - 100  # delivery adds a mark


def _length(section: Section) -> int:
    return sum(len(markdown(line)) for line in section.lines)


def cut_to_fit(card: Card, whole_in: str) -> Card:
    """The longest sections lose their last lines, and each says which command shows the whole."""
    if fit(embeds_of(card), _ROOM):
        return card
    kept = [replace(section, lines=list(section.lines)) for section in card.sections]
    more = Line(f"…and more, in {whole_in}.")
    while any(section.lines for section in kept):
        max(kept, key=_length).lines.pop()
        sections = [
            whole if cut.lines == whole.lines else replace(cut, lines=[*cut.lines, more])
            for cut, whole in zip(kept, card.sections, strict=True)
        ]
        if fit(embeds_of(shorter := replace(card, sections=sections)), _ROOM):
            return shorter
    return replace(card, sections=[])
