"""Adding a Horror to a battle: by agreement, or by the Arbitrator, who may keep it as a surprise."""

import zlib
from collections.abc import Callable
from functools import partial
from typing import ClassVar

import msgspec

from engine.model.battle import Battle, Stage
from engine.model.copying import copied
from engine.model.gang import Gang
from engine.model.names import listed, with_article
from engine.model.questions import Default, Option, Question, Tone
from engine.model.refusal import Stale
from engine.model.story import Card, Kind, Line, Lines
from engine.model.tables import catalogue
from engine.model.tabletop.horrors import Breed, Horror, Horrors
from engine.model.tabletop.tracker import Deed, Mark
from engine.rules.kernel.scene import Access
from engine.rules.kernel.steps import Decision, Menu
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.card import announce_battle
from engine.rules.necromunda.battle.sides import BEFORE_THE_REPORT, battle_at, battle_named_by
from engine.rules.necromunda.battle.supplements.carrying import carry_in
from engine.rules.necromunda.battle.supplements.horror_card import horror_card, known_horror
from engine.rules.necromunda.battle.tabletop.horrors.making import (
    building_options,
    from_preset,
    generate,
    lowest_rating,
)
from engine.rules.necromunda.battle.tabletop.horrors.play import appear
from engine.rules.necromunda.battle.tabletop.taps import AtTable, is_playing

ADD_A_HORROR = "addhorror"  # the key of that option


class HorrorMenu(Menu, frozen=True):
    access: ClassVar[Access] = Access.ANYONE

    def ask(self, turn: Turn) -> Question:
        battle = battle_named_by(turn, self.subject)
        if battle.stage not in BEFORE_THE_REPORT:
            raise Stale("That battle has been reported, so it is too late for a Horror.")
        return horror_question(turn, battle)


def horror_option(turn: Turn, battle: Battle) -> list[Option]:
    label = "See the Horror" if _in_sight(turn, battle) else "Add a Horror"
    return [Option(ADD_A_HORROR, label, more=partial(horror_question, turn, battle))]


def _in_sight(turn: Turn, battle: Battle) -> Horror | None:
    return known_horror(battle) or battle.horror or (battle.surprise if turn.is_arbitrator else None)


def horror_question(turn: Turn, battle: Battle) -> Question:
    horror = _in_sight(turn, battle)
    if battle.tracker.has(Deed.APPEARED) or not is_playing(turn, battle):
        known = known_horror(battle)
        why = "It has appeared, and cannot be changed." if is_playing(turn, battle) else "Only its players can say."
        return Question(f"A Horror in {battle.title}", [why], card=partial(horror_card, known) if known else None)
    return _reviewing(turn, battle, horror) if horror else _choosing(turn, battle)


def _choosing(turn: Turn, battle: Battle) -> Question:
    rules, rating = catalogue(Horrors), lowest_rating(turn, battle)

    def adding(secret: bool, make: Callable[..., Horror], *given: object) -> Callable[[], None]:
        return lambda: _put_forward(turn, battle, make(*given), secret)

    def rolled(secret: bool, peril: str = "", breed: Breed | None = None) -> Callable[[], None]:
        return adding(secret, generate, turn, battle, peril, breed, secret)

    def types(secret: bool, peril: str) -> Question:
        options = [Option(breed.name, breed, rolled(secret, peril, breed)) for breed in Breed]
        return Question("Which type?", options=[Option("roll", "Roll for it", rolled(secret, peril)), *options])

    def classes(secret: bool) -> Question:
        options = [Option(peril.name, peril.name, more=partial(types, secret, peril.name)) for peril in rules.perils]
        options += (Option(preset.name, preset.name, adding(secret, from_preset, preset)) for preset in rules.presets)
        return Question("Which class?", ["You can rebuild a Xenos Abomination afterwards."], options)

    options = [
        Option("roll", "Roll one", rolled(False), tone=Tone.MAIN),
        Option("choose", "Choose one", more=partial(classes, False)),
    ]
    if turn.is_arbitrator:
        options.append(Option("sroll", "Roll a surprise", rolled(True)))
        options.append(Option("schoose", "Choose a surprise", more=partial(classes, True)))
    source = f"The lowest rating is {rating:,}, so a" if rating else "With no ratings given, a"
    lines: Lines = [
        f"A monster that may appear from round {rules.first_round}, and attacks everyone.",
        f"{source} rolled one is a {rules.peril_for(rating).name}.",
        "Your opponent must agree to it." if _must_agree(turn, battle) else "",
    ]
    return Question(f"Add a Horror to {battle.title}", lines, options)


def _must_agree(turn: Turn, battle: Battle) -> list[int]:
    own = turn.campaign.gang_of(turn.actor.user)
    return [] if turn.is_arbitrator else [gang for gang in battle.gangs if gang != own and gang in turn.game.gangs]


def is_settled(turn: Turn, battle: Battle, horror: Horror) -> bool:
    """Whether this person may no longer change it."""
    return not turn.is_arbitrator and (horror.imposed or _is_binding(turn, battle, horror))


def _is_binding(turn: Turn, battle: Battle, horror: Horror) -> bool:
    """Once the tracker has rolled, one side may know where the Horror will appear."""
    return bool(battle.tracker.has_played and not horror.unagreed and _must_agree(turn, battle))


def _put_forward(turn: Turn, battle: Battle, horror: Horror, secret: bool) -> None:
    """A new Horror, or a changed one."""
    if secret:
        battle.surprise = horror
    else:
        if turn.is_arbitrator and not battle.horror:
            added = f"Adds {with_article(horror.name)}, {horror.peril}."
            with turn.override(f"A Horror stalks {battle.title}", added):
                horror.imposed = True
        horror.unagreed = _must_agree(turn, battle)
        _change(turn, battle, horror, "changes the Horror." if battle.horror else "adds a Horror.")
    turn.show(HorrorMenu(str(battle.id)).ref)


def _change(turn: Turn, battle: Battle, horror: Horror | None, words: str) -> None:
    """During the battle this is a tap, which can be taken back. A surprise never is, since everyone sees the taps."""
    mark = Mark(Deed.HORROR, [Line(words, lead=turn.actor.name)], horror=horror)
    if battle.stage is Stage.OPEN:
        AtTable(turn, battle).record(lambda: [mark])
    else:
        carry_in(battle, mark)
    seek_agreement(turn, battle)
    _announce(turn, battle)


def _announce(turn: Turn, battle: Battle) -> None:
    if battle.stage is Stage.OPEN:
        announce_battle(turn, battle)


def seek_agreement(turn: Turn, battle: Battle) -> None:
    """Ask whoever has yet to agree to the Horror. Once all have, it takes the place of any surprise."""
    if not (horror := battle.horror):
        return
    asked = {decision.pending.gang for decision in turn.open_decisions(AgreeToHorror, battle=battle.id)}
    for gang in horror.unagreed:
        if gang not in asked and gang in turn.game.gangs:
            turn.open(turn.game.gangs[gang], AgreeToHorror(battle.id))
    if not horror.unagreed and battle.surprise:
        battle.surprise = None
        text = f"{battle.title} has an agreed Horror now. A battle has only one, so your surprise is dropped."
        turn.write_to(None, Card(Kind.BATTLE, "The surprise is off", [Line(text)]))


def _remove(turn: Turn, battle: Battle, horror: Horror) -> None:
    if horror is battle.surprise:
        battle.surprise = None
        return
    turn.topic = Kind.BATTLE
    turn.tell(None, f"leaves the Horror out of {battle.title}.", lead=turn.actor.name)
    _change(turn, battle, None, "leaves the Horror out.")


def _agreeing(turn: Turn, battle: Battle, horror: Horror, gang: int) -> Option:
    def agree() -> None:
        horror.unagreed.remove(gang)
        seek_agreement(turn, battle)
        _announce(turn, battle)

    # The key sums up the Horror, so that nobody agrees to one they have not seen.
    seen = zlib.crc32(msgspec.msgpack.encode(horror_card(horror)))
    return Option(f"ok{seen:x}", "Agree", agree, tone=Tone.MAIN)


def _reviewing(turn: Turn, battle: Battle, horror: Horror) -> Question:
    secret, own = horror is battle.surprise, turn.campaign.gang_of(turn.actor.user)
    options = [_agreeing(turn, battle, horror, own)] if own in horror.unagreed else []
    binding, theirs = _is_binding(turn, battle, horror), not is_settled(turn, battle, horror)
    if theirs:
        rebuilt = copied(horror)
        options += building_options(rebuilt, partial(_put_forward, turn, battle, rebuilt, secret))
    if horror.unagreed:
        state = f"Waiting for {listed(side.name for side in battle.sides if side.gang in horror.unagreed)} to agree."
    else:
        state = f"The round tracker rolls for it from round {catalogue(Horrors).first_round}."
        if battle.stage is Stage.OPEN:
            options.append(Option("now", "It appears now", AtTable(turn, battle).tap(appear, horror)))
            options.append(Option("rounds", "Round tracker", AtTable(turn, battle).show, tone=Tone.MAIN))
    if theirs:
        options.append(Option("remove", "Leave it out", partial(_remove, turn, battle, horror), tone=Tone.DANGER))
    lines: Lines = [*horror.origin, "Only Arbitrators can see it until it appears." if secret else "", state]
    lines.append("The battle has begun, so only an Arbitrator can change it now." if binding else "")
    title = f"{'Your surprise' if secret else 'The Horror'} in {battle.title}"
    return Question(title, lines, options, card=partial(horror_card, horror))


class AgreeToHorror(Decision, frozen=True):
    battle: int

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        battle = battle_at(turn, self.battle, *BEFORE_THE_REPORT)
        horror = battle.horror if battle and not battle.tracker.has(Deed.APPEARED) else None
        if battle is None or horror is None or gang.id not in horror.unagreed:
            return None
        decline = partial(_remove, turn, battle, horror)
        return Question(
            f"{battle.title}: add this Horror?",
            [*horror.origin, "Your opponent proposes it. It happens only if you agree."],
            [_agreeing(turn, battle, horror, gang.id), Option("no", "Decline", decline)],
            default=Default("The Horror is declined.", decline),
            card=partial(horror_card, horror),
        )
