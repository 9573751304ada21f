"""Ending the campaign, with the verdict that its own rules give."""

from functools import partial

from msgspec.structs import replace

from engine.model.game import Phase
from engine.model.history import CYCLE
from engine.model.questions import Question, Tone, confirm
from engine.model.story import Line
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.stages import void
from engine.rules.running.standings import cycle_record, standings, standings_card


def end_campaign(turn: Turn, why: str = "") -> None:
    """`why` is for a campaign that has run its course, and so is ended by nobody."""
    game = turn.game
    for battle in list(game.battles.values()):
        if not battle.over:
            void(turn, battle)
    for gang in game.gangs.values():
        gang.secrets.declaration = None
    last_cycle = cycle_record(turn)
    game.phase, game.actions, game.battles = Phase.ENDED, [], {}
    turn.record(CYCLE, str(game.cycle), replace(last_cycle, standings=standings(turn)))  # with the final honours
    game.flow.lanes.clear()
    game.flow.decisions.clear()
    card = standings_card(turn, f"{game.name}: the final standings")
    card.lines = [
        turn.tell(None, why) if why else turn.tell(None, "ends the campaign.", lead=turn.actor.name),
        Line("", lead=ruleset_of(turn.game).verdict(turn)),
    ]
    card.show_map = bool(game.territories)
    turn.announce(card)
    turn.show("")


class EndCampaign(Menu, frozen=True):
    role = MenuRole.END_CAMPAIGN
    access = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        ruleset = ruleset_of(turn.game)
        terms = f"{ruleset.honour.capitalize()}s count as they stand now. Unfinished battles are void, and play stops."
        lines = [ruleset.verdict(turn), terms]
        question = confirm("End the campaign?", [*lines], partial(end_campaign, turn), "Confirm the end", Tone.DANGER)
        ended = replace(turn.campaign, game=replace(turn.game, phase=Phase.ENDED))
        question.card = partial(standings_card, Scene(ended, turn.actor, turn.now), "Standings")
        return question
