"""Battles that earlier releases settled recorded no circumstances, and can be corrected all the same."""

import lzma
from random import Random

import pytest

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.copying import copied
from engine.model.history import BATTLE, INCOME
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up
from tests.engine.store.releasing import RELEASES, open_referee
from tests.journalled import Journalled
from tests.soak.corrections import CHECKS, books, misreport


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
async def test_an_old_releases_battles_are_corrected_and_exported(release, tmp_path):
    body, referee = lzma.decompress((RELEASES / f"{release}.json.xz").read_bytes()), await open_referee(tmp_path / "db")
    try:
        campaign = await bring_up(referee, body, 1, 1, ARBITRATOR)
        table, chance = Simulation(2, 0), Random(1)
        table.campaign = await referee.read(campaign, ARBITRATOR, lambda scene: copied(scene.campaign))
        records = [record for kind in (BATTLE, INCOME) for record in await referee.history.records(campaign, kind)]
        for check in CHECKS:
            assert check(table, chance, records)

        journalled = await Journalled.of(referee, table)
        assert misreport(table, chance, records)
        await journalled.sync()
        exported = await export(referee, journalled.id, ARBITRATOR)
        again = await bring_up(referee, exported.body, 1, 2, ARBITRATOR)
        game = await referee.read(again, ARBITRATOR, lambda scene: copied(scene.game))
        assert (game.award, game.reversals) == (table.campaign.game.award, table.campaign.game.reversals)
        assert books(game)["territories"] == books(table.campaign.game)["territories"]
    finally:
        await referee.close()
