"""The bot itself, with a way for scripted players to give it commands."""

import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from random import Random

from bot.client import Underhive
from bot.delivery.pacing import Pacer
from engine.autoplay.regulars import Regulars
from engine.model.campaign import CLOCK, Actor
from engine.model.refusal import Refusal
from engine.model.story import Outcome
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Command

_MOST_MOVES = 5_000  # in one go
_MOST_TRIES = 40  # in a row: a tap waits for the rival who is moving, so one who cannot answer must give up quickly


class DemoBot(Underhive):
    def __init__(self, database_url: str, seed: int | None = None) -> None:
        super().__init__(database_url)
        self._regulars = Regulars(Random(seed))

    async def setup_hook(self) -> None:
        await super().setup_hook()
        self.delivery.gathering_seconds = 0.01
        # simcord has no rate limit, and its clock stands still between taps, so a wait for one might never end.
        self.delivery.letters.pacer = Pacer(sys.maxsize)

    async def give(self, campaign: int, actor: Actor, command: Command) -> Outcome:
        return await self.referee.run(campaign, actor, command, None, lambda _, outcome: outcome)

    async def play_for(
        self, campaign: int, players: Collection[Actor], until: Callable[[Scene], bool] = lambda _: False
    ) -> bool:
        """Answer for these players until they have nothing left to answer. True if any of them moved."""
        by_user = {player.user: player for player in players}

        def next_move(scene: Scene) -> tuple[Actor, Answer | None] | None:
            seats = {gang: by_user[user] for gang, user in scene.campaign.seats.items() if user in by_user}
            if until(scene) or not (move := self._regulars.next_move(scene, seats)):
                return None
            return seats[move[0]], move[1]

        moved, fruitless = False, 0
        for _ in range(_MOST_MOVES):
            fruitless += 1
            with suppress(Refusal):
                if (move := await self.referee.read(campaign, CLOCK, next_move)) is None:
                    break
                if answer := move[1]:
                    await self.give(campaign, move[0], answer)
                    moved, fruitless = True, 0
            if fruitless == _MOST_TRIES:
                break
        return moved
