"""What an undo does about declarations and wish lists that have been seen, and about the draft's card."""

from collections.abc import Iterator

from engine.model.campaign import Moment
from engine.model.game import Game, Phase
from engine.model.names import listed
from engine.model.story import Card, Kind, Line
from engine.rules.kernel.ruleset import Seen
from engine.rules.kernel.turn import Turn
from engine.rules.running.undo.restoring import UNDONE
from engine.rules.underhive.reopening import reopen_declaration, reopen_pick, reopen_wish_list

_REVEAL = ("reveal", 0)
_WISHES = "wishes"


def secrets_seen(then: Game, before: Game, moment: Moment) -> Iterator[tuple[str, int]]:
    if _reveals(moment.campaign.game) > _reveals(then):
        yield _REVEAL
    if then.phase is Phase.DRAFT:
        yield from ((_WISHES, gang) for gang in _picked_for(before, moment))


def _reveals(game: Game) -> int:
    revealed = game.phase in (Phase.ACTIONS, Phase.DOWNTIME) or game.attacks
    return game.cycle if revealed else max(0, game.cycle - 1)


def _picked_for(before: Game, moment: Moment) -> Iterator[int]:
    """Such a pick comes off the top of the gang's wish list."""
    after, seats = moment.campaign.game, moment.campaign.seats
    for id, territory in after.territories.items():
        was_free = before.phase is Phase.DRAFT and id in before.territories and not before.territories[id].holder
        gang = after.gangs.get(territory.holder)
        if was_free and gang and (gang.drafts_itself or seats.get(gang.id) != moment.user):
            yield gang.id


def undo_warnings(present: Game, earlier: Game, seen: Seen) -> list[str]:
    said, gangs = [], earlier.gangs.values()
    declared = {gang.id for gang in present.gangs.values() if gang.secrets.declaration}
    if _REVEAL in seen:
        said.append(
            "This goes back past a reveal. Everyone has seen those declarations, so every gang declares again, "
            "and standing declarations are cleared."
        )
    elif names := [gang.name for gang in gangs if gang.id in declared and not gang.secrets.declaration]:
        said.append(f"Declarations withdrawn: {listed(names)}.")
    if names := [gang.name for gang in gangs if (_WISHES, gang.id) in seen]:
        said.append(f"Wish lists are cleared, since picks have been made from them: {listed(names)}.")
    return said


def withdraw(turn: Turn, seen: Seen) -> None:
    for gang in turn.game.gangs.values():
        if _REVEAL in seen:
            gang.secrets.standing = None
            if gang.secrets.declaration:
                reopen_declaration(turn, gang)
        if (_WISHES, gang.id) in seen:
            reopen_wish_list(turn, gang)


def redraw_draft(turn: Turn, present: Game) -> None:
    """A draft that is under way draws its own card."""
    reopen_pick(turn)
    if turn.game.phase is Phase.SETUP and present.phase is not Phase.SETUP:
        turn.announce(Card(Kind.DRAFT, "The territory draft", [Line(UNDONE)]), key="draft")
    elif turn.game.cycle and not present.cycle:
        claimed = Card(Kind.DRAFT, "The territory draft", [Line("Every territory is claimed.")], show_map=True)
        turn.announce(claimed, key="draft")
