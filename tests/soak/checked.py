"""A simulated campaign that checks the books after every command."""

from collections import Counter
from contextlib import suppress
from itertools import islice

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.campaign import CLOCK
from engine.model.copying import copied
from engine.model.game import DEFAULT_RULESET
from engine.model.gang import Alignment
from engine.model.pace import Stretch
from engine.model.questions import Unfinished
from engine.model.refusal import Refusal
from engine.model.story import Kind
from engine.model.territory import TerritoryKind
from engine.rules.dominion.ruleset import Dominion
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import ask, holding_decisions
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import looking
from engine.rules.necromunda.gangs.holdings import held_reputation
from engine.rules.running.pace.tick import Tick
from engine.rules.underhive.downtime.choice import ChooseDowntime
from engine.rules.underhive.setup.moving_in import MoveIn
from tests.soak.club_life import ClubLife
from tests.soak.dominion import check_dominion
from tests.soak.heirlooms import hand_down, introduce
from tests.soak.inventions import check_invented_things
from tests.soak.nights import check_the_plan
from tests.soak.rare_turns import rare_turns_in, steered_answer

_HOUSES = ("Orlock", "Escher", "Goliath", "Van Saar", "Cawdor", "Delaque", "Genestealer Cult", "Helot Chaos Cult")
_EVENTFUL = 0.04  # of the moves in one campaign in four
_STEERED = 0.2  # of the moves in a campaign with heirlooms
_EARLY_INVENTING = 30  # moves, before the start of such a campaign


class CheckedSimulation(Simulation):
    """The seed also picks the size, the Houses, the house rules, and whether life gets in the way."""

    def __init__(self, seed, eventful=None, gangs=0, heirlooms=False, ruleset=DEFAULT_RULESET):
        super().__init__(gangs=gangs or 2 + seed % 7, seed=seed, ruleset=ruleset)
        self.eventful = eventful or (_EVENTFUL if seed % 4 == 3 else 0)
        self._heirlooms = heirlooms
        self.overrides = 0
        self.reached = set()  # kinds of decision, rare turns, and (table, roll) of rows
        self.life = ClubLife(self)
        self._dominion = isinstance(ruleset_of(self.campaign.game), Dominion)
        if seed % 3 == 1 and not self._dominion:
            settings = self.campaign.game.settings
            settings.club_night_order = settings.adjacent_takeovers = settings.people_skip_first_check = True
        if self.eventful:
            self.campaign.pace.allowed = dict.fromkeys(Stretch, "3 days")

    def set_up(self):
        steps = super().set_up()
        yield from islice(steps, 1 + self._gangs)  # all but the start
        for gang in self.campaign.game.gangs.values():
            gang.type, gang.event_vote = self.chance.choice(_HOUSES), True
            gang.alignment = self.chance.choices(list(Alignment), [4, 1])[0]
            if self._heirlooms:
                hand_down(gang)
            if self._heirlooms and not self._dominion:
                introduce(gang)
        for _ in range(_EARLY_INVENTING if self.eventful else 0):
            with suppress(Refusal, Unfinished):
                self.play(*self.life.invent())
        yield from [self.play(ARBITRATOR, MoveIn(1))] if self._seed % 20 == 19 and not self._dominion else steps

    def move(self):
        with suppress(Refusal, Unfinished):
            if self.chance.random() < self.eventful and (happening := self.life.happening()):
                return self.play(*happening)
            if self._heirlooms and self.chance.random() < _STEERED and (steered := steered_answer(self)):
                return self.play(*steered)
            if appeal := self._appeal():
                return self.play(*appeal)
        if not holding_decisions(Scene(self.campaign, CLOCK, self.now)) and self.campaign.wake_at:
            self.now = self.campaign.wake_at  # everyone is away
            return self.play(CLOCK, Tick(0))
        return super().move()

    def _appeal(self):
        """Only the gang with the best rating can roll a 2 on a Favours table, so it appeals more than most."""
        game = self.campaign.game
        best = max(game.gangs, key=lambda gang: game.ratings.get(gang, 0))
        asked = (each for each in game.flow.decisions.values() if each.pending.kind == ChooseDowntime.__name__)
        if any(decision.pending.gang == best for decision in asked) and self.chance.random() < 0.7:
            return self.player_of(best), Answer(ChooseDowntime.__name__, ("appeal",))
        return None

    def play(self, actor, command):
        hqs = {id: each.holder for id, each in self.campaign.game.territories.items() if each.kind is TerritoryKind.HQ}
        credits = Counter({gang.id: gang.credits for gang in self.campaign.game.gangs.values()})
        gangs = self.campaign.game.gangs.values()
        resources = Counter({(gang.id, name): count for gang in gangs for name, count in gang.resources.items()})
        outcome = super().play(actor, command)
        game = self.campaign.game
        assert list(map(copied, outcome.announcements)) == outcome.announcements, "the outbox could not read it back"
        self.overrides += any(line.kind is Kind.OVERRIDE for line in outcome.lines)
        for line in outcome.lines:
            if line.change and line.change.stat == "Credits":
                assert line.change.before == credits[line.gang], f"unexplained credits before: {line}"
                assert line.text
                credits[line.gang] = line.change.after
        scene = Scene(self.campaign, CLOCK, self.now)
        for gang in game.gangs.values():
            assert gang.credits == credits[gang.id] >= 0
            assert gang.heat >= 0
            assert gang.earned_reputation + held_reputation(scene, gang) >= 1
            assert all(f.captivity.captor in game.gangs for f in gang.fighters.values() if f.captivity)
        for territory in game.territories.values():
            assert territory.holder in game.gangs or not game.cycle or (self._dominion and not territory.holder)
            if territory.kind is TerritoryKind.HQ:
                assert hqs.setdefault(territory.id, territory.holder) == territory.holder
        assert all(game.territories[hq].kind is TerritoryKind.HQ for hq, gang in hqs.items() if gang in game.gangs)
        assert all(ask(looking(scene), decision.pending) for decision in game.flow.decisions.values())
        if self._dominion:
            check_dominion(scene, outcome)
        check_the_plan(scene)
        check_invented_things(scene, outcome, resources)
        self.reached |= {decision.pending.kind for decision in game.flow.decisions.values()}
        self.reached |= rare_turns_in(game, outcome)
        return outcome
