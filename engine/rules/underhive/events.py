"""Random Events: the vote, the roll, and Disease. The others only bend rules, as their rows in data/ declare."""

from engine.model.dice import Roll
from engine.model.effects import Special, Subject
from engine.model.fighter import Fighter
from engine.model.gang import Gang
from engine.model.names import listed
from engine.model.questions import Default, Option, PickSome, Question, Tone
from engine.model.story import Line
from engine.model.tables import Row
from engine.rules.kernel.steps import Decision, TableRule
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.gangs.fighters import fighter_option, leave_to_player, picked, send_to_recovery
from engine.rules.necromunda.tables.effects import apply
from engine.rules.necromunda.tables.rolling import lead_of, roll_row
from engine.rules.running.inventions.occasions import replaces_rolled_event
from engine.rules.underhive.fighter_rolls import single_out

_EVENT_ON = 5


def draw_event(turn: Turn) -> None:
    turn.game.event = ""
    if not replaces_rolled_event(turn) and _event_is_called(turn):
        roll, row = roll_row(turn, None, "events")
        begin_event(turn, row, roll)


def _event_is_called(turn: Turn) -> bool:
    votes = {gang.event_vote for gang in turn.playing()}
    if votes in ({True}, {False}):
        called = True in votes
        turn.tell(None, f"Every gang votes {'for' if called else 'against'} a Random Event.")
        return called
    roll = turn.roll(None, "D6", "event vote")
    called = roll.total >= _EVENT_ON
    result = "there is one" if called else "there is none"
    turn.tell(None, f"With no unanimous vote, a Random Event needs {_EVENT_ON}+: {result}.", roll)
    return called


def begin_event(turn: Turn, row: Row, roll: Roll | None = None) -> None:
    """Put an event in force. Whatever it asks of a gang waits in that gang's own lane."""
    turn.game.event = row.name
    turn.tell(None, row.text, roll, lead=lead_of(row))
    for gang in turn.playing() if row.effects else ():
        if not all(isinstance(effect, Special) for effect in row.effects):  # a rule names the gang itself
            turn.tell(None, "", lead=gang.name)
        with turn.in_lane(gang_lane(gang.id)):
            apply(turn, gang, row.effects, Subject(row.name))


class Disease(TableRule, frozen=True):
    """Sick fighters keep fighting unless their player chooses otherwise."""

    def run(self, turn: Turn, gang: Gang, subject: Subject) -> None:
        if not gang.fighters:
            leave_to_player(turn, gang, f"Disease in {gang.name}: each fighter falls sick on a D6 roll of 1.")
            return
        exposed = [fighter for fighter in gang.fighters.values() if not fighter.captivity]
        roll, sick = single_out(turn, gang, exposed, "D6", "disease")
        for fighter in sick:
            fighter.diseased = True
        text = f"{listed(fighter.name for fighter in sick)} {'fall' if len(sick) > 1 else 'falls'} sick."
        turn.tell(gang, text, roll, lead=f"{gang.name}:")
        if sick:
            turn.then_for(gang, TreatDisease())


class TreatDisease(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        sick = [fighter for fighter in gang.fit_fighters if fighter.diseased]
        if not sick:
            return None

        def rest(resting: list[Fighter]) -> None:
            for fighter in sick:
                if fighter in resting:
                    fighter.diseased = False
                    send_to_recovery(turn, gang, fighter, this_cycle_only=True)
                else:
                    turn.tell(gang, "toughens up: Strength and Toughness are 1 worse this cycle.", lead=fighter.name)

        several = len(sick) > 1
        some = PickSome("fighter to rest", list(map(fighter_option, sick)), lambda keys: rest(picked(gang, keys)))
        return Question(
            "Disease: toughen up, or rest?",
            [
                f"{listed(fighter.name for fighter in sick)} {'have' if several else 'has'} fallen sick.",
                Line("They can fight, with −1 Strength and Toughness, and a telltale cough.", lead="Toughen Up:"),
                Line("They are in Recovery for this cycle.", lead="Rest Up:"),
            ],
            [
                Option("toughen", "All toughen up" if several else "Toughen Up", lambda: rest([]), tone=Tone.MAIN),
                Option("rest", "All rest up" if several else "Rest Up", lambda: rest(sick)),
            ],
            some if several else None,
            default=Default("Its sick fighters toughen up.", lambda: rest([])),
        )
