"""Seven gangs play three fortnightly nights, with no override. The nights are clicked through; the rest is given
straight to the referee, by each player."""

from engine.model.battle import Stage
from engine.model.campaign import Actor
from engine.model.pace import DAY, HOUR
from engine.model.questions import typed
from engine.model.story import Kind
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import lane_decisions, take_default
from engine.rules.running.nights.timetable import require_night, start_of, times_of
from engine.views.prompts import prompt
from tests.bot.delivery.test_dms import pings
from tests.bot.server import Arrange, text_of
from tests.club import NAMES

GANGS = NAMES[:7]
NOT_ROUTINE = ("Declare", "Fight", "ConfirmReport")


class Club:
    def __init__(self, server, players):
        self.server, self.players = server, dict(zip(GANGS, players, strict=True))

    @property
    def board(self):
        return text_of(self.server.channel.pinned_messages()[0])

    def letters(self, person, title):
        return [dm for dm in person.dms() if title in dm.text]

    async def until(self, moment):
        def seconds(scene):
            return getattr(times_of(scene, start_of(require_night(scene))), moment) - scene.now

        with self.server.env.time_context():
            ahead = await self.server.read(seconds)
        await self.server.env.advance_time(max(ahead, 0) + 1_000)

    async def answer(self, gang, ref, *labels):
        await self.server.play(Answer(ref, tuple(map(typed, labels))), self.players[gang])

    async def tidy_up(self):
        """Each player makes the usual choice in whatever is neither a declaration nor a battle."""

        def routine(scene, gang=None):
            asked = (each for each in lane_decisions(scene) if each.pending.kind not in NOT_ROUTINE)
            return [each for each in asked if gang in (None, each.pending.gang)]

        while asked := await self.server.read(routine):
            gang = asked[0].pending.gang
            choose = Arrange(lambda turn, gang=gang: take_default(turn, routine(turn, gang)[0]))
            await self.server.play(choose, self.players[GANGS[gang - 1]])

    async def declare(self, before_the_last=None, **rivals):
        await self.tidy_up()
        for gang in GANGS:
            if gang == GANGS[-1] and before_the_last:
                await before_the_last(self)
            choice = ("Skirmish", rivals[gang]) if gang in rivals else ("Develop", "Clock In")
            await self.answer(gang, "Declare", *choice, *(["Confirm and reveal"] if gang == GANGS[-1] else []))
        await self.tidy_up()

    async def roll_call(self, gang, answer):
        post = [post for post in self.server.posted() if "Who is coming?" in text_of(post)][-1]
        assert (await self.players[gang].looking_at(post).click(answer)).private

    async def on_tables(self):
        def view(scene):
            battles = scene.game.battles.values()
            return [[side.name for side in each.sides] for each in battles if each.called and each.stage is Stage.OPEN]

        return await self.server.read(view)

    async def report(self, gang, rival):
        def next_tap(scene):
            options = prompt(scene, "Fight", [typed("Report result")]).question.options
            labels = [option.label for option in options]
            return next((label for label in ("Confirm and send", "Draw", "None") if label in labels), labels[0])

        player, tap = self.players[gang], ""
        while tap != "Confirm and send":
            tap = await self.server.bot.referee.read(self.server.campaign, Actor(player.id, gang), next_tap)
            await self.answer(gang, "Fight", "Report result", tap)
        await self.answer(rival, "ConfirmReport", "Confirm result")
        await self.tidy_up()

    async def play_the_plan(self):
        played = []
        while tables := await self.on_tables():
            await self.report(*tables[0])
            played.append(" v ".join(tables[0]))
        return sorted(played)


async def a_no_show(club):
    arbitrator = club.server.arbitrator
    await club.declare(Ashes="Blades", Blades="Cinders", Cinders="Dregs", Embers="Fangs", Ghouls="Fangs")
    assert "Waiting for Thursday" in club.board
    await club.until("roll_call")
    await club.roll_call("Ashes", "Yes")
    await club.until("start")
    await (await (await (await arbitrator.slash("night plan")).click("Who is here")).pick("Dregs")).click("No")
    assert await club.play_the_plan() == ["Ashes v Blades", "Blades v Cinders", "Embers v Fangs", "Ghouls v Fangs"]

    await club.until("morning_after")
    [summary] = club.letters(arbitrator, "After the night")
    assert "Not played\nCinders v Dregs" in summary.text
    await summary.click("Carry the rest over")


async def ghouls_never_open_a_dm(club):
    ghouls = club.players["Ghouls"]
    assert not pings(club.server, ghouls)
    await club.server.env.advance_time(4 * DAY + HOUR)
    assert (await ghouls.looking_at(pings(club.server, ghouls)[-1]).click("My move")).title == "Declare your action"


async def a_late_arrival_and_a_pick_up_game(club):
    await club.declare(ghouls_never_open_a_dm, Ashes="Embers", Blades="Ghouls", Fangs="Ashes")
    await club.until("roll_call")
    await club.roll_call("Ghouls", "No")
    await club.roll_call("Embers", "One game only")
    await club.until("start")
    assert await club.play_the_plan() == ["Ashes v Embers", "Cinders v Dregs", "Fangs v Ashes"]
    scenarios = await club.players["Cinders"].slash("battle pickup", opponent="Fangs")
    await scenarios.pick(scenarios.menu.options[0].label)
    await club.report("Cinders", "Fangs")
    await club.roll_call("Ghouls", "Yes")
    assert await club.play_the_plan() == ["Blades v Ghouls"]
    await club.until("morning_after")
    played = club.letters(club.server.arbitrator, "After the night")[-1].text
    assert "Cinders v Fangs (Pick-up game): A draw." in played and "Blades v Ghouls (Skirmish): A draw." in played


async def a_missing_report(club):
    await club.declare(Dregs="Ashes", Embers="Blades")
    await club.until("start")
    await club.server.restart()
    await club.report("Dregs", "Ashes")
    await club.until("morning_after")
    assert [gang for gang in GANGS if club.letters(club.players[gang], "How did last night go?")] == [
        "Blades",
        "Embers",
    ]
    await club.report("Embers", "Blades")


async def test_seven_gangs_play_three_fortnightly_nights(server):
    club = Club(server, await server.open_campaign(gangs=7, start=True))
    await server.arbitrator.slash("night schedule", when="every other thursday 7pm from 2 weeks on thursday", tables=3)
    await a_no_show(club)
    await a_late_arrival_and_a_pick_up_game(club)
    await a_missing_report(club)

    assert "Cycle 4 · Declarations" in club.board
    assert len(club.letters(club.players["Ashes"], "Club night is today")) == 3
    reminders = [dm.text for each in club.players.values() for dm in club.letters(each, "The campaign is waiting")]
    assert not any("Your battle" in text for text in reminders)
    log = await server.bot.referee.history.log(server.campaign, limit=10_000)
    overrides = {line.lead for entry in log for line in entry.lines if line.kind is Kind.OVERRIDE and not line.text}
    assert overrides == {"The rest is carried over"}
