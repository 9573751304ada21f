"""A kind of campaign: all that the shared rules ask of it. What is not overridden does nothing, or the plain thing."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import ClassVar, NamedTuple, TypeVar

from engine.model.battle import Battle
from engine.model.campaign import Moment
from engine.model.deeds import GangDeed
from engine.model.dice import Roll
from engine.model.game import Game, Phase
from engine.model.gang import Gang
from engine.model.pace import Stretch
from engine.model.questions import Option, Question
from engine.model.refusal import Refusal
from engine.model.settings import Settings
from engine.model.story import Card, Kind, Lines, Section
from engine.model.tables import Table, shipped_tables
from engine.model.territory import Territory
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, Rule, rules_by_name
from engine.rules.kernel.turn import Turn

T = TypeVar("T")

Seen = set[tuple[str, int]]  # secrets that have come out, each as the campaign's own word for it and a gang, or 0


class Setting(NamedTuple):
    field: str  # of Settings
    label: str
    meaning: str
    values: dict[object, str]
    note: Callable[[Scene], str] = lambda _: ""
    barred: Callable[[Scene, object], str] = lambda _, __: ""  # why a value cannot be chosen now


class Figure(NamedTuple):
    """A number that a campaign keeps for each gang, beside credits and reputation."""

    label: str
    read: Callable[[Gang], int]
    gain: Callable[[Turn, Gang, int, str, Roll | None], None]  # in play, where other rules may bend it
    put: Callable[[Turn, Gang, int, str], None]  # an Arbitrator's, to exactly this


class Ruleset(Rule, frozen=True):
    """`Game.ruleset` is the name of a subclass. All else in that subclass's package belongs to its campaign alone."""

    # Words
    pointer: ClassVar[str] = ""  # said to someone who tries a command of another campaign
    opening: ClassVar[str] = "the first cycle"  # what /campaign start begins
    first_chapter: ClassVar[str] = "The beginning"  # what the chronicle calls all that precedes cycle 1
    wrap_up: ClassVar[str] = "post-battle sequence"  # when a gang tends its wounded, and trades
    home: ClassVar[str] = "HQ"  # the territory that a gang can never lose
    recovery_misses: ClassVar[str] = "the gang's next battle"
    fates_fall: ClassVar[str] = "at once"  # when `fates_wait` no longer holds
    secrets: ClassVar[tuple[str, ...]] = ("standing orders",)  # what a gang loses when its player changes
    honour: ClassVar[str]  # what one of its `honours` is called
    honour_moves: ClassVar[tuple[str, str]] = ("Takes the lead for:", "Loses the lead for:")  # in a cycle's digest
    postponed: ClassVar[str] = "It is carried over to the next cycle."  # on the card of a postponed battle
    commands: ClassVar[Mapping[Phase, Mapping[str, str]]] = {}  # for a player's /help: each, and what it does
    setup_commands: ClassVar[Mapping[str, str]] = {}  # for an Arbitrator's
    quoted: ClassVar[Mapping[str, object]] = {}  # figures that its articles in /rules quote, by name
    phase_ends: ClassVar[Mapping[Phase, str]] = {}  # what follows each phase, for the preview of advancing

    # What it has that other campaigns lack
    settings: ClassVar[tuple[Setting, ...]] = ()  # all that it offers, shared ones included
    stretches: ClassVar[Mapping[Stretch, str]] = {}  # its own deadlines, and what happens at each
    figures: ClassVar[Mapping[str, Figure]] = {}  # by the word that tables and /arbitrator adjust use
    tables: ClassVar[frozenset[str]] = frozenset()  # the dice tables that only it uses
    log_kinds: ClassVar[frozenset[Kind]] = frozenset()  # the kinds of log line that only it writes
    minor_territories: ClassVar[bool] = False
    rolls: ClassVar[Mapping[str, str]] = {}  # other dice that may be rolled on a real table, by purpose
    habits: ClassVar[Mapping[type[Rule], Mapping[str, float]]] = {}  # how readily scripted regulars take each option

    # Battles
    scenario_tables: ClassVar[tuple[str, ...]]  # the usual one first
    anyone_disposes: ClassVar[bool] = True  # of captives; otherwise only Outlaws do
    names_mvp: ClassVar[bool] = False
    illegal_gear: ClassVar[str] = ""  # what using it costs. If nothing, a report does not ask

    @property
    def name(self) -> str:
        return type(self).__name__

    def own(self, kind: type[T]) -> tuple[type[T], ...]:
        """Its subclasses of a shape from a higher layer, such as a report's `Detail`, in the order of their source."""
        return _own(type(self), kind)

    def offers(self, setting: str) -> bool:
        return any(each.field == setting for each in self.settings)

    # The cycle

    def new_settings(self) -> Settings:
        return Settings()

    def start(self, turn: Turn, *, deal_at_random: bool) -> None:
        """Leave the set-up phase, and queue the campaign's lane."""
        raise NotImplementedError

    def stretch_of(self, scene: Scene, kind: type[Decision]) -> Stretch:
        """The deadline of a gang's decision that holds up the cycle, and is no part of a battle."""
        return Stretch.REST

    def is_wrapping_up(self, scene: Scene) -> bool:
        """Whether the cycle's end is the next point at which everyone waits."""
        return True

    def honours(self, scene: Scene) -> dict[str, list[int]]:
        """What decides the campaign, each with the gangs that have it now. The standings rank gangs by these."""
        raise NotImplementedError

    def verdict(self, scene: Scene) -> str:
        """How the campaign comes out if it ends now."""
        raise NotImplementedError

    def can_leave_unclaimed(self, scene: Scene) -> bool:
        """Whether gangs could now fight for a territory that nobody holds."""
        return False

    # Battles

    def scenario_chooser(self, turn: Turn, battle: Battle) -> int:
        """The gang that picks, when the roll is a free choice."""
        return battle.sides[0].gang

    def pays_rewards(self, scene: Scene, battle: Battle) -> bool:
        """Whether the scenario's credits and reputation count."""
        return True

    def settle_stake(self, turn: Turn, battle: Battle, winners: list[Gang]) -> None:
        """Of a declared battle. A correction runs this again on a copy of the past, so it must ask nothing."""
        raise NotImplementedError

    def stake_corrected(self, turn: Turn, territory: Territory) -> None:
        """A correction has moved this territory."""

    def after_battle(self, turn: Turn, battle: Battle, gang: Gang) -> None:
        """Queue what follows any settled battle for one of its gangs. A correction does not repeat it."""

    def promotes_now(self, scene: Scene) -> bool:
        """Whether Juves and Prospects with enough advances can be promoted."""
        return True

    def recovery_lasts(self, until: int) -> str:
        """To follow "is in Recovery". `until` is the fighter's `recovery_until`."""
        return f"for {self.recovery_misses}"

    def recovery_is_over(self, scene: Scene, gang: Gang, battle: int, until: int) -> bool:
        """Whether a Recovery that began in that battle would have ended by now, so that a correction leaves it be."""
        return until < scene.game.cycle

    def convalescence_is_over(self, scene: Scene, gang: Gang, battle: int) -> bool:
        """The same for a Convalescence. Any has ended once its cycle has."""
        return False

    def fates_wait(self, scene: Scene) -> bool:
        """Whether captives who have been sold or let go must stay on their rosters for now."""
        return False

    def cannot_resume(self, turn: Turn, battle: Battle) -> str:
        """Why a postponed battle whose gangs are both here cannot be played now, if it cannot."""
        return ""

    def resume(self, turn: Turn, battle: Battle) -> None:
        """Put a postponed battle on again, at the Arbitrator's word."""
        raise NotImplementedError

    # Deeds and trade

    def answer_for(self, turn: Turn, gang: Gang, deed: GangDeed) -> None:
        """Make a gang pay for a deed."""

    def price_of(self, scene: Scene, gang: Gang, deed: GangDeed) -> str:
        """What a deed would cost, as a warning beforehand."""
        return ""

    def seek_option(self, turn: Turn, gang: Gang) -> Option:
        """The Trading Post's Seek button. The campaign hands its own dice and modifiers to `roll_seek`."""
        raise NotImplementedError

    def trading_options(self, turn: Turn, gang: Gang) -> list[Option]:
        return []

    # Its parts of shared cards and menus

    def board(self, scene: Scene, awaited: list[int]) -> Card:
        """Its title names the phase. Its lines, sections and links join the board's."""
        return Card(Kind.BOARD, scene.game.phase)

    def gang_sheet(self, scene: Scene, gang: Gang) -> Card:
        """Its lines follow the gang's figures, and its sections come first."""
        return Card(Kind.GANG, gang.name)

    def standings(self, scene: Scene) -> list[Section]:
        return []

    def business(self, turn: Turn, gang: Gang) -> list[Option]:
        """What a player may do unasked, under "More…"."""
        return []

    def standing_orders(self, turn: Turn, gang: Gang) -> Question:
        """Its lines say which are in force, and only the gang's own player is shown them."""
        return Question("")

    def gang_overrides(self, turn: Turn, gang: Gang) -> list[Option]:
        return []

    # Comings and goings. A late joiner is settled by the step that begins a cycle.

    def went_away(self, turn: Turn, gang: Gang) -> None:
        """The gang has just been marked away."""

    def came_back(self, turn: Turn, gang: Gang) -> None:
        """The gang is no longer away."""

    def leaving(self, turn: Turn, gang: Gang) -> list[Territory]:
        """A gang is about to leave. What it still holds afterwards leaves the sector, with any territory returned."""
        return []

    def changing_hands(self, turn: Turn, gang: Gang) -> None:
        """A gang's secrets are about to be wiped for a new player. Ask again for any that the cycle needs."""

    # Undo, export and import

    def secrets_seen(self, then: Game, before: Game, moment: Moment) -> Iterable[tuple[str, int]]:
        """Which secrets a public move gave away. It was made on `before`, and an undo is going back to `then`."""
        return ()

    def undo_warnings(self, present: Game, earlier: Game, seen: Seen) -> list[str]:
        return []

    def withdraw(self, turn: Turn, seen: Seen) -> None:
        """In the game that an undo has restored, ask again for the secrets that have been seen since."""

    def undone(self, turn: Turn, present: Game) -> None:
        """Put its own cards right, once an undo has replaced `present`."""

    def conceal(self, game: Game) -> None:
        """Take what still hangs on its secrets out of a copy that is to be exported."""

    def imported(self, turn: Turn) -> None:
        """Ask again for the secrets that the file left out."""

    def left_behind(self, scene: Scene) -> Lines:
        """Those secrets, in words."""
        return []


@cache
def rulesets() -> dict[str, Ruleset]:
    kinds = (kind for kind in rules_by_name().values() if issubclass(kind, Ruleset) and kind is not Ruleset)
    return {kind.__name__: kind() for kind in kinds}


def ruleset_of(game: Game) -> Ruleset:
    return rulesets()[game.ruleset]


def _package(kind: type) -> tuple[str, ...]:
    """Its folder in engine/rules."""
    return tuple(kind.__module__.split(".")[:3])


def _subclasses(kind: type[T]) -> Iterator[type[T]]:
    for child in kind.__subclasses__():
        yield child
        yield from _subclasses(child)


def _place_in_source(kind: type) -> tuple[str, int]:
    return kind.__module__, list(vars(sys.modules[kind.__module__])).index(kind.__name__)


_OWN: dict[tuple[type, type], tuple[type, ...]] = {}


def _own(ruleset: type[Ruleset], kind: type[T]) -> tuple[type[T], ...]:
    if (ruleset, kind) not in _OWN:
        found = (child for child in _subclasses(kind) if _package(child) == _package(ruleset))
        _OWN[ruleset, kind] = tuple(sorted(found, key=_place_in_source))
    return _OWN[ruleset, kind]


@cache
def _owners() -> dict[tuple[str, ...], Ruleset]:
    return {_package(type(each)): each for each in rulesets().values()}


def require_own(game: Game, kind: type) -> None:
    """Refuse a command, menu or decision that belongs to another kind of campaign."""
    owner = _owners().get(_package(kind))
    if owner and owner.name != game.ruleset:
        raise not_here(game, owner)


def not_here(game: Game, owner: Ruleset) -> Refusal:
    said = f"That is part of the {owner.name} Campaign, and {game.name} is played as the {game.ruleset} Campaign."
    return Refusal(f"{said} {ruleset_of(game).pointer}".strip())


def foreign_tables(game: Game) -> set[str]:
    """The dice tables that only other kinds of campaign use."""
    return {table for each in rulesets().values() for table in each.tables} - ruleset_of(game).tables


def tables_of(game: Game) -> dict[str, Table]:
    """This kind of campaign's dice tables, as they ship."""
    foreign = foreign_tables(game)
    return {id: table for id, table in shipped_tables().items() if id not in foreign}
