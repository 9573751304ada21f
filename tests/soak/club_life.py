"""What happens around a campaign besides answering prompts: imports, comings and goings, deadlines and overrides."""

from collections import Counter

from engine.autoplay.player import random_answer
from engine.autoplay.simulation import ARBITRATOR
from engine.model.battle import Stage
from engine.model.campaign import CLOCK, Actor
from engine.model.fighter import Rank
from engine.model.gang import Alignment
from engine.model.nights import Progress
from engine.model.pace import DAY
from engine.readers.roster import Roster, RosterFighter
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Menu, kind_of, rules_by_name
from engine.rules.necromunda.battle.pick_up import PickUpGame
from engine.rules.necromunda.roster_sync.founding import FoundGang
from engine.rules.necromunda.roster_sync.importing import ImportRoster
from engine.rules.running.corrections.reopening import ReopenBattle
from engine.rules.running.corrections.requests import DraftCorrection, RequestCorrection
from engine.rules.running.ending import EndCampaign
from engine.rules.running.membership.players import NoticeDeparture
from engine.rules.running.membership.seats import ClaimGang, HandOver
from engine.rules.running.nights.plan_menu import NightPlan
from engine.rules.running.nights.scheduling import ScheduleNights
from engine.rules.running.nights.timetable import next_night, start_of, times_of
from engine.rules.running.overrides.adjust import Adjust, Stat
from engine.rules.running.overrides.territories import TerritoryOverride
from engine.rules.running.pace.tick import Tick
from engine.rules.running.reach.nudging import NudgeMenu
from engine.rules.running.reach.ways import WayToReach
from engine.rules.running.storytelling import TellTale
from tests.soak.inventions import next_invention_move

_MOST_GANGS = 8
_HANDLER = "Brute Handler"


def _arbitrators_menus():
    """Every override and setting, so that a new one joins the soak by itself."""
    menus = (kind for _, kind in sorted(rules_by_name().items()) if issubclass(kind, Menu))
    return [kind for kind in menus if kind.access is Access.ARBITRATOR and kind is not EndCampaign]


class ClubLife:
    """Each happening gives an actor and a command, or None when it cannot happen just now."""

    def __init__(self, simulation):
        self._simulation, self._chance, self._users = simulation, simulation.chance, 100
        self.done = Counter()
        self.spared = set()  # gangs whose rosters are somebody else's to import

    def happening(self):
        weights = {self._shop: 4, self._join: 1, self._lose_a_player: 1, self._claim: 2, self._pass_time: 3}
        weights |= {self._use_a_menu: 12, self._override: 8, self._correct: 2, self._stand_pat: 3, self._spoil: 3}
        weights |= {self._adjust: 1, self._hand_over: 1}
        weights |= {self._schedule: 1, self._reach_the_night: 2, self._use_the_plan: 5}
        weights |= {self._pick_up: 2, self._ask_to_correct: 3, self._reach: 1, self._tell_a_tale: 1}
        weights |= {self.invent: 8}
        [kind] = self._chance.choices(list(weights), list(weights.values()))
        happening = kind()
        self.done[kind.__name__.strip("_")] += happening is not None
        return happening

    @property
    def _game(self):
        return self._simulation.campaign.game

    def _any_gang(self):
        return self._chance.choice(list(self._game.gangs.values()))

    def _newcomer(self):
        self._users += 1
        return Actor(self._users, f"User {self._users}")

    def _walk(self, actor, ref):
        scene = Scene(self._simulation.campaign, actor, self._simulation.now)
        return (actor, answer) if (answer := random_answer(scene, ref, self._chance)) else None

    def _shop(self):
        gang, chance = self._any_gang(), self._chance
        if gang.id in self.spared:
            return None
        fighters = [RosterFighter(f.name, f.rank, f.cost + chance.choice([0, 0, 15])) for f in gang.fighters.values()]
        fighters.append(RosterFighter(f"Stranger {gang.fighters_made}", chance.choice([None, Rank.BRUTE]), 60))
        if chance.random() < 0.2 and not any(fighter.type == _HANDLER for fighter in gang.fighters.values()):
            fighters.append(RosterFighter("Whip", Rank.HANGER_ON, 0, _HANDLER))
        return self._simulation.player_of(gang.id), ImportRoster(Roster(fighters))

    def _join(self):
        chance, player = self._chance, self._newcomer()
        ranks = chance.choice([Rank.LEADER, Rank.CHAMPION]), Rank.GANGER, None
        roster = Roster(
            [RosterFighter(f"Fighter {n}", rank, chance.choice([200, 500])) for n, rank in enumerate(ranks)]
        )
        founding = FoundGang(f"Gang {player.user}", "Venators", Alignment.OUTLAW, chance.choice([roster, roster, None]))
        return (player, founding) if len(self._game.gangs) < _MOST_GANGS else None

    def _lose_a_player(self):
        user = self._simulation.campaign.seats.get(self._any_gang().id)
        return (CLOCK, NoticeDeparture(user)) if user and len(self._game.gangs) > 3 else None

    def _claim(self):
        return self._newcomer(), ClaimGang(self._any_gang().name)

    def _pass_time(self):
        self._simulation.now += 2 * DAY
        return CLOCK, Tick(0)

    def _schedule(self):
        when = self._chance.choice(["every other thursday 7pm", "mondays and fridays", "tomorrow 2pm"])
        return ARBITRATOR, ScheduleNights(when, self._chance.randrange(4), self._chance.randint(1, 3))

    def _reach_the_night(self):
        """Time passes to the night's start or, once it is on, to whatever comes next."""
        scene = Scene(self._simulation.campaign, CLOCK, self._simulation.now)
        if (night := next_night(scene)) is None:
            return None
        self._simulation.now = max(scene.now, times_of(scene, start_of(night))[max(night.progress, Progress.BRIEFED)])
        return CLOCK, Tick(0)

    def _use_the_plan(self):
        if not self._simulation.campaign.nights.night:
            return None
        actor = self._chance.choice([ARBITRATOR, self._simulation.player_of(self._any_gang().id)])
        return self._walk(actor, NightPlan().ref)

    def _use_a_menu(self):
        ref = self._chance.choice(["StandingOrdersMenu-"] * 20 + ["Absence-"])
        return self._walk(self._simulation.player_of(self._any_gang().id), ref)

    def _stand_pat(self):
        return self._simulation.player_of(self._any_gang().id), Answer(
            "StandingOrdersMenu-", ("declare", "develop", "fortify")
        )

    def _spoil(self):
        """The Arbitrator happens to give a gang the very territory that it means to take."""
        for gang in self._game.gangs.values():
            if (declared := gang.secrets.declaration) and declared.territory:
                return ARBITRATOR, Answer("TerritoryOverride-", (str(declared.territory), str(gang.id)), ("",))
        return None

    def _override(self):
        return self._walk(ARBITRATOR, self._chance.choice([TerritoryOverride, *_arbitrators_menus()])().ref)

    def _adjust(self):
        stat = self._chance.choice(list(Stat))
        amount = self._chance.randint(-2, 4) * (75 if stat is Stat.CREDITS else 1)
        return ARBITRATOR, Adjust(self._any_gang().name, stat, amount)

    def invent(self):
        return next_invention_move(Scene(self._simulation.campaign, ARBITRATOR, self._simulation.now), self._chance)

    def _pick_up(self):
        return self._walk(self._simulation.player_of(self._any_gang().id), PickUpGame().ref)

    def _ask_to_correct(self):
        """A player carries on with a request that they have begun, or begins one."""
        for decision in self._game.flow.decisions.values():
            if kind_of(decision.pending) is DraftCorrection:
                return self._walk(self._simulation.player_of(decision.pending.gang), decision.id)
        gang = self._any_gang().id
        own = [each for each in self._game.battles.values() if each.stage is Stage.FINISHED and gang in each.gangs]
        return (self._simulation.player_of(gang), RequestCorrection(self._chance.choice(own))) if own else None

    def _reach(self):
        menu = self._chance.choice([NudgeMenu, WayToReach])
        return self._walk(self._simulation.player_of(self._any_gang().id), menu().ref)

    def _tell_a_tale(self):
        return ARBITRATOR, TellTale("Word from below", f"The sump rises {self._chance.randrange(999)} feet.")

    def _hand_over(self):
        player = self._newcomer()
        return ARBITRATOR, HandOver(self._any_gang().name, player.user, player.name)

    def _correct(self):
        finished = [battle for battle in self._game.battles.values() if battle.stage is Stage.FINISHED]
        return (ARBITRATOR, ReopenBattle(self._chance.choice(finished))) if finished else None
