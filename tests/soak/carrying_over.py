"""At any moment, a campaign's gangs and house rules can open another of any kind, which then plays."""

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.copying import copied
from engine.model.gang import Secrets
from engine.rules.kernel.lanes import holding_decisions
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.scene import Scene
from engine.rules.running.starting import StartCampaign
from engine.transfer.exporting import export
from engine.transfer.reading import read
from engine.transfer.starting_from import from_campaign, from_file, house_rules_file, start_from

_MOVES = 30


async def check_carrying_over(kept, chance):
    referee, earlier = kept.referee, Scene(kept.table.campaign, ARBITRATOR, 0)
    source = await from_campaign(referee, kept.id, ARBITRATOR, earlier.campaign.guild, with_gangs=True)
    assert (await from_file(house_rules_file(earlier).body)).rules == source.rules, "The file has other house rules"
    budget, ruleset = chance.choice([None, 600, 1000]), chance.choice(sorted(rulesets()))
    id = await start_from(referee, source, 1, 1, ARBITRATOR, "Next", ruleset=ruleset, budget=budget)
    read((await export(referee, id, ARBITRATOR)).body)
    table = Simulation(2, chance.randrange(1000))
    key, table.campaign = table.campaign.dice_key, await referee.read(id, ARBITRATOR, lambda s: copied(s.campaign))
    table.campaign.dice_key = key
    await referee.delete(id, ARBITRATOR)
    assert not table.campaign.game.territories
    for gang in table.campaign.game.gangs.values():
        assert not (gang.heat or gang.titles or gang.people) and gang.secrets == Secrets()
        assert not any(fighter.captivity or fighter.recovery_until for fighter in gang.fighters.values())
    while waiting := holding_decisions(Scene(table.campaign, ARBITRATOR, 0)):
        kept.table.reached.update(decision.pending.kind for decision in waiting)
        table.move()
    if len(table.campaign.game.gangs) > 1:
        table.play(ARBITRATOR, StartCampaign(deal_at_random=True))
        for _ in range(_MOVES):
            table.move()
