"""One side of a deal between gangs: what it is, whether it can be handed over, and handing it over."""

import re

from engine.model.deeds import GaveCredits
from engine.model.gang import Alignment, Gang
from engine.model.item_lists import count_and_name
from engine.model.limits import read_number
from engine.model.names import counted, find, fold, listed
from engine.model.refusal import Refusal
from engine.model.strict import Strict
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.scene import Scene
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.gangs import books
from engine.rules.necromunda.gangs.disguise import deals_as, is_outlaw
from engine.rules.necromunda.post_battle.captives import Captive, captives_of, is_at_work, set_free
from engine.rules.necromunda.trade.purchase import item_label
from engine.rules.necromunda.trade.stash import by_name

_MOST_ENTRIES = 20


class Prisoner(Strict, frozen=True):
    owner: int
    fighter: int
    name: str


class Goods(Strict, frozen=True, omit_defaults=True):
    credits: int = 0
    items: dict[str, int] = {}
    captives: tuple[Prisoner, ...] = ()
    resources: dict[str, int] = {}

    @property
    def text(self) -> str:
        parts = [counted(self.credits, "credit")] if self.credits else []
        parts += (f"{count:,} {name}" for name, count in self.resources.items())
        parts += (item_label(name, count) for name, count in self.items.items())
        parts += (f"the captive {prisoner.name}" for prisoner in self.captives)
        return listed(parts) if parts else "nothing"


def _holdings(scene: Scene, gang: Gang) -> list[tuple[str, Prisoner | None]]:
    """Each item and captive, by a name that can be typed. Captives who share a name take their gang's too."""
    items = [entries[0].name for entries in by_name(gang.stash)]
    captives = captives_of(scene, gang)
    names = [*map(fold, items), *(fold(captive.fighter.name) for captive in captives)]
    holdings: list[tuple[str, Prisoner | None]] = [(name, None) for name in items]
    for owner, fighter, _ in captives:
        name = f"{fighter.name} of {owner.name}" if names.count(fold(fighter.name)) > 1 else fighter.name
        holdings.append((name, Prisoner(owner.id, fighter.id, fighter.name)))
    return holdings


def _in_stash(gang: Gang, name: str) -> int:
    return sum(item.count for item in gang.stash if fold(item.name) == fold(name) and not item.bound)


def on_hand(scene: Scene, gang: Gang) -> str:
    things = (
        f"{name} (captive)" if prisoner else item_label(name, _in_stash(gang, name))
        for name, prisoner in _holdings(scene, gang)
        if prisoner or _in_stash(gang, name)
    )
    resources = (f"{count:,} {name}" for name, count in books.resources_of(scene, gang).items() if count)
    return ", ".join([counted(gang.credits, "credit"), *resources, *things])


def read_goods(scene: Scene, holder: Gang, credits: str, things: str) -> Goods:
    """Parse the goods that a player typed, such as "Lasgun x2, 3 Flak Armour, Rook"."""
    resources: dict[str, int] = dict.fromkeys(scene.game.inventions.resources, 0)
    holdings = [*((name, None) for name in resources), *(h for h in _holdings(scene, holder) if h[0] not in resources)]
    held = {fold(name) for name, _ in holdings}
    items: dict[str, int] = {}
    captives: list[Prisoner] = []
    # A name may itself hold a comma or a number, so the whole is tried before the parts.
    parts = [
        part for line in things.splitlines() for part in ([line] if fold(line) in held else re.split("[,;]", line))
    ]
    entries = [part for part in parts if part.strip() and fold(part) not in ("none", "nothing")]
    if len(entries) > _MOST_ENTRIES:
        raise Refusal(f"One side of a deal can have {_MOST_ENTRIES} different things at most.")
    for entry in entries:
        typed, count = " ".join(entry.split()).removesuffix("(captive)"), 1
        if fold(typed) not in held:
            count, typed = count_and_name(typed)
        name, prisoner = find(typed, holdings, lambda holding: holding[0], f"item or captive held by {holder.name}")
        if name in resources:
            resources[name] += count
        elif not prisoner:
            items[name] = items.get(name, 0) + count
        elif prisoner not in captives:
            captives.append(prisoner)
    return Goods(
        read_number(credits or "0", "Credits"),
        items,
        tuple(captives),
        {name: count for name, count in resources.items() if count},
    )


def _held(scene: Scene, captor: Gang, prisoner: Prisoner) -> Captive | None:
    wanted = (prisoner.owner, prisoner.fighter)
    return next((one for one in captives_of(scene, captor) if (one.owner.id, one.fighter.id) == wanted), None)


def cannot_hand_over(scene: Scene, giver: Gang, taker: Gang, goods: Goods, in_return: Goods) -> str:
    if goods.credits > giver.credits:
        return f"{giver.name} has only {counted(giver.credits, 'credit')}."
    for name, count in goods.resources.items():
        if (has := books.resources_of(scene, giver).get(name, 0)) < count:
            return f"{giver.name} has only {has:,} {name}."
    for name, count in goods.items.items():
        if _in_stash(giver, name) < count:
            return f"{giver.name} does not have {item_label(name, count)} that can be traded."
    for prisoner in goods.captives:
        if not (captive := _held(scene, giver, prisoner)):
            return f"{giver.name} no longer holds {prisoner.name}."
        from_a_new_holder = captive.owner is taker and captive.captivity.miner_for != giver.id
        if is_at_work(scene, giver, captive) and not from_a_new_holder:
            return f"{prisoner.name} has been put to work, and stays with the mine."
        if captive.owner is not taker and not captive.captivity.rescue_spent:
            return f"{prisoner.name} can go only to {captive.owner.name} until it has had its chance of a rescue."
        ransom = captive.owner is taker and in_return != Goods()
        if ransom and is_outlaw(scene, taker) and not deals_as(scene, giver, Alignment.OUTLAW):
            return "A Law-Abiding gang cannot ransom a captive back to Outlaws."
    return ""


def hand_over(turn: Turn, giver: Gang, taker: Gang, goods: Goods) -> None:
    if goods.credits:
        books.spend(turn, giver, goods.credits, f"{giver.name} pays")
        books.add_credits(turn, taker, goods.credits, f"{taker.name} is paid")
        ruleset_of(turn.game).answer_for(turn, giver, GaveCredits(taker.id, goods.credits))
    for name, count in goods.resources.items():
        books.add_resource(turn, giver, name, -count, f"{giver.name} pays")
        books.add_resource(turn, taker, name, count, f"{taker.name} is paid")
    for name, count in goods.items.items():
        wanted = count
        for item in [item for item in giver.stash if fold(item.name) == fold(name) and not item.bound]:
            if moving := min(wanted, item.count):
                if full := books.stash_is_full(taker, item):
                    raise Refusal(f"{taker.name} has no room. {full}")
                books.stash(taker, books.unstash(giver, item, moving))
                wanted -= moving
    for prisoner in goods.captives:
        if (captive := _held(turn, giver, prisoner)) and captive.owner is taker:
            set_free(turn, giver, captive)
        elif captive:
            captive.captivity.captor = taker.id
            turn.tell(captive.owner, f"is now held by {taker.name}.", lead=prisoner.name, headline=True)
