"""Ending the campaign: the most titles wins, and a tie is shared."""

from functools import partial
from typing import ClassVar

from engine.model.game import Phase
from engine.model.names import counted, listed
from engine.model.questions import Question, Tone, confirm
from engine.model.story import Line
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.stages import void
from engine.rules.running.standings import record_cycle, standings, standings_card, winners


def verdict(scene: Scene) -> str:
    gangs = [scene.game.gangs[id] for id in winners(standings(scene))]
    if not gangs:
        return "No gang holds a title, so nobody wins."
    names, titles = listed(gang.name for gang in gangs), counted(len(gangs[0].titles), "title")
    return f"Victory {'is shared by' if len(gangs) > 1 else 'goes to'} {names}, with {titles}."


def end_campaign(turn: Turn) -> None:
    game = turn.game
    for battle in list(game.battles.values()):
        if not battle.over:
            void(turn, battle)
    for gang in game.gangs.values():
        gang.secrets.declaration = None
    record_cycle(turn)
    game.phase, game.actions, game.battles = Phase.ENDED, [], {}
    game.flow.lanes.clear()
    game.flow.decisions.clear()
    card = standings_card(turn, f"{game.name}: the final standings")
    card.lines = [turn.tell(None, "ends the campaign.", lead=turn.actor.name), Line("", lead=verdict(turn))]
    card.show_map = bool(game.territories)
    turn.announce(card)
    turn.show("")


class EndCampaign(Menu, frozen=True):
    role = MenuRole.END_CAMPAIGN
    access: ClassVar[Access] = Access.ARBITRATOR

    def ask(self, turn: Turn) -> Question:
        lines = [verdict(turn), "Titles count as they stand now. Unfinished battles are void, and play stops."]
        question = confirm("End the campaign?", [*lines], partial(end_campaign, turn), "Confirm the end", Tone.DANGER)
        question.card = partial(standings_card, turn, "Standings")
        return question
