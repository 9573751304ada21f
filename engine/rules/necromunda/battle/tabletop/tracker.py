"""The round tracker: one prompt, the same for everyone at the table. Nobody has to use it."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from engine.model.battle import Battle, Stage
from engine.model.limits import MAX_GANGS
from engine.model.questions import Option, PickOne, Question, Tone
from engine.model.refusal import Refusal, Stale
from engine.model.story import Card, Kind, Line, as_lines
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import battle_card
from engine.rules.necromunda.battle.report.draft import REPORT
from engine.rules.necromunda.battle.sides import battle_named_by
from engine.rules.necromunda.battle.supplements.horror_card import known_horror
from engine.rules.necromunda.battle.supplements.situation import lately, round_in_words, standing
from engine.rules.necromunda.battle.tabletop.gateway.crews import crew_options
from engine.rules.necromunda.battle.tabletop.gateway.play import gate_options, gate_records
from engine.rules.necromunda.battle.tabletop.horrors.adding import horror_option
from engine.rules.necromunda.battle.tabletop.horrors.play import horror_options
from engine.rules.necromunda.battle.tabletop.losses import loss_option
from engine.rules.necromunda.battle.tabletop.one_off.finishing import abandon_option, finish_option
from engine.rules.necromunda.battle.tabletop.one_off.injuries import naming_option
from engine.rules.necromunda.battle.tabletop.one_off.starting import games_here
from engine.rules.necromunda.battle.tabletop.reinforcements import alarm_options
from engine.rules.necromunda.battle.tabletop.rounds import next_round_option
from engine.rules.necromunda.battle.tabletop.taking_back import take_back_option
from engine.rules.necromunda.battle.tabletop.taps import AtTable, is_playing
from engine.rules.necromunda.battle.tabletop.traps import trap_options
from engine.rules.necromunda.battle.tabletop.underhells.force import force_options
from engine.rules.necromunda.battle.tabletop.underhells.play import hunt_options, hunt_tests


class RoundTracker(Menu, frozen=True):
    role = MenuRole.ROUND_TRACKER
    access: ClassVar[Access] = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        if turn.campaign.one_off and self.subject not in map(str, turn.game.battles):
            return games_here(turn, "That game is over")
        battle = battle_named_by(turn, self.subject)
        if battle.stage is not Stage.OPEN:
            raise Stale("The round tracker works only while a battle is being played.")
        return tracker_question(turn, battle)


def tracker_question(turn: Turn, battle: Battle) -> Question:
    table = AtTable(turn, battle)
    question = Question(round_in_words(battle), [*lately(battle)])
    if lines := standing(turn, battle):
        question.card = lambda: Card(Kind.BATTLE, battle.title, as_lines(lines))
    else:
        question.title += f": {battle.title}"
    if not is_playing(turn, battle):
        question.options = _ways_in(table)
        question.lines.append("" if question.options else "Only its players can tap.")
        question.options += horror_option(turn, battle) if known_horror(battle) else []
        return question
    if not battle.tracker.round:
        question.lines.append("Tap as each round begins, and I roll whatever is due. A wrong tap can be taken back.")
    question.lines = question.lines or ["Nothing is due."]
    usual, others = _during_play(table) if not battle.tracker.has(Deed.ENDED) else ([], [])
    if battle.tracker.marks:
        usual.append(take_back_option(table))
    finish = finish_option(turn, battle) if turn.campaign.one_off else _report_option(table)
    finish.tone = Tone.MAIN if battle.tracker.has(Deed.ENDED) else Tone.PLAIN
    rules = partial(Question, "The battle", card=partial(battle_card, turn, battle))
    others.append(Option("card", "See the battle card", more=rules))
    if turn.campaign.one_off:
        others += [*naming_option(table), abandon_option(turn, battle)]
    elif battle.guests and (turn.is_arbitrator or turn.actor.user in battle.guests):
        label = "Give up the seat" if turn.actor.user in battle.guests else "Free the Malstrain's seat"
        others.append(Option("unseat", label, table.tap(_free_seat, turn, battle)))
    question.options, question.entry = [*usual, finish], PickOne("something else", others)
    return question


def _during_play(table: AtTable) -> tuple[list[Option], list[Option]]:
    """What deserves a button, and what can go in a list."""
    battle, begun = table.battle, bool(table.battle.tracker.round)
    usual, others = [next_round_option(table), *horror_options(table)], list[Option]()
    if begun:
        usual += [*alarm_options(table), *trap_options(table)]
        (usual if battle.gateway else others).append(loss_option(table))
    if battle.gateway:
        if begun:
            usual += gate_options(table)
            others += gate_records(table)
        (others if begun else usual).extend(crew_options(table, battle.gateway))
    if battle.underhells:
        (others if begun else usual).extend(force_options(table, battle.underhells))
        if begun:
            usual += hunt_options(table)
            others[:0] = hunt_tests(table)
    return usual, [*others, *horror_option(table.turn, battle)]


def _report_option(table: AtTable) -> Option:
    turn, battle = table.turn, table.battle
    reports = turn.is_arbitrator or turn.campaign.gang_of(turn.actor.user) in battle.gangs
    go = partial(turn.show, MenuRole.BATTLE.ref(battle.id), REPORT)
    return Option("done", "Report result", go, barred="" if reports else "The gang's player reports the result.")


def _free_seat(turn: Turn, battle: Battle) -> Iterator[Mark]:
    turn.topic = Kind.BATTLE
    turn.tell(None, f"frees the Malstrain's seat in {battle.title}.", lead=turn.actor.name)
    yield Mark(Deed.SEAT, [Line("frees the Malstrain's seat.", lead=turn.actor.name)])


def _ways_in(table: AtTable) -> list[Option]:
    """Anyone may join a one-off game. In a campaign, only the Malstrain's seat is free."""
    turn, battle = table.turn, table.battle

    @table.tap
    def join() -> Iterator[Mark]:
        if len(battle.guests) >= MAX_GANGS:
            raise Refusal(f"A game can have {MAX_GANGS} players at most.")
        turn.topic = Kind.BATTLE
        turn.tell(None, f"joins {battle.title}.", lead=turn.actor.name)
        yield Mark(Deed.SEAT, [Line("joins.", lead=turn.actor.name)], guests=(*battle.guests, turn.actor.user))

    if turn.campaign.one_off:
        return [Option("join", "Join this game", join, tone=Tone.MAIN)]
    vacant = battle.underhells and not battle.guests
    return [Option("join", "Play the Malstrain", join, tone=Tone.MAIN)] if vacant else []
