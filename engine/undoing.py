"""An undo from end to end: find the way back through the log, preview it, and have the referee restore the game."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from engine.model.battle import Battle
from engine.model.campaign import Actor, Moment
from engine.model.game import Game
from engine.model.history import BATTLE
from engine.model.limits import clean_note
from engine.model.refusal import Refusal
from engine.model.story import Card, Kind
from engine.referee import Referee
from engine.rules.kernel.scene import Access, Scene
from engine.rules.running.undo.restoring import Undo
from engine.rules.running.undo.secrets_since import Hindsight
from engine.store.entries import Entry
from engine.store.journal import LATEST, Point
from engine.views.log import gist
from engine.views.undo import Rewind, in_words, preview

T = TypeVar("T")

_LARGEST_BATCH = 200
_SEARCHED = 500


class MovedOn(Refusal):
    def __init__(self) -> None:
        super().__init__("The campaign has moved on since that preview, so nothing was undone. This is how it stands.")


class Preview(NamedTuple):
    card: Card
    entry: int
    last: int  # the newest entry that it takes into account
    further: int  # the next entry back, or 0
    may_keep_dice: bool


class Undoing(NamedTuple):
    referee: Referee
    campaign: int
    actor: Actor

    async def preview(self, entry: int | None = None, reason: str = "") -> Preview:
        """By default, of going back one entry."""
        key = "undo preview", self.actor, entry, reason
        return await self.referee.recall(self.campaign, key, partial(self._preview, entry, reason))

    async def _preview(self, entry: int | None, reason: str) -> Preview:
        await self._read(lambda _: None)
        rewind = await self._rewind(entry, await self.referee.history.last_entry(self.campaign))
        card = await self._read(lambda present: preview(present, rewind, clean_note(reason, "The reason")))
        return Preview(card, rewind.target.number, rewind.last, rewind.further, not rewind.hindsight.steered)

    async def undo(
        self, entry: int, last: int, reason: str = "", *, new_dice: bool = False, request: int | None = None
    ) -> None:
        """Raises `MovedOn` unless `last` is still the newest entry."""
        history, battles_made = self.referee.history, await self._read(lambda present: present.battles_made)
        if await history.last_entry(self.campaign) != last:
            raise MovedOn
        rewind = await self._rewind(entry, last)
        regained = [*await self._uncorrected(rewind), *await self._battles_along(rewind)]
        later = range(rewind.earlier.battles_made + 1, battles_made + 1)
        concerned = {str(id) for id in (*later, *rewind.earlier.battles, *(battle.id for battle in regained))}
        records = await history.records(self.campaign, BATTLE, concerned)
        posted = [msgspec.json.decode(record.body, type=Battle) for record in records]

        def command(scene: Scene, revision: int) -> Undo:
            # Somebody may have played, or taken a seat, while the log was being read.
            if rewind.since.newest != Point(last, revision):
                raise MovedOn
            salt = f" anew after {last}" if new_dice or rewind.hindsight.steered else ""
            what = in_words(scene.game, rewind)
            return Undo(scene.game, entry, rewind.hindsight, what, reason, salt, posted, regained)

        await self.referee.restore(self.campaign, self.actor, rewind.since, command, request, lambda *_: None)

    async def points(self, typed: str, most: int) -> dict[int, str]:
        """Entries to go back to, newest first: those up to a typed number, or recent ones that mention typed words."""
        history, typed = self.referee.history, typed.strip()
        gangs = await self._read(lambda present: {gang.id: gang.name for gang in present.gangs.values()})

        async def labelled(limit: int, up_to: int = LATEST) -> dict[int, str]:
            before = min(await history.last_entry(self.campaign), up_to + 1)
            entries = await history.log(self.campaign, before=before, limit=limit, undone=True)
            return {
                e.number: f"#{e.number}{' (undone)' if e.undone else ''} {e.actor} · {gist(e, gangs)}" for e in entries
            }

        if (number := typed.removeprefix("#")).isdecimal():
            return await labelled(most, int(number))
        limit = _SEARCHED if typed else most
        points = await self.referee.recall(self.campaign, ("undo points", limit), partial(labelled, limit))
        return dict([point for point in points.items() if typed.casefold() in point[1].casefold()][:most])

    async def _read(self, view: Callable[[Game], T]) -> T:
        """Refuses anyone but an Arbitrator."""

        def guarded(scene: Scene) -> T:
            scene.require(Access.ARBITRATOR)
            return view(scene.game)

        return await self.referee.read(self.campaign, self.actor, guarded)

    async def _rewind(self, entry: int | None, last: int) -> Rewind:
        if entry is None and last <= 1:
            raise Refusal("There is nothing to undo yet.")
        if entry == last:
            raise Refusal(f"Entry {last} is the newest. Name the entry to go back to, such as the one before it.")
        entry = last - 1 if entry is None else entry
        since = await self.referee.history.since(self.campaign, entry)
        known: dict[int, Entry] = {}

        async def read(number: int) -> Entry:
            if number not in known:
                batch = min(max(last - entry + 1, len(known)), _LARGEST_BATCH)
                found = await self.referee.history.log(self.campaign, before=number + 1, limit=batch, undone=True)
                known.update((each.number, each) for each in found)
            return known[number]

        # Follow both lines of history back until they meet.
        now, then, lost, regained = last, entry, [], []
        while now != then:
            if now > then:
                lost.append(await read(now))
                now = _follows(lost[-1])
            else:
                regained.append(await read(then))
                then = _follows(regained[-1])
        reopened: dict[int, list[Battle]] = {}

        def noting_corrections() -> Iterator[Moment]:
            for moment in since.moments:
                if moment.public:
                    reopened[entry + len(reopened)] = _reopened(moment.campaign.game)
                yield moment

        hindsight = await asyncio.to_thread(Hindsight.of, noting_corrections())
        return Rewind(await read(entry), since, last, lost, regained, _follows(await read(now)), hindsight, reopened)

    async def _uncorrected(self, rewind: Rewind) -> list[Battle]:
        """Battles of past cycles whose corrections are taken back, each as it was, the oldest state last."""
        earlier, battles = rewind.earlier, []
        overrides = [entry for entry in rewind.lost if any(line.kind is Kind.OVERRIDE for line in entry.lines)]
        for number in (entry.number for entry in (*overrides, rewind.target)):
            if number in rewind.reopened:
                battles += rewind.reopened[number]
            else:  # the way to an entry that was undone leads back past it
                battles += _reopened(await self.referee.history.game_after(self.campaign, number))
        return [battle for battle in battles if battle.id <= earlier.battles_made and battle.id not in earlier.battles]

    async def _battles_along(self, rewind: Rewind) -> list[Battle]:
        """The finished battles of the whole cycles that come back."""
        closing = {
            entry.cycle: entry.number for entry in reversed(rewind.regained) if entry.cycle < rewind.earlier.cycle
        }
        games = [await self.referee.history.game_after(self.campaign, number) for number in closing.values()]
        return [battle for game in games for battle in game.battles.values() if battle.over]


def _reopened(game: Game) -> list[Battle]:
    return [correction.original for correction in game.corrections.values()]


def _follows(entry: Entry) -> int:
    return entry.restores or entry.number - 1
