import json
import lzma
from importlib.metadata import version

import msgspec
import pytest

from engine.autoplay.simulation import ARBITRATOR, Simulation
from engine.model.copying import copied
from engine.model.game import Phase
from engine.model.roster_sync import Baseline
from engine.rules.kernel.lanes import waiting_rules
from engine.rules.kernel.scene import Scene
from engine.rules.running.starting import StartCampaign
from engine.transfer.exporting import export
from engine.transfer.importing import bring_up
from engine.views.prompts import prompt
from tests.engine.store.releasing import DOMINION_PHASES, RELEASES, Refereed, open_referee

_MOVES_ON = 15
_BEFORE_DOMINION = ("0.1.0.db.xz", "0.2.0.db.xz")


def test_this_release_has_kept_a_database():
    assert (RELEASES / f"{version('underhive')}.db.xz").exists(), "Run python -m tests.engine.store.releasing"


@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*.db.xz")), ids=lambda kept: kept.name)
async def test_every_releases_campaigns_open_and_play_on(kept, tmp_path):
    (file := tmp_path / "kept.db").write_bytes(lzma.decompress(kept.read_bytes()))
    referee, phases = await open_referee(file), set()
    try:
        for campaign in referee.campaigns_of(ARBITRATOR.user):
            table = Refereed(referee, seed=campaign)
            table.campaign = await referee.read(campaign, ARBITRATOR, lambda scene: copied(scene.campaign))
            phases.add(phase := table.campaign.game.phase)
            assert await referee.history.log(campaign, limit=None)
            assert (await referee.history.game_after(campaign, 1)).phase is Phase.SETUP
            for destination in referee.outbox.destinations(campaign):
                assert await referee.outbox.pending(campaign, destination, limit=1_000)
            if phase is Phase.SETUP:
                table.play(ARBITRATOR, StartCampaign())
            if phase is not Phase.ENDED:
                list(table.play_until(cycle := max(table.campaign.game.cycle, 1)))
                await table.sync()
                assert await referee.read(campaign, ARBITRATOR, lambda scene: scene.game.cycle) == cycle + 1
    finally:
        await referee.close()
    assert phases == set(Phase) - (DOMINION_PHASES if kept.name in _BEFORE_DOMINION else set())


@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*.paused.xz")), ids=lambda kept: kept.name)
async def test_a_campaign_paused_at_any_kind_of_decision_shows_it_and_plays_on(kept, tmp_path):
    (file := tmp_path / "kept.db").write_bytes(lzma.decompress(kept.read_bytes()))
    referee = await open_referee(file)
    try:
        campaigns = [
            await referee.read(campaign, ARBITRATOR, lambda scene: copied(scene.campaign))
            for campaign in referee.campaigns_of(ARBITRATOR.user)
        ]
    finally:
        await referee.close()
    assert len(campaigns) >= 70
    for campaign in campaigns:
        table = Simulation(gangs=2, seed=campaign.id)
        table.campaign, table.now = campaign, max(each.opened_at for each in campaign.game.flow.decisions.values())
        assert waiting_rules(campaign.game)
        for decision in campaign.game.flow.decisions.values():
            scene = Scene(campaign, table.player_of(decision.pending.gang), table.now)
            assert prompt(scene, decision.id).question.title, f"Paused at {campaign.game.name}"
        for _ in range(_MOVES_ON):
            if table.campaign.game.phase is not Phase.ENDED:
                table.move()


@pytest.mark.parametrize("kept", sorted(RELEASES.glob("*.json.xz")), ids=lambda kept: kept.name)
async def test_every_releases_export_is_imported_whole(kept, tmp_path):
    body, referee = lzma.decompress(kept.read_bytes()), await open_referee(tmp_path / "new.db")
    try:
        campaign = await bring_up(referee, body, 1, 1, ARBITRATOR)
        again = json.loads((await export(referee, campaign, ARBITRATOR)).body)
    finally:
        await referee.close()
    before = json.loads(body)
    assert (again["records"], again["log"][: len(before["log"])]) == (before["records"], before["log"])
    assert _facts(again["campaign"]["game"]["gangs"]) == _facts(before["campaign"]["game"]["gangs"])
    assert any("departed" in facts for facts in _facts(before["campaign"]["game"]["gangs"]))


def _facts(gangs):
    """Whichever part of a gang a release kept them in."""
    names = ("name", "credits", "fighters", "stash", "departed", "imported", "mark", "last_checklist", "costed")
    flat = [gang | gang.get("sync", {}) | gang.get("memory", {}) for gang in gangs.values()]
    for gang in flat:  # these are stored as arrays, which an added field makes longer
        gang["imported"] = msgspec.convert(gang.get("imported", {}), dict[str, Baseline])
    return [{name: gang[name] for name in names if gang.get(name)} for gang in flat]
