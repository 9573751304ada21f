"""Lines that the three supplements share."""

from engine.model.story import Line, Lines


def labelled(texts: dict[str, str]) -> Lines:
    return [Line(text, lead=f"{label}:") for label, text in texts.items() if text]


def passes_with(stat: str, total: int) -> str:
    """What a roll means for a characteristic that it must equal or beat, when only the players know its value."""
    return f"{stat} {total}+ or better"
