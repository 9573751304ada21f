"""A campaign in memory for rule tests: set the state, script the dice, play, and look at the result."""

from collections import defaultdict, deque

import msgspec

from engine.model.campaign import Actor, Campaign
from engine.model.dice import KeyedDice
from engine.model.fighter import Rank
from engine.model.game import Phase
from engine.model.gang import Alignment, Gang
from engine.model.questions import typed
from engine.model.story import Audience, Card, Outcome
from engine.rules.kernel.answers import Answer
from engine.rules.kernel.lanes import take_default
from engine.rules.kernel.play import play
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command
from engine.rules.kernel.turn import gang_lane
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.necromunda.gangs.holdings import reputation_of
from engine.rules.necromunda.gangs.territories import add_hq, add_territory
from engine.rules.running.creation import new_campaign
from engine.views.prompts import decisions_of, prompt

NOW = 1_800_000_000
ARBITRATOR = Actor(99, "Arbitrator")
NAMES = ["Ashes", "Blades", "Cinders", "Dregs", "Embers", "Fangs", "Ghouls", "Hounds"]
# Fighters 1 to 5 of every gang.
ROSTER = [("Boss", Rank.LEADER, 200), ("Champ", Rank.CHAMPION, 150), ("Gunner", Rank.GANGER, 100)]
ROSTER += [("Grunt", Rank.GANGER, 80), ("Kid", Rank.JUVE, 40)]


class ScriptedDice:
    """Faces are scripted by the purpose of the roll. Any other die falls by a fixed key."""

    def __init__(self):
        self.scripts = defaultdict(deque)
        self._unscripted = KeyedDice(b"tests")

    def face(self, label, sides):
        if script := self.scripts[label.purpose, label.gang] or self.scripts[label.purpose, None]:
            face = script.popleft()
            assert 1 <= face <= sides, f"{face} is not a face of the D{sides} rolled for {label.purpose}"
            return face
        return self._unscripted.face(label, sides)

    def unused(self):
        return {key: list(faces) for key, faces in self.scripts.items() if faces}


class Do(Command, frozen=True):
    access = Access.ANYONE
    act: object

    def run(self, turn):
        self.act(turn)


class Club:
    """Gangs `a`, `b`, `c`… are Law-Abiding Orlocks with 100 credits and five fighters, and hold no territory.

    Gang n is played by user n. No cycle is running until a test begins one.
    """

    def __init__(self, gangs=2, cycle=1, phase=Phase.DOWNTIME, type="Orlock"):
        self.campaign = new_campaign(1, 10, 20, ARBITRATOR, "Test campaign")
        self.dice = ScriptedDice()
        self.history = Outcome()
        self.now = NOW
        self.game.cycle, self.game.phase = cycle, phase
        for number in range(1, gangs + 1):
            name = NAMES[number - 1] if number <= len(NAMES) else f"Gang {number}"
            gang = self.game.gangs[number] = Gang(number, name, type, Alignment.LAW_ABIDING, credits=100)
            for fighter in ROSTER:
                enlist(gang, *fighter)
            gang.leader.profile["Cl"] = 5
            self.campaign.seats[number] = number
        self.campaign.gangs_founded = gangs
        self.game.order = list(self.game.gangs)

    game = property(lambda self: self.campaign.game)
    a = property(lambda self: self.game.gangs[1])
    b = property(lambda self: self.game.gangs[2])
    c = property(lambda self: self.game.gangs[3])
    d = property(lambda self: self.game.gangs[4])

    def script(self, purpose, *faces, gang=None):
        """A table's roll has the table's id as its purpose; an effect's amount has its row's name in lower case."""
        self.dice.scripts[purpose, gang.id if gang else None].extend(faces)

    def actor(self, by):
        return Actor(self.campaign.seats[by.id], f"Player {by.id}") if isinstance(by, Gang) else by

    def scene(self, by=ARBITRATOR):
        return Scene(self.campaign, self.actor(by), self.now)

    def play(self, command, by=ARBITRATOR):
        """As the referee does, a failed command restores the campaign: fetch `club.a` again afterwards."""
        stored = msgspec.msgpack.encode(self.campaign)
        try:
            outcome = play(self.campaign, self.actor(by), command, self.now, self.dice)
        except Exception:
            if msgspec.msgpack.encode(self.campaign) != stored:
                self.campaign = msgspec.msgpack.decode(stored, type=Campaign)
            raise
        for kept in ("lines", "rolls", "announcements", "records"):
            getattr(self.history, kept).extend(getattr(outcome, kept))
        return outcome

    def do(self, act, by=ARBITRATOR):
        """Call `act(turn)` as a command."""
        return self.play(Do(act), by)

    def run(self, gang, *steps):
        """Queue steps or decisions in a gang's lane, and run until someone must answer."""

        def queue(turn):
            with turn.in_lane(gang_lane(gang.id)):
                turn.then_for(gang, *steps)

        return self.do(queue)

    def hold(self, gang, *cards):
        """Give a gang territories by their keys in data/territories.toml, and return the last."""

        def give(turn):
            for card in cards:
                add_territory(turn, card).holder = gang.id

        self.do(give)
        return self.game.territories[self.game.territories_made]

    def territory(self, name):
        return territory_named(self.game, name)

    def give_hqs(self):
        self.do(lambda turn: [add_hq(turn, gang) for gang in turn.game.gangs.values()])

    def reputation(self, gang):
        return reputation_of(self.scene(), gang)

    def asked(self, gang):
        """The kinds of decision open for a gang, most pressing first."""
        return [decision.pending.kind for decision in decisions_of(self.scene(), gang.id if gang else 0)]

    def question(self, by, *labels, ref=""):
        return prompt(self.scene(by), ref, [typed(label) for label in labels]).question

    def answer(self, by, *labels, values=None, ref=""):
        """Answer a gang's next move (or `ref`) by the labels of the options taken. `values` fills a list or form."""
        ref = ref or prompt(self.scene(by)).ref
        values = None if values is None else tuple(map(str, values))
        return self.play(Answer(ref, tuple(map(typed, labels)), values), by)

    def default(self, gang):
        """Give a gang's most pressing decision its default."""
        return self.do(lambda turn: take_default(turn, decisions_of(turn, gang.id if gang else 0)[0]))

    def posted(self, kind=None):
        """The cards announced in the channel so far."""
        cards = (post.card for post in self.history.announcements if post.audience is Audience.CHANNEL)
        return [card for card in cards if kind in (None, card.kind)]

    def details(self, card):
        """What a posted card keeps behind its Details button."""
        [key] = [link.details for link in card.links if link.details]
        return msgspec.json.decode(next(each.body for each in self.history.records if each.key == key), type=Card)

    def told(self, gang=None):
        """The log so far as one text."""
        lines = (line for line in self.history.lines if gang is None or line.gang == gang.id)
        return "\n".join(" ".join(filter(None, (line.lead, line.text, line.roll))) for line in lines)


def territory_named(game, name):
    (found,) = (territory for territory in game.territories.values() if territory.name == name)
    return found


def text_of(card):
    lines = [*card.lines, *(line for section in card.sections for line in section.lines)]
    words = (" ".join(filter(None, (line.lead, line.text, line.roll))) for line in lines)
    return "\n".join([card.title, *(section.heading for section in card.sections), *words])
