import msgspec

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.battle import Battle, Result
from engine.model.history import BATTLE, INCOME
from engine.rules.kernel.answers import Answer, locate
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import looking
from engine.rules.running.corrections.reopening import ReopenBattle
from engine.rules.running.ending import end_campaign
from engine.views.battles import incomes
from tests.club import Do
from tests.journalled import Journalled, referee_at
from tests.soak.record import check_the_record


async def declared_battles(kept):
    await kept.sync()
    records = await kept.referee.history.records(kept.id, BATTLE)
    battles = (msgspec.json.decode(record.body, type=Battle) for record in records)
    return [battle for battle in battles if battle.declared and battle.result]


async def overturn_a_battle(kept):
    """Any so far is given to the other side, or made void. What followed is kept or reversed."""
    table, history = kept.table, kept.referee.history
    while not (battles := await declared_battles(kept)):
        list(table.play_until(table.campaign.game.cycle))
    battle = table.chance.choice(battles)
    ref = table.play(ARBITRATOR, ReopenBattle(battle, incomes(await history.records(kept.id, INCOME)))).show
    result = None if table.chance.random() < 0.25 else Result((int(battle.result.winners == (0,)),))
    table.play(ARBITRATOR, Do(lambda turn: setattr(turn.game.corrections[battle.id].draft, "result", result)))
    question = locate(looking(Scene(table.campaign, ARBITRATOR, table.now)), ref).question
    confirm = table.chance.choice(question.option("preview").more().options)
    table.play(ARBITRATOR, Answer(ref, ("preview", confirm.key), ("",)))


async def test_the_record_agrees_with_the_books_through_corrections_an_undo_and_the_end(tmp_path, seed=1):
    async with referee_at(tmp_path) as referee:
        table = Simulation(3, seed, fighters=5)
        kept = await Journalled.of(referee, table)
        list(table.set_up())
        for cycle in (2, 3):
            list(table.play_until(cycle))
            for _ in range(3):
                await overturn_a_battle(kept)
                await check_the_record(kept)
        await kept.undo()
        await check_the_record(kept)
        table.play(ARBITRATOR, Do(end_campaign))
        await check_the_record(kept)
