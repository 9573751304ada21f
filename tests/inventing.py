"""Inventing through the Arbitrator's own forms, for rule tests."""

from engine.model.questions import as_picks, typed
from engine.rules.running.inventions.menu import Invent
from tests.club import ARBITRATOR

REF = Invent().ref
MADE = "Change or retire one"


def fill(club, *path, **answers):
    """Each answer is named by a word of its field's label. A list takes a label, or several."""
    fields = club.question(ARBITRATOR, *path, ref=REF).entry.fields
    values = [field.initial for field in fields]
    for word, answer in answers.items():
        place = next(n for n, field in enumerate(fields) if word in field.label.lower())
        labels = [answer] if isinstance(answer, str) else answer
        values[place] = as_picks(map(typed, labels)) if hasattr(fields[place], "choices") else answer
    return club.answer(ARBITRATOR, *path, values=values, ref=REF)


def preview(club, name):
    return club.question(ARBITRATOR, MADE, name, ref=REF)


def save(club, name):
    return club.answer(ARBITRATOR, MADE, name, preview(club, name).options[0].label, ref=REF)


def invent(club, kind, name, further=None, **answers):
    fill(club, kind, name=name, **answers)
    if further:
        fill(club, MADE, name, preview(club, name).options[2].label, **further)
    return save(club, name)


def change(club, name, **answers):
    fill(club, MADE, name, "Change", **answers)
    return save(club, name)


def retire(club, name):
    return club.answer(ARBITRATOR, MADE, name, "Retire", "Retire it", ref=REF)
