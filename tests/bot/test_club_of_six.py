"""A club of six plays three cycles with commands and clicks, as untidily as a real one does."""

from random import Random

from engine.model.pace import DAY, HOUR
from engine.rules.necromunda.gangs.holdings import held_by
from tests.bot.server import text_of
from tests.bot.test_whole_campaign import IDLE, tap

GANGS = ("Ashes", "Blades", "Cinders", "Dregs", "Embers", "Fumes")
SHEET = b"Name,Rank,Cost\nBoss,Leader,200\nChamp,Champion,150\nGunner,Ganger,100\nGrunt,Ganger,80\nKid,Juve,40\n"
AFTER_SHOPPING = SHEET.replace(b"Gunner,Ganger,100", b"Gunner,Ganger,135").replace(b"Leader,200", b"Leader,230")
SHOPPING_BILL = 35 + 30
CHASING = ("A deadline is near", "The campaign is waiting for you")
PLAYERS_OWN = (*IDLE, "Declare your action")


class Club:
    """Dregs shop in a roster app, Embers go on holiday, and Fumes never answer."""

    def __init__(self, server):
        self.server, self.arbitrator, self.chance = server, server.arbitrator, Random(1)
        self.players = {gang: server.person(f"{gang} player") for gang in GANGS}

    @property
    def board(self):
        return text_of(self.server.channel.pinned_messages()[0])

    @property
    def awaited(self):
        names = self.board.partition("Waiting for\n")[2].partition("\n")[0]
        return [gang for gang in GANGS if gang in names]

    @property
    def story(self):
        return "\n".join(map(text_of, self.server.posted()))

    async def books(self, gang):
        def view(scene):
            found = scene.gang_named(gang)
            land = {territory.name for territory in held_by(scene, found)}
            return {"credits": found.credits, "rating": found.rating, "earned": found.earned_reputation, "land": land}

        return await self.server.read(view)

    async def battles_fought(self):
        return await self.server.read(lambda scene: [gang.battles_fought for gang in scene.game.gangs.values()])

    async def credit_log(self, gang, cycle):
        return (await self.players[gang].slash("campaign log", gang=gang, cycle=cycle, kind="credits")).text

    async def found(self):
        await self.arbitrator.slash("campaign create", name="Sump City")
        for gang, player in self.players.items():
            await player.slash("gang found", name=gang, type="Orlock", alignment="Outlaw", roster=("gang.csv", SHEET))
        for part in ("Declarations", "Confirming a report", "The rest of the cycle"):
            await self.arbitrator.slash("arbitrator deadline", part=part, when="2 days")
        order = await (await self.arbitrator.slash("campaign settings")).pick("Order of battles")
        await order.click("Club-night order")
        await self.arbitrator.slash("campaign start", deal_at_random=True)

    async def answer(self, gang, stop_at=()):
        """Whatever is asked, short of a declaration or a battle."""
        screen = await self.players[gang].slash("todo")
        for _ in range(40):
            at_the_table = not screen.modal and "Report result" in screen.buttons
            if at_the_table or screen.title in (*PLAYERS_OWN, *stop_at) or gang not in self.awaited:
                return screen
            screen = await tap(screen, self.chance)
        raise AssertionError(f"{gang} are asked without end:\n{screen.text}")

    async def play_until(self, on_board):
        """Time passes only while nobody but Fumes is awaited."""
        for _ in range(12):
            if on_board in self.board:
                return
            if self.awaited == ["Fumes"]:
                await self.server.env.advance_time(2 * DAY + HOUR)
            else:
                for gang in self.awaited:
                    if gang != "Fumes":
                        await self.answer(gang)
        raise AssertionError(f"Never reached {on_board}:\n{self.board}")

    async def declare(self, cycle, **orders):
        await self.play_until(f"Cycle {cycle} · Declarations")
        for gang in GANGS[:-1]:
            await self.answer(gang)
        for gang, (command, options) in orders.items():
            assert "is in" in (await self.players[gang].slash(f"declare {command}", **options)).title
        assert self.awaited == ["Fumes"] and f"Cycle {cycle}: the reveal" not in self.story
        await self.server.env.advance_time(2 * DAY + HOUR)
        assert self.story.count(f"Cycle {cycle}: the reveal") == 1

    async def report(self, gang, winner):
        screen = await (await self.players[gang].slash("battle report")).click(f"{winner} won")
        while screen.modal or "Confirm and send" not in screen.buttons:
            screen = await tap(screen, self.chance)
        await screen.click("Confirm and send")

    async def confirm(self, gang):
        await [dm for dm in self.players[gang].dms() if "Confirm result" in dm.buttons][-1].click("Confirm result")


def skirmish(opponent):
    return "skirmish", {"opponent": opponent}


CLOCK_IN = "develop", {"action": "Clock In"}


async def three_battles_on_one_night(club):
    """Blades hold their ground, but Ashes tap the wrong winner and Blades confirm without reading."""
    await club.play_until("Cycle 1 · Declarations")
    await club.answer("Ashes")
    targets = await club.players["Ashes"].suggestions("declare takeover", "territory")
    stake = min((await club.books("Blades"))["land"].intersection(targets))
    takeover = "takeover", {"territory": stake}
    await club.declare(
        1, Ashes=takeover, Blades=CLOCK_IN, Cinders=skirmish("Dregs"), Dregs=CLOCK_IN, Embers=skirmish("Fumes")
    )
    for gang in GANGS[:-1]:
        await club.answer(gang)
    for gang in ("Ashes", "Cinders", "Embers"):
        assert "Report result" in (await club.answer(gang)).buttons
    for gang in ("Embers", "Ashes", "Cinders"):
        await club.report(gang, winner=gang)
    for gang in ("Dregs", "Blades"):
        await club.confirm(gang)
    assert await club.battles_fought() == [1, 1, 1, 1, 0, 0]
    assert stake in (await club.books("Ashes"))["land"]
    return stake


async def the_result_is_corrected(club, stake):
    bystanders = GANGS[2:]
    before = {gang: await club.books(gang) for gang in GANGS}
    screen = await club.arbitrator.slash("arbitrator battle", battle="Ashes v Blades")
    for label in ("Edit the report", "Change result", "Blades won"):
        screen = await screen.click(label)
    while screen.modal or "Preview the difference" not in screen.buttons:
        screen = await tap(screen, club.chance)
    preview = await screen.click("Preview the difference")
    assert stake in preview.text and await club.books("Ashes") == before["Ashes"]
    await (await preview.click("Confirm")).submit("The wrong winner was tapped.")
    assert stake in (await club.books("Blades"))["land"] - (await club.books("Ashes"))["land"]
    assert [await club.books(gang) for gang in bystanders] == [before[gang] for gang in bystanders]
    assert "The wrong winner was tapped." in club.story


async def dregs_shop_in_their_roster_app(club):
    post = await club.answer("Dregs", stop_at=["Trading Post"])
    before = await club.books("Dregs")
    await (await post.pick("I shopped in my roster app")).submit(str(SHOPPING_BILL), "")
    preview = await club.players["Dregs"].slash("gang import", roster=("gang.csv", AFTER_SHOPPING))
    assert "100 → 135" in preview.text
    assert "Pay for" not in (await preview.click("Confirm import")).text
    after = await club.books("Dregs")
    assert after["credits"] == before["credits"] - SHOPPING_BILL
    assert after["rating"] == before["rating"] + SHOPPING_BILL
    assert "Ganger · 135" in (await club.players["Ashes"].slash("gang show", gang="Dregs")).text


async def test_three_cycles_with_a_holiday_a_silent_player_a_roster_app_a_club_night_and_a_correction(server):
    club = Club(server)
    ashes, embers, fumes = (club.players[gang] for gang in ("Ashes", "Embers", "Fumes"))
    await club.found()

    stake = await three_battles_on_one_night(club)
    await server.env.advance_time(2 * DAY + HOUR)
    assert await club.battles_fought() == [1] * 6  # the report that Fumes ignored has been accepted
    await the_result_is_corrected(club, stake)
    await dregs_shop_in_their_roster_app(club)
    await club.play_until("Cycle 2 · Declarations")

    await (await embers.slash("gang away")).submit("7 days")
    await server.arbitrator.dms()[-1].click("Agree")
    letters, at_home = len(embers.dms()), await club.books("Embers")
    assert "Embers" not in club.awaited
    assert "Embers" not in await ashes.suggestions("declare skirmish", "opponent")
    assert "Embers is not playing" in (await ashes.slash("declare skirmish", opponent="Embers")).text
    await club.declare(2, **dict.fromkeys(GANGS[:4], CLOCK_IN))
    await club.play_until("Cycle 3 · Declarations")
    on_return = await club.books("Embers")
    assert on_return["land"] == at_home["land"] and on_return["credits"] > at_home["credits"]
    assert not any(dm.title in CHASING for dm in embers.dms()[letters:])

    await (await embers.slash("gang away")).click("Come back now")
    await club.declare(3, Ashes=skirmish("Embers"), **dict.fromkeys(GANGS[1:5], CLOCK_IN))
    for gang in GANGS[:-1]:
        await club.answer(gang)
    await club.report("Embers", winner="Embers")
    await club.confirm("Ashes")
    await club.play_until("Cycle 4 · Declarations")

    assert await club.battles_fought() == [2, 1, 1, 1, 2, 1]
    assert stake in (await club.books("Blades"))["land"]
    assert club.story.count("the reckoning") == 3
    assert any(dm.title in CHASING for dm in fumes.dms())
    assert not any(dm.title in CHASING for dm in ashes.dms())
    assert "Shopped in a roster app" in await club.credit_log("Dregs", cycle=1)
