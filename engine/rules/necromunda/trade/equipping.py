"""Moving gear between the stash and the fighters, fitting bionics, and finding a beast a new owner."""

from functools import partial

from msgspec.structs import replace

from engine.model.catalogues import Skills
from engine.model.effects import Subject
from engine.model.fighter import Fighter, Item
from engine.model.gang import Gang
from engine.model.questions import Default, Option, PickOne, PickSome, Question, Tone
from engine.model.refusal import Refusal
from engine.model.story import Lines
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.steps import Decision
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.beasts import KEEPERS, pets_of
from engine.rules.necromunda.gangs.fighters import change_stat, fighter_option
from engine.rules.necromunda.gangs.wares import bionic_named, is_part_of_the_body, tags_of
from engine.rules.necromunda.post_battle.doc import VisitDoc
from engine.rules.necromunda.roster_sync.baselines import change_cost, note_healed, note_taken_again
from engine.rules.necromunda.tables.effects import ApplyEffects
from engine.rules.necromunda.trade.shelves import SHELF_ROOM, by_shelf
from engine.rules.necromunda.trade.stash import by_name, item_option

_MOST_WEAPONS = 3
_MOST_GEAR = 50


def _move_gear(turn: Turn, gang: Gang, fighter: Fighter, text: str, value: int) -> None:
    turn.tell(gang, text, change=change_cost(gang, fighter, value), lead=fighter.name)


def cannot_carry(scene: Scene, fighter: Fighter, name: str) -> str:
    tags = tags_of(scene, name)
    if len(fighter.gear) >= _MOST_GEAR:
        return f"A fighter can carry {_MOST_GEAR} items at most."
    if fighter.rank not in KEEPERS and ("beast" in tags or "status" in tags):
        return f"Only a Leader or Champion can own {'a beast' if 'beast' in tags else 'a status item'}."
    if (bionic := bionic_named(name)) and bionic.mends not in fighter.injuries:
        return f"{name} mends {bionic.mends}, which {fighter.name} does not have."
    return ""


def take_in_hand(turn: Turn, gang: Gang, fighter: Fighter, name: str) -> None:
    if effects := turn.tables.of(Skills).on_equipping.get(name):
        turn.then_for(gang, ApplyEffects(effects, Subject(name, fighter=fighter.id, item=name)), VisitDoc())


def equip(turn: Turn, gang: Gang, fighter: Fighter, item: Item) -> None:
    """Give a fighter one item, which the caller has bought or taken from the stash."""
    if barred := cannot_carry(turn, fighter, item.name):
        raise Refusal(barred)
    if not item.value:
        note_taken_again(gang, fighter, item.name)
    fighter.gear.append(item)
    _move_gear(turn, gang, fighter, f"takes {item.name}.", item.value)
    take_in_hand(turn, gang, fighter, item.name)
    if bionic := bionic_named(item.name):
        fighter.injuries.remove(bionic.mends)
        note_healed(gang, fighter, [bionic.mends])
        turn.tell(gang, f"has their {bionic.mends} mended.", lead=fighter.name)
        if bionic.one_of:
            turn.then_for(gang, TuneBionic(fighter.id, item.name))
        for stat in () if bionic.one_of else bionic.stats:
            change_stat(turn, gang, fighter, stat, 1)


class TuneBionic(Decision, frozen=True):
    fighter: int
    name: str

    def ask(self, turn: Turn, gang: Gang) -> Question | None:
        fighter, bionic = gang.fighters.get(self.fighter), bionic_named(self.name)
        if not fighter or not bionic or not (fitted := [item for item in fighter.gear if item.name == self.name]):
            return None

        def restore(stat: str) -> None:
            fitted[-1].name = f"{self.name} ({stat})"  # so that wrecking it takes the right one away
            change_stat(turn, gang, fighter, stat, 1)

        options = [Option(stat, stat, partial(restore, stat)) for stat in bionic.stats]
        return Question(
            f"What does {fighter.name}'s {self.name} restore?",
            ["It makes one of these 1 better. The other stays as the injury left it."],
            options,
            default=Default.taking(options[0], f"{fighter.name}'s {self.name}"),
        )


def _cannot_give_up(scene: Scene, gang: Gang, fighter: Fighter, item: Item) -> str:
    if {"weapon", "part of a weapon"}.intersection(tags_of(scene, item.name)):
        return "A fighter never gives up a weapon."
    if any(pet.item is item for pet in pets_of(gang, fighter)):
        return "A beast stays with its owner."
    return "It is part of their body." if is_part_of_the_body(scene, item) else ""


def _stow_question(turn: Turn, gang: Gang, fighter: Fighter) -> Question:
    def stow(item: Item) -> None:
        if full := books.stash_is_full(gang, item):
            raise Refusal(full)
        fighter.gear.remove(item)
        books.stash(gang, item)
        _move_gear(turn, gang, fighter, f"returns {item.name} to the stash.", -item.value * item.count)

    choices = [
        item_option(
            item, partial(stow, item), f"Worth {item.value} credits", _cannot_give_up(turn, gang, fighter, item)
        )
        for item, *_ in by_name(fighter.gear)
    ]
    return Question(f"What does {fighter.name} return?", entry=PickOne("item", choices))


def _ownerless(gang: Gang) -> list[Fighter]:
    return [beast for beast in gang.fighters.values() if beast.ownerless and not beast.captivity]


def _adoption_question(turn: Turn, gang: Gang, fighter: Fighter) -> Question:
    def adopt(beast: Fighter) -> None:
        item = books.item_named(turn, beast.type or beast.name)
        item = replace(item, value=0) if beast.cost else item  # its price is counted once, on one of the two
        beast.ownerless = False
        fighter.gear.append(item)
        _move_gear(turn, gang, fighter, f"takes {beast.name} as their own.", item.value)

    choices = [fighter_option(beast, partial(adopt, beast)) for beast in _ownerless(gang)]
    return Question(f"Which beast does {fighter.name} take?", entry=PickOne("beast", choices))


def kit_lines(scene: Scene, fighter: Fighter) -> Lines:
    weapons = sum(item.count for item in fighter.gear if "weapon" in tags_of(scene, item.name))
    return [
        f"Carries: {', '.join(item.name for item in fighter.gear)}." if fighter.gear else "",
        "A weapon or a bionic, once taken, cannot be given up.",
        f"They already have {_MOST_WEAPONS} weapons, which is the usual limit." if weapons >= _MOST_WEAPONS else "",
    ]


def _kit_question(turn: Turn, gang: Gang, fighter: Fighter) -> Question:
    def ask(title: str, items: list[Item]) -> Question:
        held = {
            f"item {item.name}": (item, item_option(item, None, f"Worth {item.value} credits", barred))
            for item in items
            for barred in [cannot_carry(turn, fighter, item.name)]
        }

        def take(keys: list[str]) -> None:
            for key in keys:
                equip(turn, gang, fighter, books.unstash(gang, held[key][0]))

        choices = [option for _, option in held.values()]
        return Question(title, kit_lines(turn, fighter), entry=PickSome("item", choices, take) if choices else None)

    stock = [item for *_, item in by_name(gang.stash)]
    if len(stock) > SHELF_ROOM:
        shelves = by_shelf(((tags_of(turn, item.name), item) for item in stock), ask)
        question = Question(f"Equip {fighter.name}", kit_lines(turn, fighter), entry=shelves)
    else:
        question = ask(f"Equip {fighter.name}", stock)
    if fighter.gear:
        stow = partial(_stow_question, turn, gang, fighter)
        question.options.append(Option("stow", "Return gear to the stash", more=stow))
    if fighter.rank in KEEPERS and _ownerless(gang):
        adopt = partial(_adoption_question, turn, gang, fighter)
        question.options.append(Option("beast", "Take a beast", more=adopt, tone=Tone.MAIN))
    return question


def at_hand(gang: Gang) -> list[Fighter]:
    return [fighter for fighter in gang.fighters.values() if fighter.member and not fighter.captivity]


def equippable(gang: Gang) -> list[Fighter]:
    beasts = _ownerless(gang)
    return [one for one in at_hand(gang) if gang.stash or one.gear or (beasts and one.rank in KEEPERS)]


def equip_question(turn: Turn, gang: Gang) -> Question:
    choices = [fighter_option(one, more=partial(_kit_question, turn, gang, one)) for one in equippable(gang)]
    return Question("Equip whom?", entry=PickOne("fighter", choices))
