import msgspec

from engine.autoplay.simulation import Simulation
from engine.model.battle import Battle, Stage
from engine.model.history import BATTLE


def test_a_simulated_campaign_plays_all_three_supplements_with_the_tracker():
    simulation = Simulation(gangs=6, seed=1)
    list(simulation.set_up())
    records = (record for outcome in simulation.play_until(8) for record in outcome.records if record.kind == BATTLE)
    battles = [msgspec.json.decode(record.body, type=Battle) for record in records]
    tracked = [battle for battle in battles if battle.stage is Stage.FINISHED and battle.tracker.round]
    assert any(battle.horror or battle.surprise for battle in tracked)
    assert any(battle.gateway for battle in tracked)
    assert any(battle.underhells for battle in tracked)
    assert any(not battle.tracker.marks for battle in battles)
