"""How much a cycle asks of eight players, counted through the bot. Run with -s to see the figures."""

from random import Random
from statistics import median

from engine.views.waiting import awaited
from tests.bot.test_whole_campaign import tap
from tests.club import NAMES

CYCLES = 4
FIGHTERS = 4  # the first four gangs each Skirmish the next of them, and the other four never fight


def in_full(form):
    """Everyone fought, nothing is ticked, and every other list gets its first choice."""

    def picks(part):
        values = [option["value"] for option in part["component"]["options"]]
        return values if "who fought" in part["label"] else [] if "What else" in part["label"] else values[:1]

    return form.submit(*(picks(part) for part in form.modal["components"] if "component" in part))


class Evening:
    def __init__(self, server, players):
        self.server, self.players, self.chance = server, players, Random(2)
        self.taps = dict.fromkeys(players, 0)
        self.reports, self.confirmations = [], []

    def prompt(self, player):
        return [dm for dm in player.dms() if dm.controls][-1]

    async def tap(self, player, act):
        self.taps[player] += 1
        return await act

    async def declare(self, player, screen):
        place = self.players.index(player)
        screen = await self.tap(player, screen.click("Skirmish" if place < FIGHTERS else "Develop"))
        rival = NAMES[(place + 1) % FIGHTERS]
        await self.tap(player, screen.pick(rival) if place < FIGHTERS else tap(screen, self.chance))

    async def report(self, player, screen):
        """Both crews, a casualty on each side, who took them down, and the MVPs."""
        before = self.taps[player]
        while screen.modal or "Confirm and send" not in screen.buttons:
            screen = await self.tap(player, in_full(screen) if screen.modal else tap(screen, self.chance))
        assert all(screen.text.count(part) == 2 for part in ("Who fought", "I will roll", "took down"))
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
            elif "Report result" in screen.buttons:
                await self.report(player, screen)
            else:
                screen = await self.tap(player, tap(screen, self.chance))
                if screen.modal:
                    await self.tap(player, tap(screen, self.chance))


async def test_a_cycle_takes_few_taps_and_few_messages(server):
    players = await server.open_campaign(8, start=True)
    await server.arrange(lambda turn: [setattr(gang, "event_vote", None) for gang in turn.game.gangs.values()])
    evening, quiet_taps, messages = Evening(server, players), [], []
    for cycle in range(1, CYCLES + 1):
        evening.taps, posted = dict.fromkeys(players, 0), len(server.posted())
        await evening.play_cycle(cycle)
        quiet_taps += [evening.taps[player] for player in players[FIGHTERS:]]
        messages.append(len(server.posted()) - posted)
    counted = {"Quiet cycle": quiet_taps, "Report": evening.reports, "Confirming": evening.confirmations}
    for what, counts in (counted | {"Messages": messages}).items():
        print(f"{what}: median {median(counts)}, from {min(counts)} to {max(counts)}, of {len(counts)}")
    assert median(quiet_taps) <= 6
    assert max(evening.reports) <= 8
    assert max(evening.confirmations) <= 3
    assert median(messages) <= 25
