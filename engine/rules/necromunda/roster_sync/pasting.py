"""The paste box, and asking a gang with no roster what it cost."""

from functools import partial

from engine.model.gang import Gang
from engine.model.questions import Default, Field, Form, Number, Option, Question
from engine.model.story import Card, Kind, Line, Link
from engine.readers.lines import EXAMPLE
from engine.readers.text import read_text
from engine.rules.kernel.steps import Decision, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.roster_sync.importing import AcceptRoster, offer_roster
from engine.rules.necromunda.roster_sync.paying import settle_founding

_PASTE_BOX = Field("Your fighters, one to a line", f"{EXAMPLE}\nNix (Ganger) 90cr", longest=4_000)


def _roster_question(turn: Turn, gang: Gang, title: str) -> Question:
    def paste(values: list[str]) -> None:
        offer_roster(turn, gang, read_text(values[0], gang.name))

    question = Question(
        title,
        [
            f"Paste your fighters one to a line, such as “{EXAMPLE}”, or copy a sheet or print view.",
            "For a YakTribe, Munda Manager, CSV, Excel or text file, use /gang import. /gang template gives a sheet.",
        ],
        entry=Form("Paste roster", [_PASTE_BOX], paste),
    )
    if not gang.sync.costed:
        question.lines.append("You can also play with no roster: just say what the gang cost.")
        question.options.append(Option("cost", "Just give its cost", more=partial(_cost_question, turn, gang)))
    return question


def _cost_question(turn: Turn, gang: Gang) -> Question:
    return Question(
        "What did the gang cost?",
        [f"Give the total for fighters and gear. The rest of your {gang.sync.granted:,} credits stays in the stash."],
        entry=Number("Cost in credits", partial(_state_cost, turn, gang), most=gang.sync.granted),
    )


def _state_cost(turn: Turn, gang: Gang, cost: int) -> None:
    """Record the gang's cost without a roster. A later import is compared with this figure."""
    paid = min(cost, gang.credits)
    gang.sync.unlisted_value += paid
    turn.show("")
    with turn.story(Kind.GANG, f"{gang.name} pays for its fighters"):
        settle_founding(turn, gang, -paid, "Fighters and gear, with no roster")


class RosterMenu(Menu, frozen=True):
    def ask(self, turn: Turn) -> Question:
        gang = turn.acting_gang()
        return _roster_question(turn, gang, "Update your roster" if gang.fighters else "Add your roster")


class RosterOrCost(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if gang.sync.costed:
            return None
        question = _roster_question(turn, gang, "Add your roster, or its cost")
        spend_all = partial(_state_cost, turn, gang, gang.sync.granted)
        question.default = Default("With no roster, its founding credits count as spent.", spend_all, risky=True)
        return question


def ask_for_roster(turn: Turn, gang: Gang) -> None:
    """Ask once, and quietly, so that it never comes between a player and their move."""
    if gang.sync.costed or gang.fighters or turn.open_decisions(AcceptRoster, gang=gang.id):
        return
    ref = turn.open(gang, RosterOrCost(), quiet=True)
    text = f"Its {gang.sync.granted:,} founding credits still show as unspent. Add a roster, or just say what it cost."
    links = [Link("Add a roster or cost", ref)]
    turn.write_to(gang, Card(Kind.GANG, f"{gang.name} has no roster yet", [Line(text)], links=links))
