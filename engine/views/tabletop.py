"""Finding the battle or one-off game that /table means."""

from collections.abc import Callable

from engine.model.battle import Battle
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.card import tracker_ref
from engine.rules.necromunda.battle.tabletop.choosing import (
    FOR_A_HORROR,
    FOR_THE_TRACKER,
    WhichBattle,
    likely_battles,
    stages_for,
)
from engine.rules.necromunda.battle.tabletop.horrors.adding import HorrorMenu
from engine.rules.necromunda.battle.tabletop.one_off.starting import OneOffGames
from engine.views.battles import battle_meant


def _meant(scene: Scene, name: str, purpose: str, ref_of: Callable[[Battle], str]) -> str:
    if name:
        return ref_of(battle_meant(scene, name, stages_for(purpose)))
    battles = likely_battles(scene, purpose)
    return ref_of(battles[0]) if len(battles) == 1 else WhichBattle(purpose).ref


def tracker_meant(scene: Scene, name: str = "") -> str:
    if name or not scene.campaign.one_off:
        return _meant(scene, name, FOR_THE_TRACKER, tracker_ref)
    own = [battle for battle in scene.game.battles.values() if scene.actor.user in battle.guests]
    return tracker_ref(own[0]) if len(own) == 1 else OneOffGames().ref


def horror_meant(scene: Scene, name: str = "") -> str:
    return _meant(scene, name, FOR_A_HORROR, lambda battle: HorrorMenu(str(battle.id)).ref)
