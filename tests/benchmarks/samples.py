"""How to give each slash command so that it does its work, again and again."""

import time
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from engine.model.territory import TerritoryKind
from engine.rules.necromunda.battle.fight import Fight
from engine.rules.necromunda.trade.trading_post import TradingPost
from engine.rules.underhive.actions.declaration import Declare
from engine.rules.underhive.downtime.choice import ChooseDowntime
from tests.benchmarks.rigs import accepted
from tests.loopback.people import Person, Upload

STAGES = (Declare, Fight, ChooseDowntime, TradingPost)  # the decision that the player has open, in order of play

_PATIENCE_SECONDS = 120


async def player(club):
    return club.player


async def arbitrator(club):
    return club.arbitrator


async def in_funds(club):
    await club.arbitrator.command("arbitrator adjust", gang=club.game.gangs[club.gang].name, stat="credits", amount=50)
    return club.player


async def in_an_empty_channel(club):
    return Person(club.discord, "A founder", club.discord.world.add_channel(), manages=True)


async def in_a_new_campaign(club):
    founder = await in_an_empty_channel(club)
    await founder.command("campaign create", name="Sump Bottom")
    return founder


async def with_a_new_gang(club):
    founder = await in_a_new_campaign(club)
    await founder.command("gang found", **_FOUNDING)
    return founder


async def with_prices_uploaded(club):
    await club.arbitrator.command("prices upload", file=_price_list(0))
    return club.arbitrator


async def with_gangs_founded(club):
    founder = await in_a_new_campaign(club)
    for name in club.gangs:
        await Person(club.discord, name, founder.channel).command("gang found", **_FOUNDING | {"name": name})
    return founder


async def with_a_deputy(club):
    founder = await in_a_new_campaign(club)
    await founder.command("arbitrator appoint", user=club.player)
    return founder


async def with_a_gang_to_claim(club):
    founder = await in_a_new_campaign(club)
    await founder.command("gang found", **_FOUNDING, no_player=True)
    return Person(club.discord, "A newcomer", founder.channel)


async def in_a_second_channel(club):
    founder = await in_a_new_campaign(club)
    channel = club.discord.world.add_channel(founder.channel.guild)
    await club.discord.invite_bot(channel.guild)
    return Person(club.discord, founder.name, channel, manages=True, user=founder.id)


async def with_an_export(club):
    if not club.exported:
        [file] = accepted(await club.arbitrator.command("campaign export")).message["attachments"]
        club.exported = Upload(file["filename"], club.discord.world.files[int(file["id"])])
    return await in_an_empty_channel(club)


def _the_player(club, turn):
    return club.player


def _rivals_territory(club, turn):
    others = (each for each in club.game.territories.values() if each.holder not in (0, club.gang))
    names = [each.name for each in others if each.kind is not TerritoryKind.HQ]
    return names[turn % len(names)]


def _own_roster_repriced(club, turn):
    fighters = club.game.gangs[club.gang].fighters.values()
    rows = (f"{fighter.name},{fighter.rank},{fighter.cost + 5 * (1 + turn % 2)}" for fighter in fighters)
    return Upload("roster.csv", "\n".join(["Name,Rank,Cost", *rows]).encode())


def _price_list(turn):
    rows = (f"Curio {number},{10 + turn % 2},Rare (9)" for number in range(50))
    return Upload("prices.csv", "\n".join(["Name,Cost,Availability", *rows]).encode())


def _a_fighter(club, turn):
    return next(iter(club.game.gangs[club.gang].fighters.values())).name


def _any_gang(club, turn):
    return club.any_gang(turn)


def _rival(club, turn):
    return club.rival(turn)


async def _with_its_file(club, call):
    await club.discord.until(lambda: call.message["attachments"] or call.follow_ups, _PATIENCE_SECONDS)
    call.seconds = time.perf_counter() - call.sent_at
    return call


class Sample(NamedTuple):
    options: Mapping = MappingProxyType({})  # a value may be a function of the club and the turn's number
    by: Callable = player  # whatever it does to set the scene is not timed
    stage: type = Declare
    durable: bool = False
    file_follows: bool = False  # its first answer only says that it is working

    def act(self, path, club):
        async def give(turn):
            person = await self.by(club)
            options = {name: value(club, turn) if callable(value) else value for name, value in self.options.items()}
            call = await person.command(path, **options)
            return await _with_its_file(club, call) if self.file_follows else call

        return give


_FOUNDING = {"name": "Rust Rats", "type": "Orlock", "alignment": "Outlaw"}

SAMPLES = {
    "arbitrator adjust": Sample({"gang": _any_gang, "stat": "credits", "amount": 5}, arbitrator, durable=True),
    "arbitrator advance": Sample(by=arbitrator),
    "arbitrator answer": Sample(by=arbitrator),
    "arbitrator appoint": Sample({"user": _the_player}, in_a_new_campaign, durable=True),
    "arbitrator battle": Sample(by=arbitrator, stage=Fight),
    "arbitrator deadline": Sample(by=arbitrator),
    "arbitrator dice": Sample(by=arbitrator),
    "arbitrator dismiss": Sample({"user": _the_player}, with_a_deputy, durable=True),
    "arbitrator event": Sample(by=arbitrator),
    "arbitrator fighter": Sample(by=arbitrator),
    "arbitrator gang": Sample(by=arbitrator),
    "arbitrator initiative": Sample(by=arbitrator),
    "arbitrator seat": Sample(by=arbitrator),
    "arbitrator table": Sample(by=arbitrator),
    "arbitrator territory": Sample(by=arbitrator),
    "arbitrator undo": Sample(by=arbitrator),
    "battle report": Sample(stage=Fight),
    "battle show": Sample(stage=Fight),
    "campaign chronicle": Sample(file_follows=True),
    "campaign create": Sample({"name": "Sump Bottom"}, in_an_empty_channel, durable=True),
    "campaign delete": Sample(by=arbitrator),
    "campaign end": Sample(by=arbitrator),
    "campaign export": Sample(by=arbitrator),
    "campaign import": Sample({"file": lambda club, _: club.exported}, with_an_export, durable=True),
    "campaign log": Sample(),
    "campaign move": Sample(by=in_a_second_channel, durable=True),
    "campaign move-in": Sample({"cycle": 5}, with_gangs_founded, durable=True),
    "campaign settings": Sample(by=arbitrator),
    "campaign standings": Sample(),
    "campaign start": Sample(by=with_gangs_founded, durable=True),
    "campaign status": Sample(),
    "campaign vote": Sample(),
    "declare develop": Sample({"action": lambda _, turn: ("Explore", "Lie Low")[turn % 2]}, durable=True),
    "declare show": Sample(),
    "declare skirmish": Sample({"opponent": _rival}, durable=True),
    "declare takeover": Sample({"territory": _rivals_territory}, durable=True),
    "downtime": Sample(stage=ChooseDowntime),
    "fighter add": Sample({"name": "Grub", "rank": "Leader", "cost": 100, "cool": 5}, with_a_new_gang, durable=True),
    "fighter edit": Sample({"fighter": _a_fighter, "xp": lambda _, turn: 1 + turn % 2}, durable=True),
    "fighter retire": Sample(),
    "gang away": Sample(),
    "gang changes": Sample(),
    "gang claim": Sample({"gang": _FOUNDING["name"]}, with_a_gang_to_claim, durable=True),
    "gang found": Sample(_FOUNDING, in_a_new_campaign, durable=True),
    "gang import": Sample({"roster": _own_roster_repriced}, durable=True),
    "gang leave": Sample(),
    "gang orders": Sample(),
    "gang show": Sample(),
    "gang template": Sample(),
    "help": Sample(),
    "map": Sample(),
    "prices clear": Sample(by=with_prices_uploaded, durable=True),
    "prices upload": Sample({"file": lambda _, turn: _price_list(turn)}, arbitrator, durable=True),
    "roll": Sample({"dice": "2D6", "share": False}),
    "rules": Sample({"topic": lambda _, turn: ("Heat", "takeover", "lasgun")[turn % 3]}),
    "table gateway": Sample({"one_off": True}),
    "table horror": Sample(stage=Fight),
    "table tracker": Sample(stage=Fight),
    "table underhells": Sample({"one_off": True}),
    "todo": Sample(),
    "trade buy": Sample({"item": "Stub gun"}, in_funds, TradingPost, durable=True),
    "trade hire": Sample(stage=TradingPost),
    "trade offer": Sample({"gang": _rival}, stage=TradingPost),
    "trade sell": Sample(stage=TradingPost),
}
