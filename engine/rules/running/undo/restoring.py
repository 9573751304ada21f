"""Undo: what is done to an earlier game so that play can go on from it."""

from collections.abc import Collection, Sequence
from typing import ClassVar

from engine.model.battle import Battle, Stage
from engine.model.game import Game, Phase
from engine.model.limits import clean_note
from engine.model.names import listed
from engine.model.story import Card, Kind, Line, Link
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.running.resuming import change_hands, change_secret_dice, redraw_secrets, reissue_decisions
from engine.rules.running.storytelling import redraw_tales
from engine.rules.running.undo.secrets_since import Hindsight

UNDONE = "Undone by the Arbitrator."


class Undo(Command, frozen=True):
    """Runs on the restored game. It consults no rule about the present game, because that may be what is broken."""

    access: ClassVar[Access] = Access.ARBITRATOR
    after_the_end: ClassVar[bool] = True

    present: Game
    entry: int
    hindsight: Hindsight
    what: Sequence[str] = ()  # the entries that are lost or come back, in words
    reason: str = ""
    new_salt: str = ""
    posted: Sequence[Battle] = ()  # battles that have left the present game, and whose cards are in the channel
    regained: Sequence[Battle] = ()  # finished battles as they now stand again, though gone from the earlier game

    def run(self, turn: Turn) -> None:
        game, present = turn.game, self.present
        told = [*self.what, *consequences(present, game, self.hindsight)]
        if self.new_salt:
            game.dice_salt = self.new_salt
        told.append("Dice from here on are rolled anew." if self.new_salt else "The dice will fall as they did before.")
        with turn.override(f"Undo: back to entry {self.entry}", clean_note(self.reason, "The reason")) as card:
            for text in told:
                turn.tell(None, text)
            turn.campaign.seats = seats_after(self.hindsight)
            self._settle_secrets(turn)
            card.links = [Link("My move")]
        reissue_decisions(turn, list(game.flow.decisions.values()))
        self._redraw_battles(turn)
        redraw_tales(turn, present)
        ruleset_of(game).undone(turn, present)

    def _settle_secrets(self, turn: Turn) -> None:
        game, hindsight, seats = turn.game, self.hindsight, turn.campaign.seats
        if game.phase is Phase.ENDED:
            return
        then, handed_over = hindsight.then, _handed_over(game, hindsight)
        arbitrators = {*then.arbitrators, *turn.campaign.arbitrators}
        hindsight.repeat_moves(game, then.seats, game.gangs.__contains__)
        for id in handed_over:
            change_hands(turn, game.gangs[id], then.seats.get(id), seats.get(id), arbitrators)
        hindsight.repeat_moves(game, seats, handed_over.__contains__)
        hindsight.repeat_surprises(game)
        ruleset_of(game).withdraw(turn, hindsight.seen)
        for gang in game.gangs.values():
            if gang.id in hindsight.traps_seen:
                redraw_secrets(turn, gang)
        for battle, id in _crews_seen(game, hindsight):
            game.gangs[id].secrets.crews.pop(battle, None)
            change_secret_dice(turn, game.gangs[id])

    def _redraw_battles(self, turn: Turn) -> None:
        game = turn.game
        shown = _by_card([*self.posted, *self.present.battles.values()])
        shown = {card: battle for card, battle in shown.items() if battle.stage is not Stage.QUEUED}
        restored = _by_card([*self.regained, *game.battles.values()])
        for card, battle in restored.items():
            differs = battle != shown.get(card) or _crews_in(game, battle) != _crews_in(self.present, battle)
            if differs and (card in shown or battle.stage is not Stage.QUEUED):
                announce_battle(turn, battle)
        for (id, cycle), battle in shown.items():
            later = id > game.battles_made or (id in game.battles and game.battles[id].cycle < cycle)
            if later and (id, cycle) not in restored:
                withdrawn = Card(Kind.BATTLE, f"{battle.kind}: {battle.title}", [Line(UNDONE)], footer=f"Cycle {cycle}")
                turn.announce(withdrawn, key=f"battle {id} {cycle}")


def seats_after(hindsight: Hindsight) -> dict[int, int]:
    """Seats stay as they are, but a player whose old gang comes back beside their new one keeps only the new."""
    seats, gangs = hindsight.now.seats, hindsight.then.game.gangs
    latest = {user: gang for gang, user in seats.items() if gang in gangs}
    return {gang: user for gang, user in seats.items() if gang not in gangs or latest[user] == gang}


def _handed_over(earlier: Game, hindsight: Hindsight) -> list[int]:
    seats = seats_after(hindsight)
    return [id for id in earlier.gangs if hindsight.then.seats.get(id) != seats.get(id)]


def consequences(present: Game, earlier: Game, hindsight: Hindsight) -> list[str]:
    """What an undo does besides taking back entries. None of it depends on a secret."""
    said = []
    if (present.phase is Phase.ENDED) != (earlier.phase is Phase.ENDED):
        said.append("The campaign is over again." if earlier.phase is Phase.ENDED else "The campaign is open again.")
    if gone := [gang.name for gang in present.gangs.values() if gang.id not in earlier.gangs]:
        said.append(f"No longer in the campaign: {listed(gone)}.")
    if back := [gang.name for gang in earlier.gangs.values() if gang.id not in present.gangs]:
        said.append(f"Back in the campaign: {listed(back)}.")

    def say(what: str, gangs: Collection[int]) -> None:
        if names := [gang.name for gang in earlier.gangs.values() if gang.id in gangs]:
            said.append(f"{what}: {listed(names)}.")

    say("With no player, since theirs has another gang now", hindsight.now.seats.keys() - seats_after(hindsight).keys())
    said += ruleset_of(earlier).undo_warnings(present, earlier, hindsight.seen)
    say("Secrets are withdrawn from gangs that have changed hands since", _handed_over(earlier, hindsight))
    say("Real traps fall anew, since markers have been turned over", hindsight.traps_seen)
    say("Crews are picked or drawn anew, since they have been seen", {id for _, id in _crews_seen(earlier, hindsight)})
    return said


def _crews_seen(earlier: Game, hindsight: Hindsight) -> list[tuple[int, int]]:
    return [
        (battle, id) for battle, id in sorted(hindsight.crews_seen) if battle in earlier.battles and id in earlier.gangs
    ]


def _crews_in(game: Game, battle: Battle) -> set[int]:
    return {gang.id for gang in game.gangs.values() if battle.id in gang.secrets.crews}


def _by_card(battles: Sequence[Battle]) -> dict[tuple[int, int], Battle]:
    return {(battle.id, battle.cycle): battle for battle in battles}
