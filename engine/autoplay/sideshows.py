"""What scripted players do at the table besides reporting: the three supplements, and the round tracker."""

from random import Random

from engine.model.battle import Battle, Stage
from engine.model.game import Game, Phase
from engine.rules.necromunda.battle.card import tracker_ref
from engine.rules.necromunda.battle.mustering import CrewMenu
from engine.rules.necromunda.battle.tabletop.horrors.adding import HorrorMenu
from engine.rules.running.overrides.supplements import StageGateway, StageUnderhells

_PROGRAMME = 6  # cycles, after which it repeats
_HORROR_IN = 1
_STAGED_IN = {2: StageUnderhells().ref, 3: StageGateway().ref}
_TRACKED = 0.15  # of ordinary battles
_TAPS = 40
_WITH_CREWS = 0.5  # of all battles
_CREW_TAPS = 2  # a gang may have to roll before it picks


class Sideshows:
    def __init__(self, chance: Random) -> None:
        self._chance = chance
        self._shown_in = 0  # the last cycle that had its supplement
        self._taps_left: dict[int, int] = {}  # by open battle
        self._mustering: dict[int, list[int]] = {}  # by open battle, a gang for each tap that is left

    def next_prompt(self, game: Game) -> tuple[int, str] | None:
        """A gang (0 for the Arbitrator) and what it opens next, if anything is due."""
        battles = [battle for battle in game.battles.values() if battle.stage is Stage.OPEN and battle.gangs]
        if self._shown_in != game.cycle and game.phase in (Phase.ACTIONS, Phase.BATTLES):
            if staged := _STAGED_IN.get(game.cycle % _PROGRAMME):
                self._shown_in = game.cycle
                return 0, staged
            if battles and game.cycle % _PROGRAMME == _HORROR_IN:
                self._shown_in, self._taps_left[battles[0].id] = game.cycle, _TAPS
                return 0, HorrorMenu(str(battles[0].id)).ref
        self._mustering = {battle.id: self._musters_for(battle) for battle in battles}
        for id, gangs in self._mustering.items():
            if gangs:
                return gangs.pop(), CrewMenu(str(id)).ref
        self._taps_left = {battle.id: self._taps_for(battle) for battle in battles}
        for battle in battles:
            if self._taps_left[battle.id]:
                self._taps_left[battle.id] -= 1
                return self._chance.choice(battle.gangs), tracker_ref(battle)
        return None

    def _musters_for(self, battle: Battle) -> list[int]:
        if battle.id in self._mustering:
            return self._mustering[battle.id]
        return battle.gangs * _CREW_TAPS if self._chance.random() < _WITH_CREWS else []

    def _taps_for(self, battle: Battle) -> int:
        if battle.id in self._taps_left:
            return self._taps_left[battle.id]
        if battle.gateway or battle.underhells:
            return _TAPS
        return _TAPS // 4 if self._chance.random() < _TRACKED else 0
