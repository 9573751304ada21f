"""The first command of a campaign that came from a file."""

from functools import partial

from engine.model.battle import Stage
from engine.model.game import Phase
from engine.model.names import counted
from engine.model.questions import Option, PickOne, Question
from engine.model.story import Card, Kind, Link
from engine.rules.kernel.lanes import run_lanes
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.running.membership.seats import ClaimGang
from engine.rules.running.resuming import lay_traps_again, reissue_decisions


class ResumeImported(Command, frozen=True):
    """Announce the campaign, and ask again for the secrets that its file left out."""

    access = Access.ARBITRATOR
    after_the_end = True

    def run(self, turn: Turn) -> None:
        game = turn.game
        turn.announce(_imported_card(turn))
        reissue_decisions(turn, list(game.flow.decisions.values()))
        ruleset_of(game).imported(turn)
        for gang in game.gangs.values():
            for id in gang.secrets.traps:
                lay_traps_again(turn, game.battles[id], gang)
        for battle in game.battles.values():
            if battle.stage is not Stage.QUEUED and not battle.over:
                announce_battle(turn, battle)
        run_lanes(turn)
        # With no players yet, every move goes to the Arbitrator, and would bury the players' requests for gangs.
        for decision in game.flow.decisions.values():
            decision.quiet |= bool(decision.pending.gang)


class UnclaimedGangs(Menu, frozen=True):
    access = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        free = [
            Option(str(gang.id), gang.name, partial(ClaimGang(gang.name).run, turn), detail=gang.type)
            for gang in turn.game.gangs.values()
            if gang.id not in turn.campaign.seats
        ]
        if not free:
            return Question("Every gang has a player", ["Found a new one with /gang found."])
        return Question("Which gang is yours?", ["The Arbitrator approves each claim."], entry=PickOne("gang", free))


def _imported_card(turn: Turn) -> Card:
    game = turn.game
    opening = turn.tell(None, "imports the campaign, and is its Arbitrator.", lead=turn.actor.name)
    card = Card(Kind.CAMPAIGN, game.name, [opening])
    card.add("Where it stands", [f"{counted(len(game.gangs), 'gang')} · Cycle {game.cycle} · {game.phase}"])
    if game.phase is Phase.ENDED:
        return card
    card.add(
        "Claim your gang",
        ["Press the button, or use /gang claim. Once the Arbitrator approves, I send you its next move."],
    )
    card.add(
        "Secrets stayed behind",
        [
            *ruleset_of(game).left_behind(turn),
            "Real traps are drawn again." if any(gang.secrets.traps for gang in game.gangs.values()) else "",
            "Enter tactics decks, standing orders, open offers, unrevealed crews and any surprise Horror again.",
        ],
    )
    card.links = [Link("Claim a gang", UnclaimedGangs().ref), Link("My move")]
    return card
