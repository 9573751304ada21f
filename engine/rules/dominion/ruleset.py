"""The Dominion Campaign's answers to all that the shared rules ask of a campaign."""

from functools import partial
from typing import ClassVar

from engine.model.battle import Battle
from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.pace import Stretch
from engine.model.questions import Option
from engine.model.settings import Settings
from engine.model.story import Card, Kind, Line, Link, Section
from engine.rules.dominion import triumphs
from engine.rules.dominion.challenges import battles
from engine.rules.dominion.challenges.answering import AnswerChallenge
from engine.rules.dominion.challenges.issuing import ChallengeMenu, IssueChallenge, cannot_challenge, on_the_board
from engine.rules.dominion.challenges.stakes import Stakes
from engine.rules.dominion.cycle import BeginDominionCycle
from engine.rules.dominion.phases import LENGTHS, CampaignPhase, last_cycle, phase_now
from engine.rules.dominion.post_battle.seeking import seek_option
from engine.rules.dominion.post_battle.sequence import follow_battle, is_following_up, is_side_battle
from engine.rules.dominion.setup import lay_the_table
from engine.rules.kernel.ruleset import Ruleset
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import CAMPAIGN_LANE, Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.settlement.stakes import take_stake
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.running.settings import PICK_UPS, SELLING_CAPTIVES
from engine.rules.running.standings import record_cycle

_CHALLENGE = {"/challenge": "calls out a rival, for a territory or to a Rescue Mission."}
_BATTLE = {"/battle show": "gives the scenario and its special rules.", "/battle report": "enters the result."}
_TRADE = {"/trade": "buys, sells and hires, once you reach the Trading Post."}


class Dominion(Ruleset, frozen=True):
    pointer = "Here you call out a rival with /challenge, and /todo shows your next move."
    home = "Settlement"
    honour = "Triumph"
    commands: ClassVar = {
        Phase.CHALLENGES: _CHALLENGE,
        Phase.BATTLES: _BATTLE | _TRADE | _CHALLENGE,
        Phase.CLOSING: _TRADE,
        Phase.RESPITE: _TRADE,
    }
    phase_ends: ClassVar = {Phase.CHALLENGES: "The challenges bind.", Phase.CLOSING: "The cycle ends."}
    settings = (*LENGTHS, SELLING_CAPTIVES, PICK_UPS)
    stretches: ClassVar = {Stretch.CHALLENGES: "A silent gang issues no challenge, and accepts any that it is sent."}
    tables = frozenset({"dominion_scenarios"})
    scenario_tables = ("dominion_scenarios",)
    anyone_disposes = False

    verdict = staticmethod(triumphs.verdict)
    scenario_chooser = staticmethod(battles.scenario_chooser)
    stake_corrected = staticmethod(battles.warn_of_lost_stake)
    after_battle = staticmethod(follow_battle)
    cannot_resume = staticmethod(battles.cannot_resume)
    seek_option = staticmethod(seek_option)

    def new_settings(self) -> Settings:
        return Settings(participation_xp="1")

    def start(self, turn: Turn, *, deal_at_random: bool) -> None:
        """Nothing is dealt, since every territory is fought for."""
        lay_the_table(turn)
        lay_out(turn)
        record_cycle(turn)
        with turn.in_lane(CAMPAIGN_LANE):
            turn.then(BeginDominionCycle())

    def stretch_of(self, scene: Scene, kind: type[Decision]) -> Stretch:
        return Stretch.CHALLENGES if kind in (IssueChallenge, AnswerChallenge) else Stretch.REST

    def is_wrapping_up(self, scene: Scene) -> bool:
        return scene.game.phase is not Phase.CHALLENGES

    def honours(self, scene: Scene) -> dict[str, list[int]]:
        started = scene.game.phase is not Phase.SETUP
        return {each.name: [gang.id for gang in each.holders(scene) if started] for each in triumphs.TRIUMPHS}

    def can_leave_unclaimed(self, scene: Scene) -> bool:
        return phase_now(scene) is CampaignPhase.OCCUPATION

    def pays_rewards(self, scene: Scene, battle: Battle) -> bool:
        return not is_side_battle(scene, battle)

    def settle_stake(self, turn: Turn, battle: Battle, winners: list[Gang]) -> None:
        for winner in winners:
            take_stake(turn, battle, winner)

    def promotes_now(self, scene: Scene) -> bool:
        return phase_now(scene) is CampaignPhase.DOWNTIME

    def recovery_is_over(self, scene: Scene, gang: Gang, battle: int, until: int) -> bool:
        return battle in gang.battle_order[:-1]

    def convalescence_is_over(self, scene: Scene, gang: Gang, battle: int) -> bool:
        return not is_following_up(scene, gang, battle)

    def resume(self, turn: Turn, battle: Battle) -> None:
        battles.put_on(turn, battle)
        announce_battle(turn, battle)

    def board(self, scene: Scene, awaited: list[int]) -> Card:
        game = scene.game
        if game.phase in (Phase.SETUP, Phase.ENDED):
            return Card(Kind.BOARD, game.phase)
        phase = " · ".join(dict.fromkeys((phase_now(scene), game.phase)))
        card = Card(Kind.BOARD, phase, [Line(f"The campaign ends with cycle {last_cycle(game.settings)}.")])
        if game.phase is Phase.CHALLENGES:
            order = enumerate((game.gangs[id] for id in game.order if id in game.gangs), 1)
            card.add(
                "Order of challenges",
                [Line("⏳" if gang.id in awaited else "✅", lead=f"{place}. {gang.name}") for place, gang in order],
            )
        on_the_board(scene, card)
        card.add("Unclaimed", [", ".join(territory.name for territory in Stakes(scene).pool)])
        if game.phase in (Phase.CHALLENGES, Phase.BATTLES):
            card.links = [Link("Challenge", ChallengeMenu().ref)]
        return card

    def gang_sheet(self, scene: Scene, gang: Gang) -> Card:
        card = Card(Kind.GANG, gang.name)
        if 0 < scene.game.cycle >= gang.plays_from:
            card.add("Triumphs", [*triumphs.gaps(scene, gang)])
        return card

    def standings(self, scene: Scene) -> list[Section]:
        heading = "Triumphs" if scene.game.phase is Phase.ENDED else "Triumphs so far"
        return [Section(heading, triumphs.tally(scene))] if scene.game.cycle else []

    def business(self, turn: Turn, gang: Gang) -> list[Option]:
        challenge = Option("challenge", "Challenge", more=partial(ChallengeMenu().ask, turn))
        return [] if cannot_challenge(turn, gang) else [challenge]
