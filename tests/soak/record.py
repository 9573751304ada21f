"""The record agrees with the books: the chronicle and the log tell what the campaign's state holds."""

from collections import Counter
from itertools import pairwise

import msgspec

from engine.model.battle import Battle, BattleKind, Stage
from engine.model.game import Phase
from engine.model.history import BATTLE
from engine.model.story import Kind
from engine.rules.kernel.scene import Scene
from engine.rules.running.inventions.terms import terms_of
from engine.rules.running.standings import standings
from engine.views.history import history


async def check_the_record(kept):
    """`kept` is a Journalled over a Simulation, at any moment of its campaign."""
    await kept.sync()
    scene = Scene(kept.table.campaign, kept.arbitrator, kept.table.now)
    records = await kept.referee.history.records(kept.id)
    battles = [msgspec.json.decode(record.body, type=Battle) for record in records if record.kind == BATTLE]
    battles = [battle for battle in battles if battle.stage is Stage.FINISHED]
    told = history(scene, records)
    _check_the_present(scene, told)
    _check_the_fallen(scene.game, told)
    _check_battles_counted(told, battles)
    for chapter in told.chapters:
        log = await kept.referee.history.log(kept.id, cycle=chapter.cycle, limit=None)
        lines = [line for entry in log for line in entry.lines]
        _check_the_map(chapter, battles, lines)
        _check_the_digest(chapter)
        past = chapter.finished and chapter is not told.chapters[0] and chapter.cycle < scene.game.cycle
        if past and terms_of(scene.game).awards_titles:
            awards = [line for line in lines if line.kind is Kind.TITLES and line.lead == "Warmonger:"]
            assert len(awards) == 1, f"The log has {len(awards)} awards of titles in cycle {chapter.cycle}"


def _check_the_present(scene, told):
    game = scene.game
    assert told.standings == standings(scene), "The chronicle's standings are not the books'"
    assert bool(told.verdict) == (game.phase is Phase.ENDED), "The chronicle has a winner only at the end"
    most = max((len(gang.titles) for gang in game.gangs.values()), default=0)
    if told.verdict and most:
        assert all(gang.name in told.verdict for gang in game.gangs.values() if len(gang.titles) == most)
    assert told.cycles_played in (game.cycle, game.cycle - 1)
    assert told.cycles_played < max(game.cycle, 1) or told.chapters[-1].headlines, "An unplayed cycle is counted"


def _check_the_fallen(game, told):
    listed = Counter((dead.gang, dead.fighter, chapter.cycle) for chapter in told.chapters for dead in chapter.fallen)
    for gang in game.gangs.values():
        living = [fighter for id, fighter, _ in listed if id == gang.id and fighter in gang.fighters]
        assert not living, f"Fighters {living} of {gang.name} are alive, and among the fallen"
        for gone in gang.memory.departed:
            if gone.cycle >= told.chapters[0].cycle:
                assert listed[gang.id, gone.id, gone.cycle] == gone.dead, f"The fallen are wrong about {gone.name}"


def _check_battles_counted(told, battles):
    uncounted = (BattleKind.UNDERHELLS, BattleKind.PICK_UP)
    counted = (battle for battle in battles if battle.was_fought and battle.kind not in uncounted)
    fought = Counter((gang, battle.settled_in or battle.cycle) for battle in counted for gang in battle.gangs)
    for before, after in pairwise(told.chapters):
        for gang in before.standings.keys() & after.standings.keys() if after.finished else ():
            rise = after.standings[gang].battles_fought - before.standings[gang].battles_fought
            assert rise == fought[gang, after.cycle], f"Gang {gang} has {rise} more battles after cycle {after.cycle}"


def _check_the_map(chapter, battles, lines):
    for gang, standing in chapter.standings.items():
        if chapter.sector.sites:
            assert {site.id for site in chapter.sector.held_by(gang)} == set(standing.territories)
    takeovers = (each for each in battles if each.kind is BattleKind.TAKEOVER and each.settled_in == chapter.cycle)
    last_for = {battle.territory: battle for battle in sorted(takeovers, key=lambda battle: battle.id)}
    for site in chapter.sector.sites:
        if battle := last_for.get(site.id):
            keeper, loser = battle.gangs if battle.taken_from else reversed(battle.gangs)
            gifts = {f"takes {site.name}.", f"takes {battle.stake}."}
            given = any(line.text in gifts and line.gang == loser and line.kind is not Kind.BATTLE for line in lines)
            wrong = site.holder == loser and keeper in chapter.standings and not given
            assert not wrong, f"The map of cycle {chapter.cycle} gives {site.name} to the loser of battle {battle.id}"


def _check_the_digest(chapter):
    for gang in chapter.standings:
        wins = sum(side.won for battle in chapter.battles for side in battle.sides if side.gang == gang)
        claimed = sum(text.startswith("Beat ") for text in chapter.headlines.get(gang, ()))
        assert claimed == wins, f"The digest of cycle {chapter.cycle} gives gang {gang} {claimed} wins, not {wins}"
