"""A Horror's stat card, and what the players may know of it."""

from engine.model.battle import Battle
from engine.model.fighter import STATS
from engine.model.fighter_cards import profile_lines
from engine.model.story import Card, Kind, Line, Lines, as_lines
from engine.model.tables import catalogue
from engine.model.tabletop.horrors import Breed, Horror, Horrors, Profile, Weapon
from engine.model.tabletop.tracker import Deed
from engine.rules.necromunda.battle.supplements.wording import labelled

_SUFFIXES = {"M": "″"} | dict.fromkeys(("WS", "BS", "I", "Ld", "Cl", "Wil", "Int"), "+")


def lurking(battle: Battle) -> Horror | None:
    """The battle's Horror, whether or not the players know of it."""
    return battle.horror if battle.horror and not battle.horror.unagreed else battle.surprise


def known_horror(battle: Battle) -> Horror | None:
    horror = lurking(battle)
    return None if horror and horror is battle.surprise and not battle.tracker.has(Deed.APPEARED) else horror


def has_been_placed(battle: Battle) -> bool:
    return len(battle.tracker.of(Deed.APPEARED)) > len(battle.tracker.of(Deed.NO_ROOM))


def horror_status(battle: Battle) -> Lines:
    if not (horror := known_horror(battle)):
        return []
    where = "on the table. It acts first in each End phase." if has_been_placed(battle) else "yet to appear."
    return [Line("dead." if battle.tracker.has(Deed.KILL) else where, lead=f"{horror.name}:")]


def profile_rows(profile: Profile) -> list[str]:
    stats = [f"{stat} {value}{_SUFFIXES.get(stat, '')}" for stat, value in zip(STATS, profile, strict=True)]
    return profile_lines(stats)


def weapon_in_words(weapon: Weapon) -> str:
    reach = weapon.long if weapon.short == "-" else f"{weapon.short}/{weapon.long}"
    columns = [f"Range {reach}", f"Str {weapon.strength}", f"AP {weapon.ap}", f"D {weapon.damage}"]
    return " · ".join([*columns, *([f"Ammo {weapon.ammo}"] if weapon.ammo != "-" else [])])


def horror_card(horror: Horror) -> Card:
    rules = catalogue(Horrors)
    peril, possessed = rules.peril(horror.peril), horror.breed is Breed.HIVER
    profile: Lines = [Line("", lead=row) for row in profile_rows(horror.profile)]
    if possessed:
        profile.append(Line("which AP cannot worsen", lead=f"Save {peril.save}+,"))
    card = Card(Kind.BATTLE, f"{horror.name}, {horror.peril}", as_lines(profile))
    weapons = ((name, rules.weapons[name]) for name in horror.weapons)
    card.add(
        "Weapons",
        [
            line
            for name, weapon in weapons
            for line in (Line(f"({', '.join(weapon.traits)})", lead=name), weapon_in_words(weapon))
        ],
    )
    traits = {"Skills": ", ".join(horror.skills), "Wargear": ", ".join(horror.wargear)}
    card.add("Skills and rules", labelled(traits | (rules.hiver_rules | peril.hiver_rules if possessed else {})))
    card.add("Wyrd powers", [*labelled(rules.hiver_powers), *horror.powers] if possessed else [])
    bounty = (
        f"{rules.wound_xp} XP for each fighter who wounds it. "
        f"{rules.kill_xp} XP and {rules.kill_reputation} reputation for the kill."
    )
    card.add("Bounty", [bounty])
    return card
