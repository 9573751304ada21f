"""What has happened to the secrets since the entry that an undo goes back to.

A secret move has no entry in the log, so it is not among what an undo takes back: it is made again on the earlier game.
A secret that has been seen since cannot be unseen, so it is asked for or drawn again.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct, structs

from engine.model.campaign import CLOCK, Campaign, Moment
from engine.model.flow import OpenDecision
from engine.model.game import Game, Phase
from engine.model.gang import Gang
from engine.rules.kernel.privacy import is_private, parties
from engine.rules.kernel.ruleset import Seen, ruleset_of
from engine.rules.necromunda.battle.supplements.horror_card import known_horror
from engine.rules.running.resuming import markers_turned_over


class SecretMove(NamedTuple):
    before: Game
    after: Game
    seats: dict[int, int]


@dataclass(slots=True, repr=False)
class Hindsight:
    """What has happened since the entry that an undo returns to. Everything but `moves` is public."""

    then: Campaign
    now: Campaign
    moves: list[SecretMove] = field(default_factory=list)  # oldest first
    seen: Seen = field(default_factory=set)  # of the campaign's own secrets
    steered: bool = False  # whether an Arbitrator or a deadline moved play on, which would be a way to try the dice
    traps_seen: set[int] = field(default_factory=set)  # gangs that have had a marker turned over
    crews_seen: set[tuple[int, int]] = field(default_factory=set)  # revealed since, each as its battle and gang

    @classmethod
    def of(cls, moments: Iterator[Moment]) -> "Hindsight":
        """Read the moments since the first, which is the undo's target.

        Undone moments count, because players saw them.
        """
        then = next(moments).campaign
        found = cls(then, then)
        for moment in moments:
            before, after = found.now.game, moment.campaign.game
            if moment.public:
                found.steered |= moment.user in (CLOCK.user, *found.now.arbitrators, *moment.campaign.arbitrators)
                found.seen.update(ruleset_of(after).secrets_seen(then.game, before, moment))
                found.traps_seen.update(_traps_turned(then.game, after))
                found.crews_seen.update(_crews_revealed(after) - _crews_revealed(then.game))
            elif _secrets(before) != _secrets(after):
                found.moves.append(SecretMove(before, after, moment.campaign.seats))
            found.now = moment.campaign
        return found

    def repeat_moves(self, game: Game, seats: dict[int, int], counts: Callable[[int], bool]) -> None:
        """Make again, for the gangs that count, the secret moves made by the players in these seats."""
        still_open = {_subject(decision) for decision in _private(self.now.game).values()}
        for before, after, seated in self.moves:
            theirs = {id for id in game.gangs if seated.get(id) == seats.get(id)}
            for id in filter(counts, theirs & before.gangs.keys() & after.gangs.keys()):
                _repeat_own(game, game.gangs[id], before, after)
            was, has = _private(before), _private(after)
            closed_then_opened = [(each, id in has) for id, each in (was | has).items() if (id in was) != (id in has)]
            for decision, opened in closed_then_opened:
                if theirs.issuperset(parties(decision)) and any(map(counts, parties(decision))):
                    # One that was made and settled in a later cycle belongs to play that is lost.
                    wanted = opened and (after.cycle == game.cycle or _subject(decision) in still_open)
                    _replace_private(game, decision, wanted=wanted)

    def repeat_surprises(self, game: Game) -> None:
        for before, after, _ in self.moves:
            for id in game.battles.keys() & before.battles.keys() & after.battles.keys():
                battle, was, has = game.battles[id], before.battles[id], after.battles[id]
                alike = (battle.gangs, battle.horror) == (has.gangs, has.horror)
                if was.surprise != has.surprise and alike and not battle.over and not known_horror(battle):
                    battle.surprise = has.surprise


def _traps_turned(earlier: Game, later: Game) -> Iterator[int]:
    for gang in later.gangs.values():
        for id in gang.secrets.traps.keys() & later.battles.keys():
            known = markers_turned_over(earlier.battles[id]) if id in earlier.battles else set()
            if markers_turned_over(later.battles[id]) - known:
                yield gang.id


def _crews_revealed(game: Game) -> set[tuple[int, int]]:
    return {(battle.id, side.gang) for battle in game.battles.values() for side in battle.sides if side.crew}


def _private(game: Game) -> dict[str, OpenDecision]:
    return {id: decision for id, decision in game.flow.decisions.items() if is_private(decision)}


def _secrets(game: Game) -> object:
    own = [(gang.secrets, gang.orders) for gang in game.gangs.values()]
    return own, _private(game), [battle.surprise for battle in game.battles.values()]


def _subject(decision: OpenDecision) -> str:
    """What a secret move is about. Gangs can have many offers, but a private decision replaces its gang's last of that
    kind.
    """
    waiting = decision.pending
    return repr(waiting if len(parties(decision)) > 1 else (waiting.kind, waiting.gang))


def _replace_private(game: Game, decision: OpenDecision, *, wanted: bool) -> None:
    for id, other in _private(game).items():
        if _subject(other) == _subject(decision):
            del game.flow.decisions[id]
    if wanted:
        game.flow.decisions[decision.id] = decision


def _changes(before: Struct, after: Struct) -> dict[str, object]:
    was = structs.asdict(before)
    return {name: value for name, value in structs.asdict(after).items() if value != was[name]}


def _repeat_own(game: Game, gang: Gang, before: Game, after: Game) -> None:
    was, has = before.gangs[gang.id], after.gangs[gang.id]
    gang.orders = structs.replace(gang.orders, **_changes(was.orders, has.orders))
    applies = {
        "declaration": gang.secrets.declaration is not None and after.cycle == game.cycle,
        "wishes": game.phase is Phase.DRAFT,
        "standing": True,
        "tactics": True,
    }
    changes = {name: value for name, value in _changes(was.secrets, has.secrets).items() if applies.get(name)}
    gang.secrets = structs.replace(gang.secrets, **changes)
    for id in (id for id, hand in has.secrets.hands.items() if hand != was.secrets.hands.get(id)):
        if (battle := game.battles.get(id)) and not battle.over and gang.id in battle.gangs:
            gang.secrets.hands[id] = has.secrets.hands[id]
    for id, crew in gang.secrets.crews.items():
        changed = crew == was.secrets.crews.get(id) and id in has.secrets.crews
        if changed and game.battles[id].scenario == after.battles[id].scenario:
            gang.secrets.crews[id] = has.secrets.crews[id]
