"""A table's result in words, from the effects that the rules would apply."""

from engine.model import effects as do
from engine.model.effect_words import effect_in_words, effects_in_words
from engine.model.tables import Row, Tables

_LOOT = (do.GainItem, do.ChooseItem, do.Credits)


def result_text(tables: Tables, row: Row) -> str:
    """A row that is only loot is named after it, and needs no more."""
    if not row.text and all(isinstance(effect, _LOOT) for effect in row.effects):
        return ""
    unsaid = (effect for effect in row.effects if effect_in_words(tables, effect) not in row.text)
    effects = effects_in_words(tables, unsaid)
    return f"{row.text} ({effects})".lstrip() if effects else row.text
