"""The crew rule that a battle is played by."""

from engine.model.battle import Battle, Side
from engine.model.crew_rules import ANY, CrewRule, CrewRules, ScenarioCrews
from engine.rules.kernel.scene import Scene
from engine.rules.necromunda.battle.supplements.gate import chooses_its_crew


def scenario_crews(scene: Scene, battle: Battle) -> ScenarioCrews:
    """In a scenario that is not listed, the players choose as many as its book allows."""
    return scene.tables.of(CrewRules).scenarios.get(battle.scenario) or ScenarioCrews()


def crew_rule(scene: Scene, battle: Battle, side: Side) -> CrewRule:
    if battle.gateway:
        return CrewRule(str(battle.gateway.crew_limit) if chooses_its_crew(battle.gateway, side) else ANY)
    return scenario_crews(scene, battle).of(side.role)


def crew_rule_in_words(scene: Scene, battle: Battle) -> str:
    """Such as "D3+4 at random each". Empty when the scenario is not known."""
    return scene.tables.of(CrewRules).in_words(battle.scenario)
