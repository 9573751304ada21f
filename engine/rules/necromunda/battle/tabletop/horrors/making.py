"""Generating a Horror, and rebuilding a Xenos Abomination within its class's allowance."""

from collections.abc import Callable
from functools import partial

from engine.model.battle import Battle
from engine.model.catalogues import Skills
from engine.model.dice import outcomes
from engine.model.questions import Option, PickSome, Question
from engine.model.story import Line
from engine.model.tables import catalogue
from engine.model.tabletop.horrors import Breed, Horror, Horrors, Kit, Preset, Profile
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.supplements.horror_card import profile_rows, weapon_in_words
from engine.rules.necromunda.tables.rolling import roll_row

_TYPES = "horror_type"
_POWERS = "wyrd_powers"


def lowest_rating(scene: Scene, battle: Battle) -> int:
    gangs = scene.game.gangs
    ratings = [gangs[side.gang].rating for side in battle.sides if side.gang in gangs]
    return min(ratings or [side.rating for side in battle.sides if side.rating], default=0)


def generate(turn: Turn, battle: Battle, peril: str, breed: Breed | None, secret: bool) -> Horror:
    """With no class or type given, the lowest rating and the dice decide."""
    rules, origin = catalogue(Horrors), list[Line]()
    if not peril:
        peril = rules.peril_for(rating := lowest_rating(turn, battle)).name
        origin.append(Line(f"{peril}, for a lowest rating of {rating:,}." if rating else f"{peril}.", lead="Class:"))
    with turn.dice_of(battle.dice_scope("surprise" if secret else "horror")):
        if breed is None:
            roll, row = roll_row(turn, None, _TYPES, secret=secret)
            breed = Breed.HIVER if row.name == Breed.HIVER else Breed.XENOS
            origin.append(Line(f"{breed}.", roll.text, lead="Type:"))
        horror = (_possessed if breed is Breed.HIVER else _abomination)(turn, peril, secret)
    horror.origin = origin
    return horror


def _equipped(name: str, breed: Breed, peril: str, profile: Profile, kit: Kit) -> Horror:
    return Horror(name, breed, peril, profile, list(kit.weapons), list(kit.wargear), list(kit.skills))


def from_preset(preset: Preset) -> Horror:
    return _equipped(preset.name, Breed.XENOS, preset.peril, preset.profile, preset.kit)


def _possessed(turn: Turn, peril: str, secret: bool) -> Horror:
    rules, table = catalogue(Horrors), turn.tables[_POWERS]
    horror = _equipped(Breed.HIVER.value, Breed.HIVER, peril, rules.peril(peril).hiver, rules.hiver)
    wanted = min(rules.peril(peril).powers, len({table.row(total).name for total in outcomes(table.die)}))
    powers: dict[str, Line] = {}
    while len(powers) < wanted:
        roll, row = roll_row(turn, None, _POWERS, secret=secret)
        powers.setdefault(row.name, Line(row.text, roll.text, lead=f"{row.name}:"))
    horror.powers = list(powers.values())
    return horror


def _on_offer() -> dict[str, dict[str, str]]:
    """All that a Xenos Abomination can choose from, each with a few words about it."""
    rules, sets = catalogue(Horrors), catalogue(Skills).sets
    weapons = {name: rules.weapons[name] for name in rules.xenos.weapons}
    return {
        "weapons": {name: f"{weapon_in_words(each)} · {', '.join(each.traits)}" for name, each in weapons.items()},
        "wargear": dict.fromkeys(rules.xenos.wargear, ""),
        "skills": {skill: name for name in rules.xenos_skill_sets for skill in sets[name]},
    }


def _abomination(turn: Turn, peril: str, secret: bool) -> Horror:
    kind = catalogue(Horrors).peril(peril)
    [profile] = turn.draw(None, kind.xenos, 1, "xenos profile", secret=secret)
    horror = Horror(Breed.XENOS.value, Breed.XENOS, peril, profile)
    for part, offered in _on_offer().items():
        setattr(horror, part, turn.draw(None, list(offered), kind.allowance[part], f"xenos {part}", secret=secret))
    return horror


def building_options(horror: Horror, changed: Callable[[], object]) -> list[Option]:
    if horror.breed is not Breed.XENOS:
        return []
    kind = catalogue(Horrors).peril(horror.peril)

    def change(part: str, value: object) -> None:
        setattr(horror, part, value)
        horror.name = Breed.XENOS.value  # it is no longer the preset
        changed()

    def profiles() -> Question:
        question = Question(f"Its profile, as a {horror.peril}")
        for number, profile in enumerate(kind.xenos, 1):
            question.lines += [Line("", lead=f"Profile {number}"), *profile_rows(profile)]
            question.options.append(Option(f"p{number}", f"Profile {number}", partial(change, "profile", profile)))
        return question

    def pick(part: str) -> Question:
        offered, most = _on_offer()[part], kind.allowance[part]
        choices = [Option(name, name, detail=detail) for name, detail in offered.items()]
        held = [name for name in getattr(horror, part) if name in offered]
        entry = PickSome(part, choices, partial(change, part), least=0, most=most, picked=held)
        return Question(f"Its {part}", [f"A {horror.peril} takes up to {most}."], entry=entry)

    parts = (Option(part, part.capitalize(), more=partial(pick, part)) for part in kind.allowance)
    return [Option("profile", "Profile", more=profiles), *parts]
