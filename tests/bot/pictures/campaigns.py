"""Campaigns with a map and a past, built directly so that a test can choose every name and figure."""

from random import Random

import msgspec

from engine.model.actions import Attack
from engine.model.battle import Battle, BattleKind, Result, Role, Side, SideReport, Stage
from engine.model.game import Phase
from engine.model.history import BATTLE, CYCLE, CycleRecord, Fallen
from engine.model.story import Change, Line, Record
from engine.model.territory import TerritoryKind
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.gangs.territories import add_territory, draw_card
from engine.rules.running.standings import standings
from tests.club import Club


def mapped(gangs, each=6, names=()):
    """Gang n has territory n as its HQ, and the rest are dealt round the table."""
    club = Club(gangs, phase=Phase.ACTIONS)
    for gang, name in zip(club.game.gangs.values(), names, strict=False):
        gang.name = name
    club.give_hqs()

    def deal(turn):
        for number in range(gangs * (each - 1)):
            add_territory(turn, draw_card(turn, None)).holder = number % gangs + 1
        lay_out(turn)

    club.do(deal)
    return club


def record(kind, key, body):
    return Record(kind, str(key), msgspec.Raw(msgspec.json.encode(body)))


def takeover(club, aggressor, territory, account="", won=True):
    game = club.game
    game.battles_made += 1
    sides = [
        Side(game.gangs[gang].name, role, gang, SideReport(story=account))
        for gang, role in ((aggressor, Role.ATTACKER), (territory.holder, Role.DEFENDER))
    ]
    battle = Battle(game.battles_made, BattleKind.TAKEOVER, game.cycle, sides, Stage.FINISHED, territory.id)
    battle.stake, battle.scenario, battle.result = territory.name, "Stand-Off", Result((0 if won else 1,))
    battle.aftermath = [Line("Scenario reward", "D6 4 × 10 = 40", Change("Credits", 100, 140), aggressor)] * 6
    if won:
        battle.taken_from, territory.holder = territory.holder, aggressor
    return battle


def cycle_record(club, **more):
    game = club.game
    body = CycleRecord(
        game.cycle, game.event, standings(club.scene()), list(game.territories.values()), game.map, **more
    )
    return record(CYCLE, game.cycle, body)


def played(club, cycles, account="We held the gantry."):
    """The records of cycles in which every gang attacks. The club is left as the next cycle begins."""
    game, chance = club.game, Random(1)
    game.cycle = 0
    records = [cycle_record(club)]
    for game.cycle in range(1, cycles + 1):
        game.event, attacks = "Power Failure", []
        for gang in game.gangs.values():
            gang.credits += chance.randrange(-60, 160, 5)
            gang.earned_reputation += chance.randrange(3)
            targets = [t for t in game.territories.values() if t.holder != gang.id and t.kind is not TerritoryKind.HQ]
            if targets:
                target = chance.choice(targets)
                attacks.append(Attack(gang.id, target.holder, target.id))
                battle = takeover(club, gang.id, target, account, won=chance.random() < 0.5)
                records.append(record(BATTLE, battle.id, battle))
        fallen = [Fallen(chance.choice(list(game.gangs)), "Old Marl", "Died of wounds")]
        records.append(cycle_record(club, attacks=attacks, fallen=fallen, headlines={1: ["Raided by Enforcers."]}))
    game.cycle, game.event = cycles + 1, ""
    return records
