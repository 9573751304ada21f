"""Asking a player why one fighter's cost or XP has moved, when their roster does not say."""

from collections.abc import Callable
from functools import partial

from engine.model.limits import read_number
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, nothing
from engine.rules.necromunda.roster_sync.readings import Doubt, Explanation, Reading

_MOST_OFFERED = 12


def ask_about(doubt: Doubt, answer: Callable[[Explanation], object]) -> Question:
    fighter, entry = doubt.fighter, doubt.entry
    now = Reading(fighter.cost, fighter.xp)

    def mean(reading: Reading) -> None:
        answer(Explanation(fighter.id, now, reading))

    def mean_figures(values: list[str]) -> None:
        cost, xp = read_number(values[0], "Their cost"), read_number(values[1], "Their XP")
        mean(Reading(cost, xp, read_number(values[2] or "0", "What advances added", 0, cost)))

    fields = [
        Field("Their cost, with every change", str(entry.cost), str(entry.cost)),
        Field("Their unspent XP, with every change", str(fighter.xp), str(fighter.xp)),
        Field("Credits added by advances in your app", "0", required=False),
    ]
    figures = partial(Question, f"Where does {fighter.name} stand?", entry=Form("Give figures", fields, mean_figures))
    choices = [
        Option(
            f"{fighter.id} {now} {reading}",
            _story(now, reading),
            partial(mean, reading),
            detail=f"Leaves them at {reading.cost:,} credits and {reading.xp:,} XP",
        )
        for reading in doubt.likely[:_MOST_OFFERED]
    ]
    said_xp = "" if entry.xp is None else f" and {entry.xp:,} XP"
    return Question(
        f"What did you change for {fighter.name}?",
        [
            f"The campaign has them at {fighter.cost:,} credits and {fighter.xp:,} XP. "
            f"Your roster says {entry.cost:,} credits{said_xp}, and I cannot tell why.",
            "Pick what you did in your app, apart from copying the campaign's changes. Nothing is imported yet.",
        ],
        [Option(f"other{fighter.id}", "Something else", more=figures), Option("cancel", "Cancel", nothing)],
        PickOne("change", choices),
        default=Default("The roster is not imported.", nothing),
    )


def _story(now: Reading, reading: Reading) -> str:
    gear = reading.cost - now.cost - reading.advance
    parts = []
    if reading.advance:
        parts.append(f"spent {now.xp - reading.xp:,} XP on advances worth {reading.advance:,}")
    elif reading.xp != now.xp:
        parts.append(f"set XP to {reading.xp:,}")
    if gear:
        parts.append(f"{'added' if gear > 0 else 'removed'} gear worth {abs(gear):,}")
    story = " and ".join(parts) or "nothing of my own"
    return story[0].upper() + story[1:]
