"""A visit to one club: what the page shows of it, and the rivals who move between the visitor's taps."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import simcord

from bot.demo.club import Club
from bot.demo.drawing import Artist
from bot.demo.seat import Place, Seat, is_prompt
from bot.demo.starts import Start
from bot.faults import log_fault
from engine.model.refusal import Refusal

_LOOK_AGAIN_SECONDS = 5  # the bot's own timers post without telling the page


class Visit:
    thinking_seconds = 0.6  # before each rival's move, so that the visitor sees them one by one

    def __init__(self, club: Club, start: Start, number: int) -> None:
        self.club, self.start, self.number = club, start, number
        self.artist = Artist(club.env, club.people, club.commands_used)
        self.seats = {member.name: Seat(club, member) for member in club.people}
        self.version = 0
        self._watched: Seat | None = None
        self._rivals: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._turn = asyncio.Lock()  # simcord does one thing at a time
        self._over = False

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._turn:
            if self._over:
                raise Refusal("The demo is starting again.")
            with self.club.env.time_context():
                yield

    async def end(self) -> None:
        self._over = True
        if self._rivals:
            self._rivals.cancel()
        async with self._turn:
            self._changed.set()

    def answered(self, seat: Seat, place: Place, result: simcord.InteractionResult) -> str | None:
        """Take in the bot's answer, and give the message in which it ends."""
        if not result.acknowledged:
            raise Refusal("The bot did not respond.")
        seat.form = (place, result) if result.modal else None
        messages = [each for each in (result.response, *result.followups) if each]
        self.stir()
        return str(messages[-1].id) if messages else None

    def stir(self) -> None:
        """Something happened that the rivals may answer."""
        if not (self._rivals or self._over):
            self._rivals = asyncio.create_task(self._move_rivals())
        self._tell_the_page()

    async def change_from(self, version: int) -> None:
        if version == self.version:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN_SECONDS):
                    await self._changed.wait()

    def watch(self, seat: Seat) -> None:
        """A rival makes no move of their own while the visitor looks through their eyes."""
        if seat is not self._watched:
            self._watched = seat
            self.stir()

    async def seen_from(self, seat: Seat) -> dict[str, object]:
        modal = seat.form and seat.form[1].modal
        return {
            "visit": self.number,
            "version": self.version,
            "now": "{0:%a} {0.day} {0:%b}, {0:%H:%M}".format(self.club.env.now()),
            "rivalsMoving": bool(self._rivals),
            "form": await self.artist.form(modal) if modal else "",
            "places": {place: await self._messages(seat, place) for place in Place},
        }

    async def _messages(self, seat: Seat, place: Place) -> list[dict[str, object]]:
        history = seat.history(place)
        return [
            {"id": str(message.id), "html": html, "prompt": is_prompt(message), "pinned": message.pinned}
            for message, html in zip(history, await self.artist.messages(history), strict=True)
        ]

    def _tell_the_page(self) -> None:
        self.version += 1
        self._changed.set()
        self._changed = asyncio.Event()

    async def _move_rivals(self) -> None:
        moved = True
        while moved:
            await asyncio.sleep(self.thinking_seconds)
            async with self.turn():
                try:
                    moved = await self.club.move_a_rival(but=self._watched.member if self._watched else None)
                except Exception as error:
                    log_fault(error, "moving the rivals")
                    moved = False
                if not moved:
                    self._rivals = None
                self._tell_the_page()
