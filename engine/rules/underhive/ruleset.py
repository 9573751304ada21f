"""The Underhive Campaign's answers to all that the shared rules ask of a campaign."""

from functools import partial
from typing import ClassVar

from engine.model.battle import Battle, BattleKind
from engine.model.catalogues import Titles
from engine.model.deeds import GangDeed, Sought
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.pace import Stretch
from engine.model.questions import Option
from engine.model.settings import Settings, UnderdogRule
from engine.model.story import Kind, Lines
from engine.model.tables import shipped_tables
from engine.rules.kernel.ruleset import Figure, Ruleset
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn, gang_lane
from engine.rules.necromunda.battle.report.amendments import CallForCrews
from engine.rules.necromunda.battle.scenario import UNDERDOG
from engine.rules.necromunda.battle.settlement.stakes import take_stake
from engine.rules.necromunda.gangs.books import add_reputation
from engine.rules.necromunda.post_battle.advancement import ApplyExperience
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.post_battle.recovery import ReturnMissing
from engine.rules.underhive.actions.claims import reopen_claims_on
from engine.rules.underhive.actions.declaration import Declare
from engine.rules.underhive.actions.postponed import cannot_resume, play_now
from engine.rules.underhive.cards import board_part, sheet_part
from engine.rules.underhive.deeds import answer_for
from engine.rules.underhive.ending import verdict
from engine.rules.underhive.gang_overrides import gang_overrides
from engine.rules.underhive.heat import HEAT, REPUTATION_PER_HEAT, SAFE_HEAT, add_heat, set_heat
from engine.rules.underhive.help import COMMANDS, SETUP_COMMANDS
from engine.rules.underhive.people.smooth_talker import smooth_talk_options
from engine.rules.underhive.reopening import (
    declare_on_return,
    drop_declaring,
    reopen_after_import,
    reopen_for_new_player,
    stand_down,
)
from engine.rules.underhive.seeking import price_of_seeking, seek_question
from engine.rules.underhive.setup.draft import begin_draft
from engine.rules.underhive.setup.settings import SETTINGS
from engine.rules.underhive.standing_orders import EventVote, own_orders
from engine.rules.underhive.territory_pool import share_left_by
from engine.rules.underhive.titles import RENOWNED_LEAD, UNDERDOG_LAG
from engine.rules.underhive.undoing import redraw_draft, secrets_seen, undo_warnings, withdraw

_EVENTS = ("events", "disappearance_return", "hivers", "lights")
_DOWNTIME = ("accident", "esoteric", "explore", "network", "ordeal", "scavenge", "smuggled")
_FAVOURS = (table for table in shipped_tables() if table.startswith("favours"))
_TABLES = frozenset({"scenarios", UNDERDOG, "people", "people_check", *_EVENTS, *_DOWNTIME, *_FAVOURS})
_STRETCHES = {Phase.DRAFT: Stretch.DRAFT, Phase.DECLARATIONS: Stretch.DECLARATIONS}


class Underhive(Ruleset, frozen=True):
    pointer = "Here you choose each cycle's action with /declare. /help lists the rest."
    opening = "the draft"
    first_chapter = Phase.DRAFT.value
    wrap_up = "Wrap-Up"
    recovery_misses = "all of the next cycle's battles"
    fates_fall = "just before the titles"
    secrets = ("standing orders", "wish list")
    honour = "title"
    honour_moves = ("Gains the title:", "Loses the title:")
    postponed = "It comes first in the next Action Phase."
    commands = COMMANDS
    setup_commands = SETUP_COMMANDS
    quoted: ClassVar = {
        "safe_heat": SAFE_HEAT,
        "reputation_per_heat": REPUTATION_PER_HEAT,
        "renowned_lead": RENOWNED_LEAD,
        "underdog_lag": UNDERDOG_LAG,
    }
    phase_ends: ClassVar = {
        Phase.DRAFT: "The draft ends, and the first cycle begins.",
        Phase.DECLARATIONS: "The declarations are revealed.",
        Phase.ACTIONS: "Downtime begins.",
        Phase.DOWNTIME: "The cycle ends, with its titles and Heat check.",
    }

    settings = SETTINGS
    stretches: ClassVar = {
        Stretch.DRAFT: "At the deadline, the rest is dealt: wish lists first, then chance.",
        Stretch.DECLARATIONS: "At the deadline, a gang that has not declared Develops with Recover.",
    }
    figures: ClassVar = {"heat": Figure(HEAT, lambda gang: gang.heat, add_heat, set_heat)}
    tables = _TABLES
    log_kinds = frozenset({Kind.DRAFT, Kind.EVENT, Kind.REVEAL, Kind.EXPLORE, Kind.WRAP_UP, Kind.RAID, Kind.TITLES})
    minor_territories = True
    rolls: ClassVar = {"initiative": "2D6"}
    habits: ClassVar = {Declare: {"takeover": 35, "develop": 6}}

    scenario_tables = ("scenarios", UNDERDOG)
    names_mvp = True
    illegal_gear = "Each is D3 Heat."

    verdict = staticmethod(verdict)
    stake_corrected = staticmethod(reopen_claims_on)
    answer_for = staticmethod(answer_for)
    trading_options = staticmethod(smooth_talk_options)
    cannot_resume = staticmethod(cannot_resume)
    resume = staticmethod(play_now)
    board = staticmethod(board_part)
    gang_sheet = staticmethod(sheet_part)
    standing_orders = staticmethod(own_orders)
    gang_overrides = staticmethod(gang_overrides)
    came_back = staticmethod(declare_on_return)
    leaving = staticmethod(share_left_by)
    changing_hands = staticmethod(reopen_for_new_player)
    secrets_seen = staticmethod(secrets_seen)
    undo_warnings = staticmethod(undo_warnings)
    withdraw = staticmethod(withdraw)
    undone = staticmethod(redraw_draft)
    conceal = staticmethod(drop_declaring)
    imported = staticmethod(reopen_after_import)

    def new_settings(self) -> Settings:
        return Settings(underdog=UnderdogRule.POOREST_BEHIND_RICHEST)

    def start(self, turn: Turn, *, deal_at_random: bool) -> None:
        begin_draft(turn, deal_at_random)

    def honours(self, scene: Scene) -> dict[str, list[int]]:
        gangs = scene.game.gangs.values()
        return {title: [gang.id for gang in gangs if title in gang.titles] for title in scene.tables.of(Titles).titles}

    def stretch_of(self, scene: Scene, kind: type[Decision]) -> Stretch:
        return _STRETCHES.get(scene.game.phase, Stretch.REST)

    def is_wrapping_up(self, scene: Scene) -> bool:
        return scene.game.phase is Phase.DOWNTIME

    def settle_stake(self, turn: Turn, battle: Battle, winners: list[Gang]) -> None:
        aggressor = turn.game.gangs.get(battle.sides[0].gang)
        if battle.kind is BattleKind.SKIRMISH:
            for winner in winners:
                add_reputation(turn, winner, 1, "Won the Skirmish")
        elif aggressor and winners and winners[0] is aggressor:
            take_stake(turn, battle, aggressor)
        elif aggressor and winners:
            add_reputation(turn, aggressor, -1, "Driven back")

    def after_battle(self, turn: Turn, battle: Battle, gang: Gang) -> None:
        """Repeat the Doc and XP steps for a gang that had passed them when its battle ended."""
        if turn.game.past_actions(gang.id):
            with turn.in_lane(gang_lane(gang.id)):
                turn.then_for(gang, ReturnMissing(), VisitDoc(), CallForCrews(), ApplyExperience())

    def recovery_lasts(self, until: int) -> str:
        return f"until the Wrap-Up of cycle {until}"

    def fates_wait(self, scene: Scene) -> bool:
        """Until every Wrap-Up is done."""
        game = scene.game
        return game.phase is Phase.ACTIONS or any(gang_lane(gang) in game.flow.lanes for gang in game.gangs)

    def price_of(self, scene: Scene, gang: Gang, deed: GangDeed) -> str:
        return price_of_seeking(scene, gang, deed.total) if isinstance(deed, Sought) else ""

    def seek_option(self, turn: Turn, gang: Gang) -> Option:
        sought = "You have made this cycle's Seek roll." if gang.visit.seek_total is not None else ""
        return Option("seek", "Seek", more=partial(seek_question, turn, gang), barred=sought)

    def business(self, turn: Turn, gang: Gang) -> list[Option]:
        return [Option("vote", "Vote on events", more=partial(EventVote().ask, turn))]

    def went_away(self, turn: Turn, gang: Gang) -> None:
        stand_down(gang)

    def left_behind(self, scene: Scene) -> Lines:
        said = {Phase.DECLARATIONS: "Every gang declares again.", Phase.DRAFT: "Wish lists start empty."}
        return [said.get(scene.game.phase, "")]
