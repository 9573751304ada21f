"""Gear that changes the books is too rare for random shopping to find, so some soaked gangs start with it."""

from engine.model.fighter import Item, Rank
from engine.model.gang import Person
from engine.model.tables import shipped_tables
from engine.rules.necromunda.gangs.fighters import enlist
from engine.rules.underhive.people.contacts import MOST_PEOPLE

_FOR_LEADERS = ("Opulent Jewellery", "Uphive Raiments", "Exotic Furs", "Forged Guilder Seal", "Cred Sniffer")
_FOR_ANYONE = ("Skinblade", "Bionic Eye", "Bionic Arm", "Bionic Leg", "Skeletal Enhancers", "Aortic Supercharger")
_CHEMS = ("Icrotic Slime", "Frenzon", "Obscura", "'Slaught", "Ghast")
_CURIOS = ("Dome Runner Map", "Archaeotech Device", "Malefic Artefact", "Xenoculum", "Sanctioning Writ", "Ammo Cache")
_WITH_A_RETINUE = 2  # the gang's id
_RETINUE = (
    ("Whisper Merchant", Rank.HANGER_ON),
    ("Brute Handler", Rank.HANGER_ON),
    ("Ambot", Rank.BRUTE),
    ("Ogryn", Rank.BRUTE),
)


def hand_down(gang):
    for fighter in list(gang.fighters.values()):
        fighter.gear += (Item(name, 5) for name in _FOR_ANYONE)
        fighter.injuries += ["Humiliated", "Head Injury"]
        if fighter.rank is Rank.LEADER:
            fighter.gear += (Item(name, 5) for name in (*_FOR_LEADERS, "Halo Device"))
        elif fighter.rank is Rank.CHAMPION:
            fighter.gear.append(Item("Grapplehawk"))
            enlist(gang, "Hawk", Rank.BEAST, 0, "Grapplehawk")
        else:
            fighter.gear += [Item(_CHEMS[fighter.id % len(_CHEMS)], 0, 2), Item(_CHEMS[0], 0)]
            fighter.gear += [Item("Archaeo-carapace")] if fighter.id % 2 else []
    if gang.id == _WITH_A_RETINUE:
        gang.earned_reputation = 15
        gang.leader.gear.append(Item("Hyper Healing"))
        for name, rank in _RETINUE:
            enlist(gang, name, rank, 50, name).services = 5 if name == "Whisper Merchant" else 0
    gang.stash += (Item(name, 5, 2) for name in _CURIOS)
    gang.stash += [Item("Lobo Chip", 5, 2), Item("Improved Cortex-cogitator", 5, 2)]


def introduce(gang):
    """People seldom stay long enough for a gang to have no room for another."""
    names = [row.name for row in shipped_tables()["people"].rows if row.name]
    gang.people = [Person(names[(gang.id + place) % len(names)], 0) for place in range(MOST_PEOPLE)]
