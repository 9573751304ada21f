"""Asking again for declarations and wish lists: after an absence, a change of player, an import or an undo."""

from engine.model.actions import ActionKind
from engine.model.game import Game, Phase
from engine.model.gang import Gang
from engine.rules.kernel.steps import Decision, pending
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.running.pace.obeying import DECLARED_UNASKED
from engine.rules.underhive.actions.declaration import IDLE, Declare
from engine.rules.underhive.setup.draft import ClaimTerritory, WishList


def _close_for(turn: Turn, gang: Gang, kind: type[Decision]) -> None:
    for decision in turn.open_decisions(kind):
        if decision.pending.gang == gang.id:
            del turn.game.flow.decisions[decision.id]


def reopen_declaration(turn: Turn, gang: Gang) -> None:
    gang.secrets.declaration = None
    _close_for(turn, gang, Declare)
    with turn.in_lane(gang_lane(gang.id)) as lane:
        if pending(Declare(), gang.id) not in lane.steps:
            turn.then_for(gang, Declare())


def reopen_wish_list(turn: Turn, gang: Gang) -> None:
    """With no list, the bot could pick for it only at random, so it makes its own picks again."""
    if turn.game.phase is Phase.DRAFT and gang in turn.playing():
        gang.secrets.wishes, gang.drafts_itself = [], False
        _close_for(turn, gang, WishList)
        turn.open(gang, WishList())


def stand_down(gang: Gang) -> None:
    """For a gang that goes away."""
    if declared := gang.secrets.declaration:
        # Attacks are swapped silently and declarations are made again on an early return, so neither leaks a secret.
        gang.secrets.declaration = declared if declared.kind is ActionKind.DEVELOP else IDLE
        if DECLARED_UNASKED not in gang.used:
            gang.used.append(DECLARED_UNASKED)


def declare_on_return(turn: Turn, gang: Gang) -> None:
    if turn.game.phase is Phase.DECLARATIONS and DECLARED_UNASKED in gang.used:
        gang.used.remove(DECLARED_UNASKED)
        reopen_declaration(turn, gang)


def reopen_for_new_player(turn: Turn, gang: Gang) -> None:
    if gang.secrets.declaration:
        reopen_declaration(turn, gang)
        turn.tell(gang, "declares again.", lead=gang.name)
    reopen_wish_list(turn, gang)


def reopen_pick(turn: Turn) -> None:
    """Close the open pick. `DraftPick`, which is next in the lane, then asks again and redraws the draft's card."""
    turn.close(ClaimTerritory)


def reopen_after_import(turn: Turn) -> None:
    reopen_pick(turn)
    for gang in turn.playing():
        if turn.game.phase is Phase.DECLARATIONS:
            reopen_declaration(turn, gang)
        elif not gang.drafts_itself:
            reopen_wish_list(turn, gang)


def drop_declaring(game: Game) -> None:
    """Whether a gang has yet to be asked depends on its secrets, so an export leaves that out."""
    for gang in game.gangs.values():
        name = gang_lane(gang.id)
        if (lane := game.flow.lanes.get(name)) and not any(each.lane == name for each in game.flow.decisions.values()):
            lane.steps = [step for step in lane.steps if step != pending(Declare(), gang.id)]
            if not (lane.steps or lane.story):
                del game.flow.lanes[name]
