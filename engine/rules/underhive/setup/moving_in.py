"""A club in mid-campaign moves in: no draft, and the Arbitrator copies in what each gang has."""

from functools import partial

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.limits import MAX_GANGS, MAX_NOTE, check_number, read_number
from engine.model.names import counted, find, listed
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone, confirm
from engine.model.refusal import Refusal
from engine.model.story import Change, Kind, Line, Lines, Link
from engine.model.territory import Territory, TerritoryKind
from engine.model.territory_cards import TerritoryCards
from engine.rules.kernel.scene import Access, Scene
from engine.rules.kernel.steps import Command, Ruling, kind_of
from engine.rules.kernel.turn import CAMPAIGN_LANE, Turn
from engine.rules.necromunda.gangs.books import add_credits, add_reputation
from engine.rules.necromunda.gangs.holdings import held_by, held_reputation, reputation_of
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.gangs.territories import add_hq, add_territory, fresh_deck, remove_territory
from engine.rules.running.overrides.gangs import GangOverride
from engine.rules.running.overrides.territories import TerritoryOverride
from engine.rules.running.standings import record_cycle
from engine.rules.running.starting import require_ready_to_start
from engine.rules.underhive.cycle import BeginCycle
from engine.rules.underhive.heat import set_heat

LATEST_CYCLE = 999
_WHY = "Moving in"
_FIGURES = ("Credits", "Reputation, with its territory's", "Heat", "Battles fought")


class MoveIn(Command, frozen=True):
    access = Access.ARBITRATOR

    cycle: int  # the next to be played

    def run(self, turn: Turn) -> None:
        require_ready_to_start(turn)
        check_number(self.cycle, "The cycle", 1, LATEST_CYCLE)
        game = turn.game
        game.phase, game.deck = Phase.DRAFT, fresh_deck(turn)
        _house_everyone(turn)
        with turn.story(Kind.CAMPAIGN, "The club moves in") as card:
            text = f"copies in what each gang holds. There is no draft, and play resumes at cycle {self.cycle}."
            turn.tell(None, text, lead=turn.actor.name)
            card.links = [Link("My move")]
        with turn.in_lane(CAMPAIGN_LANE):
            turn.then(CopyIn(self.cycle), BeginCycle())


def _house_everyone(turn: Turn) -> None:
    """Give every gang its HQ. Gangs founded while the club moves in do not count as late joiners."""
    for gang in turn.game.gangs.values():
        gang.plays_from = 0
        if len(_land(turn, gang)) == len(held_by(turn, gang)):
            add_hq(turn, gang)


def _land(scene: Scene, gang: Gang) -> list[Territory]:
    return [territory for territory in held_by(scene, gang) if territory.kind is not TerritoryKind.HQ]


class CopyIn(Ruling, frozen=True):
    lasting = True

    cycle: int

    def ask(self, turn: Turn) -> Question:
        gangs = turn.game.gangs.values()
        bare = [gang.name for gang in gangs if not _land(turn, gang)]
        warning = f"Only an HQ so far: {listed(bare)}." if bare else ""
        go = partial(self._resume_play, turn)
        sure: Lines = [warning, "Anything else can still be put right with /arbitrator."]
        choices = [
            Option(str(gang.id), gang.name, more=partial(_books, turn, gang), detail=_summary(turn, gang))
            for gang in gangs
        ]
        return Question(
            "Move the club in",
            [
                Line("Have each player import their roster with /gang import, and accept it.", lead="1."),
                Line("Pick each gang below, and type what it had as your last cycle ended.", lead="2."),
                Line("Add any people and titles, and play on.", lead="3."),
                warning,
            ],
            [
                Option(
                    "go",
                    f"Play cycle {self.cycle}",
                    more=partial(confirm, f"Begin cycle {self.cycle}?", sure, go),
                    tone=Tone.MAIN,
                ),
                Option("gangs", "People and titles", more=partial(GangOverride().ask, turn)),
                Option("land", "Rename a territory", more=partial(TerritoryOverride().ask, turn)),
            ],
            PickOne("gang", choices) if choices else None,
            default=Default(f"Cycle {self.cycle} begins. {warning}".strip(), go, risky=bool(warning)),
        )

    def _resume_play(self, turn: Turn) -> None:
        game = turn.game
        turn.close(CopyIn)
        _house_everyone(turn)
        game.map.places = {}  # it grew a territory at a time, with some homes missing
        lay_out(turn)
        turn.enter_cycle(self.cycle - 1)
        record_cycle(turn)
        turn.show("")


def is_moving_in(scene: Scene) -> bool:
    return any(kind_of(decision.pending) is CopyIn for decision in scene.game.flow.decisions.values())


def _summary(scene: Scene, gang: Gang) -> str:
    land = counted(len(_land(scene, gang)), "territory", "territories")
    return f"{land} · {gang.credits:,} credits · reputation {reputation_of(scene, gang)} · Heat {gang.heat}"


def _books(turn: Turn, gang: Gang) -> Question:
    cards = turn.tables.of(TerritoryCards)

    def copy(values: list[str]) -> None:
        names = [name for name in values[0].replace("\n", ",").split(",") if name.strip()]
        if len(names) > MAX_GANGS:
            raise Refusal(f"A gang can move in with {MAX_GANGS} territories at most.")
        held = [
            find(name, cards.special | cards.minor, lambda key: cards.card(key).name, "territory") for name in names
        ]
        credits, reputation, heat, battles = map(read_number, values[1:], _FIGURES)
        with turn.override(f"{gang.name} moves in", "As the club's own records have it."):
            _hold(turn, gang, held)
            add_credits(turn, gang, credits - gang.credits, _WHY)
            gang.earned_reputation = reputation_of(turn, gang) - held_reputation(turn, gang)
            add_reputation(turn, gang, reputation - reputation_of(turn, gang), _WHY)
            set_heat(turn, gang, heat, _WHY)
            turn.tell(gang, _WHY, change=Change(_FIGURES[-1], gang.battles_fought, battles))
            gang.battles_fought = battles

    land = ", ".join(cards.card(territory.card).name for territory in _land(turn, gang))
    now = gang.credits, reputation_of(turn, gang), gang.heat, gang.battles_fought
    fields = [Field("Territories besides its HQ, with commas", "Old Ruins, Slag Furnace", land, False, MAX_NOTE)]
    fields += (Field(label, str(figure), str(figure)) for label, figure in zip(_FIGURES, now, strict=True))
    return Question(f"What {gang.name} has", entry=Form(f"What {gang.name} has", fields, copy))


def _hold(turn: Turn, gang: Gang, cards: list[str]) -> None:
    """Make the gang hold exactly these territories. One that it already holds keeps its name."""
    for territory in _land(turn, gang):
        if territory.card in cards:
            cards.remove(territory.card)
        else:
            territory.holder = 0
            remove_territory(turn, territory)
    for card in cards:
        if card in turn.game.deck:
            turn.game.deck.remove(card)
        add_territory(turn, card).holder = gang.id
    lay_out(turn)
    turn.tell(gang, f"holds {listed(['its HQ', *(each.name for each in _land(turn, gang))])}.", lead=gang.name)
