"""A card as plain text, for a terminal or for a message that Discord will not take as embeds."""

from datetime import UTC, datetime

from engine.model.story import Card, Line


def plain_line(line: Line) -> str:
    roll = f"[{line.roll}]" if line.roll else ""
    change = f"({line.change.in_words})" if line.change and line.change.before != line.change.after else ""
    time = f"{datetime.fromtimestamp(line.time, UTC):%d %b %Y %H:%M} UTC" if line.time else ""
    return " ".join(filter(None, (line.lead, line.text, roll, change, time)))


def plain_text(card: Card) -> str:
    rows = [" · ".join(filter(None, (card.title, card.footer)))]
    rows += (f"  {plain_line(line)}" for line in card.lines)
    for section in card.sections:
        rows.append(f"  {section.heading}")
        rows += (f"    {plain_line(line)}" for line in section.lines)
    return "\n".join(rows)
