"""The draft: a pick each in random order, round after round, until nothing is left."""

from functools import partial
from typing import ClassVar

from engine.model.game import Phase
from engine.model.gang import Gang
from engine.model.limits import MAX_NOTE
from engine.model.names import counted, find, listed, without_list_mark
from engine.model.questions import Default, Field, Form, Option, PickOne, Question, Tone, confirm, nothing
from engine.model.story import Card, Kind, Line, Lines, Link
from engine.model.territory import Territory, TerritoryKind
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision, GangStep, Ruling, Step
from engine.rules.kernel.turn import CAMPAIGN_LANE, Turn
from engine.rules.necromunda.gangs.holdings import held_by
from engine.rules.necromunda.gangs.sector_map import lay_out
from engine.rules.necromunda.gangs.territories import add_hq, give_territory, territory_choices
from engine.rules.running.settings import SettingsMenu
from engine.rules.running.standings import record_cycle
from engine.rules.underhive.cycle import BeginCycle
from engine.rules.underhive.territory_pool import draw_pool


def begin_draft(turn: Turn, deal_at_random: bool) -> None:
    turn.game.phase = Phase.DRAFT
    for gang in turn.playing():
        add_hq(turn, gang)
        gang.drafts_itself = deal_at_random
        turn.open(gang, WishList())
    draw_pool(turn, turn.playing())
    lay_out(turn)
    turn.open(None, HurryDraft(), quiet=bool(turn.campaign.gang_of(turn.actor.user)))
    with turn.in_lane(CAMPAIGN_LANE):
        turn.then(DraftRound(1), BeginCycle())


def _unclaimed(scene: Scene) -> list[Territory]:
    return [territory for territory in scene.game.territories.values() if not territory.holder]


def _announce_draft(turn: Turn, news: str) -> None:
    card = Card(Kind.DRAFT, "The territory draft", [Line(news)], show_map=True)
    for gang in turn.playing():
        if held := [each.name for each in held_by(turn, gang) if each.kind is not TerritoryKind.HQ]:
            card.add(gang.name, [", ".join(held)])
    if free := _unclaimed(turn):
        card.add("Still free", [", ".join(territory.name for territory in free)])
        card.links = [Link("My move")]
    turn.announce(card, key="draft")


class DraftRound(Step, frozen=True):
    number: int

    def run(self, turn: Turn) -> None:
        game = turn.game
        if not _unclaimed(turn) or not turn.playing():
            game.territories = {id: territory for id, territory in game.territories.items() if territory.holder}
            for gang in game.gangs.values():
                gang.secrets.wishes = []
            _announce_draft(turn, "Every territory is claimed.")
            record_cycle(turn)
            return
        order = turn.draw(None, turn.playing(), len(game.gangs), "draft order")
        game.order = [gang.id for gang in order]
        for gang in order:
            turn.then_for(gang, DraftPick(self.number, len(held_by(turn, gang))))
        turn.then(DraftRound(self.number + 1))


class DraftPick(GangStep, frozen=True):
    round: int
    held: int  # before this round's pick

    def run(self, turn: Turn, gang: Gang) -> None:
        free = _unclaimed(turn)
        if not free or len(held_by(turn, gang)) > self.held:
            return
        if gang.drafts_itself or len(free) == 1:
            _pick_for(turn, gang)
            return
        for decision in turn.open_decisions(WishList):
            decision.quiet |= decision.pending.gang == gang.id
        order = listed(turn.game.gangs[id].name for id in turn.game.order if id in turn.game.gangs)
        _announce_draft(turn, f"Round {self.round} goes {order}. It is the pick of {gang.name}.")
        turn.then_for(gang, ClaimTerritory(), self)


def _wished(scene: Scene, gang: Gang) -> list[Territory]:
    territories = scene.game.territories
    return [territories[id] for id in gang.secrets.wishes if id in territories and not territories[id].holder]


def _pick_for(turn: Turn, gang: Gang) -> None:
    """The best wish that is still free, or else one at random."""
    [territory, *_] = _wished(turn, gang) or turn.draw(gang, _unclaimed(turn), 1, "draft pick")
    give_territory(turn, territory, gang)


def _wish_list(turn: Turn, gang: Gang, path: tuple[str, ...]) -> Question:
    """Someone who cannot see the list cannot add to it either, and only replaces it whole."""
    own = turn.sees_secrets_of(gang)
    wished = _wished(turn, gang) if own else []

    def rank(wishes: list[Territory]) -> None:
        gang.secrets.wishes = list(dict.fromkeys(territory.id for territory in wishes))
        turn.keep_open()
        turn.show_within(*path)
        if not own:
            turn.outcome.reply = Card(Kind.DRAFT, "The new wish list", [Line(listed(each.name for each in wishes))])

    def read(values: list[str]) -> None:
        names = map(without_list_mark, filter(str.strip, values[0].replace("\n", ",").split(",")))
        rank([find(name, _unclaimed(turn), lambda each: each.name, "free territory") for name in names])

    def hand_over() -> None:
        gang.drafts_itself = True
        turn.tell(gang, "leaves its picks to the bot.", lead=gang.name)

    unranked = [territory for territory in _unclaimed(turn) if own and territory not in wished]
    choices = territory_choices(turn, gang, unranked, lambda territory: rank([*wished, territory]))
    names = "\n".join(territory.name for territory in wished)
    asked = Field("Territories, best first", _unclaimed(turn)[0].name, names[:MAX_NOTE], False, MAX_NOTE)
    lines: Lines = [
        "Rank what you want, best first. I can then pick for you: from your list, and after that at random."
    ]
    lines.append("" if own else "A list that you type replaces any that it has.")
    lines += (Line(territory.name, lead=f"{place}.") for place, territory in enumerate(wished, 1))
    return Question(
        "Your wish list",
        lines,
        [
            Option("auto", "Draft for me", hand_over, tone=Tone.MAIN),
            Option(
                "type", "Type the list", more=partial(Question, "Wish list", entry=Form("Wish list", [asked], read))
            ),
        ],
        PickOne("next favourite", choices) if choices else None,
        default=Default("Its wish list stays as it is.", nothing),
    )


def _drafting(turn: Turn, gang: Gang) -> bool:
    return turn.game.phase is Phase.DRAFT and not gang.drafts_itself and bool(_unclaimed(turn))


class WishList(Decision, frozen=True):
    secret: ClassVar[bool] = True

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not _drafting(turn, gang):
            return None
        question = _wish_list(turn, gang, ())
        question.options.append(Option("self", "I will pick each turn", partial(turn.keep_open, release=True)))
        return question


class ClaimTerritory(Decision, frozen=True):
    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        if not _drafting(turn, gang):
            return None
        choices = territory_choices(turn, gang, _unclaimed(turn), partial(give_territory, turn, gang=gang))
        return Question(
            "Claim a territory",
            [f"It is your pick, with {counted(len(choices), 'territory', 'territories')} still free."],
            [
                Option("auto", "Draft for me", partial(setattr, gang, "drafts_itself", True)),
                Option("wishes", "Rank a wish list", more=partial(_wish_list, turn, gang, ("wishes",))),
            ],
            PickOne("territory", choices),
            default=Default(
                "I pick its territory: from its wish list, or else by chance.", partial(_pick_for, turn, gang)
            ),
        )


class HurryDraft(Ruling, frozen=True):
    lasting = True

    def ask(self, turn: Turn) -> Question | None:
        if turn.game.phase is not Phase.DRAFT:
            return None

        def deal() -> None:
            with turn.override("The rest of the draft is dealt", "Wish lists come first, then chance."):
                for gang in turn.playing():
                    gang.drafts_itself = True

        sure = partial(confirm, "Deal the rest?", ["Wish lists come first, then chance. Cycle 1 begins at once."], deal)
        later = partial(turn.keep_open, release=True)
        return Question(
            "Hurry the draft",
            ["Players pick in turn, or leave me a wish list. You can deal what is left at any point."],
            [
                Option("deal", "Deal the rest at random", more=sure),
                Option("settings", "Club night and other settings", more=partial(SettingsMenu().ask, turn)),
                Option("wait", "Let them pick", later, tone=Tone.MAIN),
            ],
            default=Default("The players go on picking.", later),
        )
