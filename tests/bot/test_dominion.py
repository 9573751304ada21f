"""The Dominion Campaign, as five players and their Arbitrator see it in Discord."""

from random import Random

import pytest
from discord.app_commands import Command

from engine.model.fighter import Captivity
from engine.model.game import Phase
from engine.model.gang import Alignment
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.roster_sync.founding import FoundGang
from engine.views.waiting import awaited
from tests.bot.server import text_of
from tests.bot.test_whole_campaign import tap
from tests.club import NAMES, ROSTER, territory_named
from tests.dominion import FOREIGN_WORDS


class Table:
    def __init__(self, server):
        self.server, self.chance, self.players = server, Random(1), {}

    async def open(self, gangs):
        server = self.server
        await server.arbitrator.slash("campaign create", name="Sump City", type="dominion")
        for name in NAMES[:gangs]:
            self.players[name] = server.person(f"{name} player")
            await server.play(FoundGang(name, "Orlock", Alignment.LAW_ABIDING), self.players[name])
        await server.arrange(lambda turn: [enlist(gang, *f) for gang in turn.game.gangs.values() for f in ROSTER])
        await server.arbitrator.slash("campaign start")
        return self.players.values()

    @property
    def board(self):
        return text_of(self.server.channel.pinned_messages()[0])

    def prompt_of(self, player):
        return [dm for dm in player.dms() if dm.controls][-1]

    async def holder_of(self, name):
        return await self.server.read(lambda scene: scene.game.gangs[territory_named(scene.game, name).holder].name)

    async def challenge(self, player, opponent, stake=None):
        stake = stake or (await player.suggestions("challenge", "territory", opponent=opponent))[0]
        screen = await player.slash("challenge", opponent=opponent, territory=stake)
        if "Confirm" in screen.buttons:
            await screen.click("Confirm")
        return stake

    async def advance(self):
        await (await self.server.arbitrator.slash("arbitrator advance")).click("Confirm")

    async def play_on(self):
        """Whoever is waited for taps the highlighted button, until only the Arbitrator is."""

        def waited_for(scene):
            return [scene.game.gangs[gang].name for gang in awaited(scene) if gang]

        for _ in range(20):
            if not (names := await self.server.read(waited_for)):
                return
            screen = await self.players[names[0]].slash("todo")
            while names[0] in await self.server.read(waited_for):
                screen = await tap(screen, self.chance)
        raise AssertionError(self.board)

    async def end_cycle(self):
        await self.play_on()
        screen = await (await self.server.arbitrator.slash("todo")).click("End the cycle")
        if "Confirm the end" in screen.buttons:
            await screen.click("Confirm the end")

    def everything_sent(self):
        """Every text of every message and form, with the commands' own descriptions left out."""
        bodies = (each.json for each in self.server.env.http_requests if not each.path.endswith("/commands"))
        return [text for body in bodies for text in _texts(body)]


def _texts(value):
    if isinstance(value, dict):
        shown = (each for key, each in value.items() if key not in ("custom_id", "url"))
        return [text for each in shown for text in _texts(each)]
    if isinstance(value, list):
        return [text for each in value for text in _texts(each)]
    return [value] if isinstance(value, str) else []


async def test_five_gangs_play_all_seven_cycles_to_the_triumphs(server):
    table, arbitrator = Table(server), server.arbitrator
    a, _, c, d, e = await table.open(5)

    assert "Cycle 1 · Occupation" in table.board
    fought_for = await table.challenge(a, "Blades")
    given_up = await table.challenge(c, "Dregs", (await c.suggestions("challenge", "territory", opponent="Dregs"))[1])
    await table.advance()
    await (await (await d.slash("todo")).click("Decline")).click("Confirm")
    assert await table.holder_of(given_up) == "Cinders"
    await table.end_cycle()
    assert await table.holder_of(fought_for) == "Ashes"

    screen = await (await arbitrator.slash("arbitrator battle", battle="1")).click("Edit the report")
    screen = await (await screen.click("Change result")).click("Blades won")
    while not any(label.startswith("Preview") for label in screen.buttons):
        screen = await tap(screen, table.chance)
    await (await (await screen.click("Preview")).click("Confirm")).submit("Misreported.")
    assert await table.holder_of(fought_for) == "Blades"

    await server.arrange(lambda turn: setattr(turn.game.gangs[5].fighters[3], "captivity", Captivity(4, 1)))
    await table.challenge(e, "Dregs", "Rescue Mission")
    await table.advance()
    await server.restart()
    await table.end_cycle()
    assert await server.read(lambda scene: scene.game.gangs[5].fighters[3].captivity) is None

    await table.advance()
    await table.end_cycle()
    assert "Cycle 4 · Downtime" in table.board and "250 credits" in table.prompt_of(a).text
    assert "no challenges" in (await a.slash("challenge")).text
    await table.end_cycle()

    assert "Cycle 5 · Takeover" in table.board
    await table.challenge(d, "Cinders", given_up)
    for _ in range(3):
        said = [(await person.slash("help")).text for person in (a, arbitrator)]
        await table.advance()
        await table.end_cycle()
    assert "/challenge" in said[0]

    assert await server.read(lambda scene: (scene.game.cycle, scene.game.phase)) == (7, Phase.ENDED)
    final = text_of(server.posted()[-1])
    assert "Dominator: Blades and Dregs." in final and "Warmonger: Dregs." in final
    assert "Powerbroker" in (await a.slash("campaign standings")).text
    for command in ("campaign log", "gang show", "map", "rules"):
        await a.slash(command)
    assert "Leader trades" in (await a.slash("rules", topic="Seek")).text
    assert not [text for text in table.everything_sent() if FOREIGN_WORDS.search(text)]


@pytest.mark.parametrize("asked", ["Spend experience", "Who fought"])
async def test_a_challenge_takes_three_taps_and_a_post_battle_sequence_two(server, asked):
    """A report that names the crew leaves XP to spend. One that does not is asked for it."""
    table = Table(server)
    a, b = await table.open(2)
    await table.prompt_of(b).click("No challenge")

    stakes = await table.prompt_of(a).pick("Blades")
    await (await stakes.pick(stakes.menu.options[0].label)).click("Confirm")
    assert "Accept" in table.prompt_of(b).buttons

    def in_its_sequence(scene):
        return "gang 1" in scene.game.flow.lanes

    def name_a_seasoned_crew(turn):
        turn.game.battles[1].sides[0].report.crew = [1, 2]
        turn.game.gangs[1].fighters[2].xp = 6

    screens = {a: None, b: await table.prompt_of(b).click("Accept")}
    while not await server.read(in_its_sequence):
        player = b if await server.read(lambda scene: scene.game.battles[1].stage == "open") else a
        screens[player] = await tap(screens[player] or await player.slash("todo"), table.chance)
    if asked == "Spend experience":
        await server.arrange(name_a_seasoned_crew)
    screen = await screens[a].click("Done")
    assert screen.title.startswith(asked)
    screen = await tap(screen, table.chance)
    assert screen.title == "Nothing to decide" and not await server.read(in_its_sequence)


async def test_an_arbitrator_who_plays_hears_their_own_downtime_once_and_nobody_elses(server):
    table = Table(server)
    [a, *_] = await table.open(3)
    await server.arrange(lambda turn: turn.campaign.arbitrators.append(turn.campaign.seats[1]))
    await server.arrange(lambda turn: setattr(turn.game.settings, "occupation_cycles", 1))
    await table.advance()

    post = await (await a.slash("todo")).click("End the cycle")
    assert post.title == "Trading Post" and post.text.count("To spend at the Trading Post") == 1
    for name in ("Blades", "Cinders"):
        await (await (await table.players[name].slash("todo")).click("Done")).click("Confirm")
    ruling = await (await post.click("Done")).click("Confirm")
    assert "credits are lost" in ruling.text
    assert "credits are lost" not in (await ruling.click("End the cycle")).text


async def test_each_campaigns_commands_point_to_the_others(server):
    [a, _] = await Table(server).open(2)
    assert "/challenge" in (await a.slash("declare skirmish", opponent="Blades")).text
    other = server.guild.create_text_channel("other")
    refused = await server.arbitrator.slash("campaign create", other, name="Next", type="Law and Misrule")
    assert "Underhive or Dominion" in refused.text
    await server.arbitrator.slash("campaign create", other, name="Next")
    assert "/declare" in (await server.arbitrator.slash("challenge", other)).text


async def test_no_shared_command_or_suggestion_speaks_of_the_other_campaign(server):
    table, arbitrator = Table(server), server.arbitrator
    [a, _] = await table.open(2)
    said = [(await a.slash("declare show")).text]
    assert "/challenge" in said[0]
    assert "post-battle sequence" in (await a.slash("trade buy")).text
    for command in server.bot.tree.walk_commands():
        if isinstance(command, Command) and "Underhive" not in command.description:
            said += [command.description, *(option.description for option in command.parameters)]
    for command, option in (("campaign log", "kind"), ("arbitrator invent", "kind"), ("arbitrator adjust", "stat")):
        assert await arbitrator.suggestions(command, option)
    assert (await arbitrator.slash("arbitrator invent", kind="Twist")).modal
    assert not [text for text in (*said, *table.everything_sent()) if FOREIGN_WORDS.search(text)]
