"""How much a cycle asks of eight players, counted through the bot. Run with -s to see the figures."""

from collections import Counter, defaultdict
from functools import partial
from itertools import count
from random import Random
from statistics import median

from engine.model.fighter import Rank
from engine.views.waiting import awaited
from tests.bot.phone import SCREEN, height_of, words_in
from tests.bot.server import text_of
from tests.bot.test_whole_campaign import tap
from tests.club import NAMES

CYCLES = 4
FIGHTERS = 4  # the first four gangs each Skirmish the next of them, and the other four Lie Low


def in_full(form):
    """Everyone fought, nothing is ticked, and every other list gets its first choice."""

    def picks(part):
        values = [option["value"] for option in part["component"]["options"]]
        return values if "who fought" in part["label"] else [] if "What else" in part["label"] else values[:1]

    return form.submit(*(picks(part) for part in form.modal["components"] if "component" in part))


class Evening:
    def __init__(self, server, players):
        self.server, self.players, self.chance = server, players, Random(2)
        self.taps, self.words = Counter(), Counter()
        self.heights, self.read = [], {}  # `read` has what each person last saw in each message
        self.shopped, self.quiet_downtimes = set(), count()
        self.reports, self.confirmations = [], []

    def prompt(self, player):
        return [dm for dm in player.dms() if dm.controls][-1]

    async def tap(self, player, act):
        self.taps[player] += 1
        self.catch_up(player)
        screen = await act
        if screen.modal:
            self.words[player] += sum(len(part.get("label", "").split()) for part in screen.modal["components"])
        else:
            self.look(player, screen.message)
        return screen

    def catch_up(self, player):
        for dm in player.dms():
            self.look(player, dm.message)

    def everyone_catches_up(self):
        for player in self.players:
            self.catch_up(player)

    def look(self, player, message):
        """A message is read again, whole, whenever its text has changed."""
        if self.read.get(message.id) != text_of(message):
            self.read[message.id] = text_of(message)
            self.words[player] += words_in(message)
            self.heights.append(height_of(message))

    async def shop(self, player, screen):
        """Buy one thing. Advances come next."""
        self.shopped.add(player)
        await self.server.arrange(partial(four_will_advance, self.players.index(player) + 1))
        screen = await self.tap(player, screen.click("Buy"))
        while screen.title != "Trading Post" and "Credits" not in screen.text:
            screen = await self.tap(player, tap(screen, self.chance))
        assert "Bought" in screen.text

    async def advance(self, player, screen):
        screen = await self.tap(player, screen.pick(screen.menu.options[0].label))
        await self.tap(player, screen.pick(screen.menu.options[0].label))

    async def declare(self, player, screen):
        place = self.players.index(player)
        screen = await self.tap(player, screen.click("Skirmish" if place < FIGHTERS else "Develop"))
        rival = NAMES[(place + 1) % FIGHTERS]
        await self.tap(player, screen.pick(rival if place < FIGHTERS else "Lie Low"))

    async def pass_the_time(self, player, screen):
        """Between them, the quiet players take each Downtime action in turn, including those that ask a question."""
        actions = [each.label for each in screen.menu.options if not each.description.startswith("Not now")]
        await self.tap(player, screen.pick(actions[next(self.quiet_downtimes) % len(actions)]))

    async def report(self, player, screen):
        """Both crews, a casualty on each side, who took them down, and the MVPs."""
        before = self.taps[player]
        while screen.modal or "Confirm and send" not in screen.buttons:
            screen = await self.tap(player, in_full(screen) if screen.modal else tap(screen, self.chance))
        assert all(screen.text.count(part) == 2 for part in ("Who fought", "*Out of Action:", "took down"))
        await self.tap(player, screen.click("Confirm and send"))
        self.reports.append(self.taps[player] - before)
        for other in self.players:
            if "Confirm result" in self.prompt(other).buttons:
                before = self.taps[other]
                form = await self.tap(other, self.prompt(other).click("Name their MVP"))
                await self.tap(other, in_full(form))
                self.confirmations.append(self.taps[other] - before)

    async def play_cycle(self, cycle):
        while await self.server.read(lambda scene: scene.game.cycle) == cycle:
            player = self.players[self.chance.choice(await self.server.read(awaited)) - 1]
            screen = self.prompt(player)
            if screen.title == "Declare your action":
                await self.declare(player, screen)
            elif screen.title == "How do you spend your Downtime?" and player in self.players[FIGHTERS:]:
                await self.pass_the_time(player, screen)
            elif "Report result" in screen.buttons:
                await self.report(player, screen)
            elif screen.title == "Trading Post" and player in self.players[:FIGHTERS] and player not in self.shopped:
                await self.shop(player, screen)
            elif screen.title == "Spend experience" and player in self.players[:FIGHTERS]:
                await self.advance(player, screen)
            else:
                screen = await self.tap(player, tap(screen, self.chance))
                if screen.modal:
                    await self.tap(player, tap(screen, self.chance))


def four_will_advance(id, turn):
    """Whatever the battles brought, four fighters have the XP for one advance each: Gangers roll, and others buy."""
    fighters = turn.game.gangs[id].fighters.values()
    four = [fighter for fighter in fighters if not (fighter.captivity or fighter.critical)][:4]
    for fighter in fighters:
        fighter.xp = 0 if fighter not in four else 6 if fighter.rank is Rank.GANGER else 4 + 2 * len(fighter.advances)


def battles_fought(scene):
    return Counter({id: gang.battles_fought for id, gang in scene.game.gangs.items()})


def advances_taken(scene):
    gangs = scene.game.gangs.items()
    return Counter({(id, each.id): len(each.advances) for id, gang in gangs for each in gang.fighters.values()})


async def test_a_cycle_takes_few_taps_few_words_and_few_messages(server):
    players = await server.open_campaign(8, start=True)
    await server.arrange(lambda turn: [setattr(gang, "event_vote", None) for gang in turn.game.gangs.values()])
    evening, counts = Evening(server, players), defaultdict(list)
    opened = len(server.posted())
    evening.everyone_catches_up()
    for cycle in range(1, CYCLES + 1):
        evening.taps, evening.words, evening.shopped = Counter(), Counter(), set()
        posted, dms = len(server.posted()), {player: len(player.dms()) for player in players}
        battles, advances = await server.read(battles_fought), await server.read(advances_taken)
        await evening.play_cycle(cycle)
        evening.everyone_catches_up()  # on the changes to copy, and the next cycle's first prompt
        fought = await server.read(battles_fought) - battles
        advanced = Counter(gang for gang, _ in (await server.read(advances_taken) - advances).elements())
        busy = [player for gang, player in enumerate(players, 1) if fought[gang] == 2]  # a Rescue would be a third
        assert evening.shopped.issuperset(busy)
        counts["Busy advances"] += [advanced[players.index(player) + 1] for player in busy]
        counts["Quiet taps"] += [evening.taps[player] for player in players[FIGHTERS:]]
        counts["Busy taps"] += [evening.taps[player] for player in busy]
        counts["Busy words"] += [evening.words[player] for player in busy]
        counts["Busy DMs"] += [len(player.dms()) - dms[player] for player in busy]
        counts["Messages"].append(len(server.posted()) - posted)
    heights = [*evening.heights, *map(height_of, server.posted()[opened:])]
    fitting = sum(height <= SCREEN for height in heights) / len(heights)
    for what, each in (counts | {"Report": evening.reports, "Confirming": evening.confirmations}).items():
        print(f"{what}: median {median(each)}, from {min(each)} to {max(each)}, of {len(each)}")
    print(f"Fit a phone: {fitting:.0%} of {len(heights)}")
    assert len(counts["Busy advances"]) >= 2 * CYCLES and min(counts["Busy advances"]) >= 4
    assert median(counts["Quiet taps"]) <= 4
    assert median(counts["Busy taps"]) <= 28
    assert median(counts["Busy words"]) <= 1200
    assert median(counts["Busy DMs"]) <= 6
    assert fitting >= 0.9
    assert max(evening.reports) <= 8
    assert max(evening.confirmations) <= 3
    assert median(counts["Messages"]) <= 25
