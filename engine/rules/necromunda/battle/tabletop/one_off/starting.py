"""Starting a one-off game, and finding one that is under way."""

import re
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from engine.model.battle import Battle, BattleKind, Role, Side, Stage
from engine.model.limits import FIGURE, MAX_NOTE, THOUSANDS_MARK, clean_name, read_number
from engine.model.names import fold
from engine.model.questions import Field, Form, Option, PickOne, Question
from engine.model.refusal import Refusal
from engine.model.tables import catalogue
from engine.model.tabletop.gateway import GatewayRules, Variant
from engine.readers.cells import UNITS
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Menu, MenuRole
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.sides import new_battle
from engine.rules.necromunda.battle.supplements.situation import round_in_words
from engine.rules.necromunda.battle.supplements.underhells_briefing import make_underhells, phase_question
from engine.rules.necromunda.battle.tabletop.gateway.staging import fewest_gangs, make_gateway
from engine.rules.necromunda.battle.tabletop.horrors.adding import HorrorMenu
from engine.rules.necromunda.battle.tabletop.one_off.finishing import put_away
from engine.rules.necromunda.battle.tabletop.taps import AtTable

HORROR, GATEWAY, UNDERHELLS = "horror", "gateway", "underhells"  # the keys of the options that start each
MOST_GAMES = 10
MOST_SIDES = 12

_FORGOTTEN_AFTER = 24 * 60 * 60
_UNIT = rf" ?(?:{UNITS})?\)?"
# A rating follows a colon, dash, bracket, or a comma that is not inside a number.
_RATED = re.compile(
    rf"(?P<name>.+?) ?(?:[:(–—|=]|(?<!\d),|,(?!\d{{3}}\b)| -|- ) ?(?P<rating>{FIGURE}){_UNIT}", re.IGNORECASE
)
# After a bare space it needs three digits, so that "Gang 13" is a name.
_LOOSELY_RATED = re.compile(
    rf"(?P<name>.+?)[ -]+(?P<rating>\d{{3,}}|\d{THOUSANDS_MARK}\d{{3}}|\d\d[,.]\d{{3}}){_UNIT}", re.IGNORECASE
)
_NAME_OR_THOUSANDS = re.compile(r"(\d |\d\d,)(\d{3})")


class OneOffGames(Menu, frozen=True):
    role = MenuRole.ONE_OFF_GAMES
    access: ClassVar[Access] = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        if not turn.campaign.one_off:
            raise Refusal("That is for one-off games. Start one with /table.")
        return games_here(turn, "One-off games")


def games_here(turn: Turn, title: str) -> Question:
    games = [
        Option(f"g{battle.id}", battle.title, AtTable(turn, battle).show, detail=round_in_words(battle))
        for battle in turn.game.battles.values()
    ]
    with_a_horror = partial(_asking_for_gangs, "A battle with a Horror", partial(_with_a_horror, turn))
    options = [
        Option("plain", "A plain battle", more=partial(_asking_for_gangs, "A plain battle", partial(_plain, turn))),
        Option(HORROR, "Horror of the Underhive", more=with_a_horror),
        Option(GATEWAY, "Gateway to Hell", more=partial(_gateway_variants, turn)),
        Option(UNDERHELLS, "The Underhells", more=partial(_underhells_phases, turn)),
    ]
    lines = ["Open a game that is under way, or start another." if games else "Start a game. It needs no campaign."]
    return Question(title, [*lines], options, PickOne("game", games) if games else None)


def _name_and_rating(line: str) -> tuple[str, int]:
    line = " ".join(line.split())
    if not (rated := _RATED.fullmatch(line) or _LOOSELY_RATED.fullmatch(line)):
        return clean_name(line, "A gang's name"), 0
    name = clean_name(rated["name"], "A gang's name")
    rating = read_number(rated["rating"], f"The rating of {name}")
    if rated.re is _LOOSELY_RATED and (parts := _NAME_OR_THOUSANDS.fullmatch(rated["rating"])):
        either = f"“{name}, {rating}” or “{name} {parts[1][:-1]}, {parts[2]}”"
        raise Refusal(f"I cannot tell where the name ends in “{line}”. Write {either}.")
    return name, rating


def read_sides(text: str, fewest: int) -> list[Side]:
    sides: list[Side] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        name, rating = _name_and_rating(line)
        if any(fold(side.name) == fold(name) for side in sides):
            raise Refusal(f"{name} is listed twice.")
        sides.append(Side(name, Role.DEFENDER if sides else Role.ATTACKER, rating=rating))
    if not fewest <= len(sides) <= MOST_SIDES:
        raise Refusal(f"List {fewest} to {MOST_SIDES} gangs, one to a line; that has {len(sides)}.")
    return sides


def _start(turn: Turn, kind: BattleKind, sides: list[Side], set_up: Callable[[Battle], object] | None = None) -> Battle:
    battles = turn.game.battles
    if len(battles) >= MOST_GAMES:
        idlest = min(battles.values(), key=lambda battle: battle.tracker.tapped_at)
        if turn.now - idlest.tracker.tapped_at < _FORGOTTEN_AFTER:
            raise Refusal(f"A channel can have {MOST_GAMES} games at once. Finish or abandon one with /table tracker.")
        put_away(turn, idlest, Stage.VOID)
    battle = new_battle(turn, kind, [])
    battle.sides, battle.guests, battle.stage = sides, [turn.actor.user], Stage.OPEN
    if set_up:
        set_up(battle)
    AtTable(turn, battle).changed()
    return battle


def _asking_for_gangs(title: str, start: Callable[[list[str]], object]) -> Question:
    asked = Field("One gang to a line, with its rating", "Ash Rats, 1250\nSump Kings, 1400", longest=MAX_NOTE)
    return Question(title, entry=Form(title, [asked], start))


def _plain(turn: Turn, values: list[str]) -> Battle:
    return _start(turn, BattleKind.EXTRA, read_sides(values[0], 2))


def _with_a_horror(turn: Turn, values: list[str]) -> None:
    turn.show(HorrorMenu(str(_plain(turn, values).id)).ref)


def _gateway_variants(turn: Turn) -> Question:
    def start(variant: Variant, values: list[str]) -> None:
        sides = read_sides(values[0], fewest_gangs(variant))
        if variant is Variant.STANDARD and (unrated := next((side for side in sides if not side.rating), None)):
            raise Refusal(f"The highest rating defends, so give each one, like “{unrated.name}, 1250”.")
        _start(turn, BattleKind.GATEWAY, sides, partial(make_gateway, turn, variant=variant))

    options = [
        Option(
            variant.name,
            variant,
            more=partial(_asking_for_gangs, variant, partial(start, variant)),
            detail=each.summary,
        )
        for variant, each in catalogue(GatewayRules).briefings.items()
    ]
    return Question("Gateway to Hell", options=options)


def _underhells_phases(turn: Turn) -> Question:
    def start(phase: str, values: list[str]) -> None:
        hunters = Side(clean_name(values[0], "A gang's name"), Role.ATTACKER)
        _start(turn, BattleKind.UNDERHELLS, [hunters], partial(make_underhells, phase=phase))

    def naming(phase: str) -> Question:
        form = Form("Into the Underhells", [Field("The gang's name", "Ash Rats")], partial(start, phase))
        return Question("Into the Underhells", entry=form)

    return phase_question(lambda phase: Option(phase, phase, more=partial(naming, phase)))
