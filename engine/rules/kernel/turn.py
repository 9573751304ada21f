"""One command in progress: how a rule rolls dice, tells the story and says what happens next."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from engine.model.campaign import Actor, Campaign
from engine.model.dice import Dice, Label, Roll, throw
from engine.model.flow import Lane, OpenDecision, Pending
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.sector_snapshot import sector
from engine.model.story import (
    DETAILS,
    Announcement,
    Audience,
    Card,
    Change,
    Kind,
    Line,
    Lines,
    Link,
    Outcome,
    Record,
    RollRecord,
    as_lines,
)
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, EndStory, GangStep, Ruling, Step, kind_of, pending

T = TypeVar("T")

CAMPAIGN_LANE = "campaign"
_LONGEST_NEWS = 40
_MOST_HEADLINES = 12
_KIND_BY_PHASE = {Phase.DRAFT: Kind.DRAFT, Phase.ACTIONS: Kind.DOWNTIME, Phase.DOWNTIME: Kind.WRAP_UP}


def gang_lane(gang: int) -> str:
    return f"gang {gang}"


def _add_news(gang: Gang, line: Line) -> None:
    """A secret line never pushes out a public one, whose going would give it away."""
    gang.news = [*gang.news, line]
    if len(gang.news) > _LONGEST_NEWS:
        alike = [place for place, each in enumerate(gang.news) if each.secret == line.secret]
        if len(alike) > _LONGEST_NEWS:
            del gang.news[alike[0]]


class Turn(Scene):
    def __init__(self, campaign: Campaign, actor: Actor, now: int, dice: Dice) -> None:
        super().__init__(campaign, actor, now)
        self.outcome = Outcome()
        self.lane = Lane()  # the lane being run; a command starts in one of its own
        self.lane_name = ""
        self.queued: list[Pending] = []
        self.answering: OpenDecision | None = None
        self.topic: Kind | None = None  # what the log files new lines under, when no story says
        self.settling = 0  # the battle whose ledger is recording what happens
        self._dice = dice
        self._noting = False
        self._dice_scope: tuple[str, dict[str, int], dict[str, int]] | None = None

    # Dice

    def roll(
        self, gang: Gang | None, dice: str | int, purpose: str, modifier: int = 0, *, secret: bool = False
    ) -> Roll:
        owner = gang.id if gang else 0
        scope, thrown, known = self._dice_scope or (f"cycle {self.game.cycle}", self.game.dice_thrown, {})
        key, salt = f"{owner} {purpose}", self.game.dice_salt
        if secret and owner in self.campaign.redraws:
            salt += f" redraw {self.campaign.redraws[owner]}"

        def face(sides: int) -> int:
            thrown[key] = thrown.get(key, 0) + 1
            die = f"{scope}: {key} {thrown[key]} D{sides}"
            if die not in known:
                entered = 0 if secret or not self.game.table_dice else self._entered_face(owner, purpose, sides)
                label = Label(scope + salt, owner, purpose, thrown[key])
                known[die] = entered or self._dice.face(label, sides)
            return known[die]

        roll = throw(dice, face, modifier)
        if roll.faces:
            self.outcome.rolls.append(RollRecord(owner, purpose, str(dice), roll.faces, secret))
        return roll

    def _entered_face(self, owner: int, purpose: str, sides: int) -> int:
        for entered in self.game.table_dice:
            if entered.gang in (0, owner) and entered.purpose in ("", purpose) and entered.sides == sides:
                face = entered.faces.pop(0)
                self.game.table_dice = [each for each in self.game.table_dice if each.faces]
                return face
        return 0

    def draw(
        self, gang: Gang | None, things: Sequence[T], count: int, purpose: str, *, secret: bool = False
    ) -> list[T]:
        """Up to `count` of the things, at random and without repeats. A die's face is a position among those left."""
        left, drawn = list(things), list[T]()
        while left and len(drawn) < count:
            # D66 is two dice, not sixty-six sides.
            dice = "D33x2+D2-2" if len(left) == 66 else f"D{len(left)}"
            drawn.append(left.pop(self.roll(gang, dice, purpose, secret=secret).total - 1 if len(left) > 1 else 0))
        return drawn

    @contextmanager
    def dice_of(self, scope: str, faces: dict[str, int] | None = None) -> Iterator[None]:
        """Roll dice that repeat whenever this scope is replayed, in any cycle. Dice recorded in `faces` repeat even
        under another dice key, or if they were rolled on a real table.
        """
        outer, self._dice_scope = self._dice_scope, (scope, {}, {} if faces is None else faces)
        try:
            yield
        finally:
            self._dice_scope = outer

    # The story

    def tell(
        self,
        gang: Gang | None,
        text: str,
        roll: Roll | None = None,
        *,
        change: Change | None = None,
        lead: str = "",
        secret: bool = False,
        headline: bool = False,
        news: bool = True,
    ) -> Line:
        """Put a line in the log, in the gang's news, and in the story that this lane is gathering.

        It is no `news` if the gang's next prompt says it anyway.
        """
        story = self.lane.story
        phase = Phase.DOWNTIME if gang and gang.id in self.game.gone_ahead else self.game.phase
        kind = story.kind if story else self.topic or _KIND_BY_PHASE.get(phase, Kind.CAMPAIGN)
        owner, rolled = gang.id if gang else 0, roll.text if roll else ""
        line = Line(text, rolled, change, owner, secret, kind, lead, headline=headline)
        self.outcome.lines.append(line)
        if story and not secret:
            (story.sections[-1].lines if story.sections else story.lines).append(line)
        if gang and news:
            _add_news(gang, line)
        if gang and headline and not secret and not self._noting:
            self.headline(gang, line.in_words)
        return line

    def headline(self, gang: Gang, text: str) -> None:
        """Mention something under the gang's name in this cycle's digest."""
        gang.headlines = [*gang.headlines[1 - _MOST_HEADLINES :], text]

    @contextmanager
    def story(self, kind: Kind, title: str, lines: Lines | None = None) -> Iterator[Card]:
        """Gather what is told in here, and by the steps queued in here, into one announcement for the channel."""
        if self.lane.story:
            yield self.lane.story
            return
        self.lane.story = card = Card(kind, title, as_lines(lines or []))
        queued = len(self.queued)
        yield card
        if len(self.queued) > queued:
            self.then(EndStory())
        else:
            EndStory().run(self)

    def announce(self, card: Card, *, key: str = "", pings: Sequence[int] = ()) -> None:
        if not card.footer:
            card.footer = f"Cycle {self.game.cycle}" if self.game.cycle else ""
        if card.details:
            card = self._with_details_recorded(card, card.details)
        if key:
            self.outcome.announcements = [earlier for earlier in self.outcome.announcements if earlier.key != key]
        shown = sector(self.game) if card.show_map and self.game.map.places else None
        self.outcome.announcements.append(Announcement(card, key=key, pings=list(pings), sector=shown))

    def _with_details_recorded(self, card: Card, details: Card) -> Card:
        body = msgspec.json.encode(msgspec.structs.replace(details, footer=card.footer))
        key = hashlib.blake2b(body, digest_size=8).hexdigest()
        self.outcome.records.append(Record(DETAILS, key, msgspec.Raw(body)))
        return msgspec.structs.replace(card, details=None, links=[*card.links, Link("Details", details=key)])

    def write_to(self, gang: Gang | None, card: Card) -> None:
        """Send a card privately to a gang's player or, with no gang, to the Arbitrators."""
        audience = Audience.GANG if gang else Audience.ARBITRATORS
        self.outcome.announcements.append(Announcement(card, audience, gang.id if gang else 0))

    @contextmanager
    def override(self, what: str, reason: str = "") -> Iterator[Card]:
        """Announce an Arbitrator's intervention: who, what and why."""
        with self.story(Kind.OVERRIDE, what) as card:
            self.outcome.lines.append(Line("", lead=what, kind=Kind.OVERRIDE))  # the card has it as its title
            self.tell(None, reason or "No reason given.", lead=f"{self.actor.name}:")
            yield card

    def outlast_undo(self) -> None:
        """Say that this command changes seats, Arbitrators, the channel or deadlines, which no undo takes back."""
        self.outcome.outlasts_undo = True

    def record(self, kind: str, key: str, body: object) -> None:
        self.outcome.records.append(Record(kind, key, msgspec.Raw(msgspec.json.encode(body))))

    def show(self, ref: str, *path: str) -> None:
        """Choose the prompt that the actor sees next."""
        self.outcome.show, self.outcome.show_path = ref, list(path)

    def show_within(self, *path: str) -> None:
        """Show the actor this part of the menu, or the lasting decision, that they are answering."""
        self.outcome.show_path = list(path)

    @contextmanager
    def noting(self, lines: list[Line]) -> Iterator[None]:
        """Copy the public lines told within this block to `lines`. Headlines go only there, not to the digest."""
        start, outer, self._noting = len(self.outcome.lines), self._noting, True
        yield
        self._noting = outer
        lines += (line for line in self.outcome.lines[start:] if not line.secret)

    def enter_cycle(self, cycle: int) -> None:
        """Start a new cycle. Lines already told stay filed under the previous one."""
        self.outcome.lines[:] = (
            msgspec.structs.replace(line, cycle=self.game.cycle) if line.cycle is None else line
            for line in self.outcome.lines
        )
        self.game.cycle = cycle

    # What happens next

    def then(self, *steps: Step | Ruling) -> None:
        """Run these next in this lane, before whatever was already waiting there."""
        self.queued += map(pending, steps)

    def then_for(self, gang: Gang, *steps: GangStep | Decision) -> None:
        self.queued += (pending(step, gang.id) for step in steps)

    @contextmanager
    def in_lane(self, name: str) -> Iterator[Lane]:
        """Steps queued in here go to the end of another lane, which runs beside this one."""
        lane = self.game.flow.lanes.setdefault(name, Lane())
        outer, self.queued = self.queued, []
        try:
            yield lane
            lane.steps += self.queued
        finally:
            self.queued = outer

    def open(self, gang: Gang | None, decision: Decision | Ruling, *, lane: str = "", quiet: bool = False) -> str:
        """Open a decision at once, beside any others. It holds nobody up unless it is given a lane to hold."""
        id = self.open_pending(pending(decision, gang.id if gang else 0), lane, quiet)
        if isinstance(decision, Decision) and decision.private:
            self.game.flow.decisions[id].opened_by = self.actor.user
        return id

    def open_pending(self, waiting: Pending, lane: str = "", quiet: bool = False) -> str:
        opened = self.campaign.decisions_opened
        opened[waiting.gang] = opened.get(waiting.gang, 0) + 1
        decision = OpenDecision(f"{waiting.gang}.{opened[waiting.gang]}", waiting, lane, quiet, self.now)
        self.game.flow.decisions[decision.id] = decision
        return decision.id

    def keep_open(self, *, release: bool = False) -> None:
        """Leave the decision being answered open, with its id: only for answers that are harmless to give twice.

        A released decision no longer holds anyone up.
        """
        if decision := self.answering:
            if release:
                decision.lane, decision.quiet = "", True
                self.show("")
            else:
                self.show(decision.id)
            self.game.flow.decisions[decision.id] = decision

    def open_decisions(self, kind: type[Decision | Ruling], **fields: object) -> list[OpenDecision]:
        """The open decisions of one kind whose fields have these values."""
        return [
            decision
            for decision in self.game.flow.decisions.values()
            if kind_of(decision.pending) is kind and fields.items() <= decision.pending.fields.items()
        ]

    def close(self, kind: type[Decision | Ruling], **fields: object) -> None:
        for decision in self.open_decisions(kind, **fields):
            del self.game.flow.decisions[decision.id]

    def drop_lane(self, name: str) -> None:
        """Abandon a lane's steps and the decisions that hold it."""
        flow = self.game.flow
        flow.lanes.pop(name, None)
        flow.decisions = {key: decision for key, decision in flow.decisions.items() if decision.lane != name}


class _NoDice:
    def face(self, label: Label, sides: int) -> int:
        raise RuntimeError("A view may not roll dice")


def looking(scene: Scene) -> Turn:
    """A turn in which questions can be built and read, but never answered."""
    return Turn(scene.campaign, scene.actor, scene.now, _NoDice())
