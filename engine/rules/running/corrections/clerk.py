"""Posting a correction to today's books, as far as they allow, and reporting what was posted."""

from msgspec.structs import replace

from engine.model.battle import Applied, Battle
from engine.model.copying import copied
from engine.model.fighter import Departed, Fighter, Proceeds, Rank
from engine.model.gang import Gang
from engine.model.limits import MAX_FIGHTERS
from engine.model.names import listed
from engine.model.settlement import Aside, Footing, Raised, Struck
from engine.rules.kernel.ruleset import ruleset_of
from engine.rules.kernel.turn import Turn
from engine.rules.necromunda.battle.settlement.accounts import FIGHTER_ACCOUNTS, Desk, gang_accounts
from engine.rules.necromunda.battle.settlement.ledger import Books, next_taken_in, note_takeover
from engine.rules.necromunda.gangs.fighters import remove_fighter
from engine.rules.necromunda.gangs.territories import give_territory, take_from
from engine.rules.necromunda.post_battle.actions import recount_actions
from engine.rules.necromunda.roster_sync.marks import differences, mark_fighter
from engine.rules.necromunda.roster_sync.unknowns import set_rank
from engine.rules.running.corrections.postings import LOST, STAKE, Amounts, Entry, gang_moved, summed
from engine.rules.running.revival import amend_the_fallen, revive


def _order(entry: Entry, amount: int) -> tuple[int, int, int]:
    """The order of posting: a figure's gains come first, to avoid its floor. Elsewhere removals come first, to make
    room.
    """
    if entry.account in (STAKE, LOST):
        return (0 if entry.account == STAKE else 1 if amount < 0 else 4), int(entry.account == STAKE and amount > 0), 0
    gains_first = entry.account == "stash" or not entry.what
    place = [*gang_accounts(), *FIGHTER_ACCOUNTS].index(entry.account)
    return (2 if (amount > 0) == gains_first else 3), entry.gang, place


class Clerk:
    def __init__(self, turn: Turn, original: Battle, battle: Battle) -> None:
        self._turn, self._original, self._battle = turn, original, battle
        self._in_its_cycle = (battle.settled_in or battle.cycle) == turn.game.cycle

    def post(self, wanted: dict[str, Amounts]) -> dict[str, Amounts]:
        """For each cause, what was in fact posted, with anything that it brought about."""
        gangs, posted = self._turn.game.gangs, {cause: Amounts() for cause in wanted}
        lines = [(cause, *line) for cause, amounts in wanted.items() for line in amounts.items()]
        opening = Books(gangs[id] for id in sorted({entry.gang for _, entry, _ in lines} & gangs.keys()))
        for cause, entry, amount in sorted(lines, key=lambda line: _order(*line[1:])):
            if entry.gang in gangs and (left := amount - posted[cause].get(entry, 0)):
                posted[cause] = summed(posted[cause], self._measured(entry, left))
        for was, gang in opening.changed():
            self._tell_of_fighters(was, gang)
            recount_actions(was, gang)
        return posted

    def _measured(self, entry: Entry, amount: int) -> Amounts:
        gangs = self._turn.game.gangs
        before = Books(gang for gang in gangs.values() if entry.account == STAKE or gang.id == entry.gang)
        stake = {entry: self._move_stake(entry.gang, amount)} if entry.account == STAKE else {}
        if not stake:
            self._post(self._desk(gangs[entry.gang]), entry, amount)
        for was, gang in (changed := before.changed()):
            for id, fighter in gang.fighters.items():
                if id in was.fighters and (held := was.fighters[id].captivity) and not fighter.captivity:
                    self._desk(gang).aside.captivities.setdefault(id, {})[held.captor] = held
        return summed(stake, *(gang_moved(*each) for each in changed))

    def _desk(self, gang: Gang) -> Desk:
        battle = self._battle
        assert battle.circumstances
        footing = battle.circumstances.gangs.get(gang.id) or Footing(gang.alignment)
        changes = battle.applied.get(gang.id, Applied()).fighters
        patterns = [*footing.fighters.values(), *(each.after or each.before for each in changes)]
        return Desk(self._turn, battle.id, gang, footing, battle.aside.setdefault(gang.id, Aside()), patterns)

    def _post(self, desk: Desk, entry: Entry, amount: int) -> None:
        fighter = desk.gang.fighters.get(entry.fighter)
        if entry.account == LOST:
            if fighter and amount > 0:
                _strike(desk, fighter, self._battle)
            elif not fighter and amount < 0:
                _bring_back(desk, self._as_last_seen(desk, entry.fighter))
            elif amount > 0:
                name = next(each.name for each in desk.patterns if each.id == entry.fighter)
                desk.say(f"has left {desk.gang.name} since, and stays on record as they left.", name)
        elif not entry.fighter:
            if self._in_its_cycle or not gang_accounts()[entry.account].passing:
                gang_accounts()[entry.account].post(desk, entry.what, amount)
        elif fighter and (self._in_its_cycle or not FIGHTER_ACCOUNTS[entry.account].passing):
            if entry.account == "critical" and amount < 0 and not fighter.critical:
                desk.say("has been to the Doc since. The fee and the result stand.", fighter.name)
            FIGHTER_ACCOUNTS[entry.account].post(desk, fighter, entry.what, amount)

    def _as_last_seen(self, desk: Desk, id: int) -> Struck:
        """The fighter to bring back: as they entered the battle if it killed them, or else as they later left."""
        if struck := desk.aside.struck.get(id):
            return struck
        changes = self._original.applied.get(desk.gang.id, Applied()).fighters
        came_out = [each.after for each in changes if each.before.id == id]
        left = [gone.fighter for gone in desk.gang.memory.departed if gone.id == id]
        known = [] if None in came_out else [*left, *reversed(came_out)]
        return Struck(replace(next(filter(None, known), None) or desk.footing.fighters[id], proceeds=None))

    def _move_stake(self, taker: int, amount: int) -> int:
        turn, battle = self._turn, self._battle
        holder = 0 if battle.circumstances and battle.circumstances.unclaimed else battle.sides[1].gang
        wrong, rightful = (holder, taker) if amount > 0 else (taker, holder)
        territory = turn.game.territories.get(battle.territory)
        won_since = next_taken_in(turn.game, battle) <= turn.game.cycle
        if territory and territory.holder == wrong and rightful in (0, *turn.game.gangs) and not won_since:
            note_takeover(turn.game, battle, taken=amount > 0)
            if rightful:
                give_territory(turn, territory, turn.game.gangs[rightful])
            else:
                take_from(turn, territory, turn.game.gangs[wrong])
            ruleset_of(turn.game).stake_corrected(turn, territory)
            return amount
        if not (territory and territory.holder == rightful):
            moved_on = "has changed hands since, and stays put. Move it with /arbitrator territory."
            turn.tell(None, moved_on, lead=battle.stake)
        return 0

    def _tell_of_fighters(self, was: Gang, gang: Gang) -> None:
        for id, fighter in gang.fighters.items():
            if id in was.fighters and (said := list(differences(mark_fighter(was.fighters[id]), fighter))):
                self._turn.tell(gang, "; ".join(said), lead=f"{fighter.name} of {gang.name}:")


def _strike(desk: Desk, fighter: Fighter, battle: Battle) -> None:
    """Remove a fighter. Their gear and beasts are left as they are, because those have postings of their own."""
    turn, gang, raised = desk.turn, desk.gang, desk.aside.raised.pop(fighter.id, None)
    led = fighter.rank is Rank.LEADER
    desk.aside.struck[fighter.id] = Struck(fighter, {id: each.rank for id, each in gang.fighters.items() if led})
    applied = battle.applied.get(gang.id, Applied())
    dead = not any(each.survived for each in applied.fighters if each.before.id == fighter.id)
    how = raised.departed.how if raised else "dies of their wounds" if dead else "moves on after their injury"
    remove_fighter(turn, gang, fighter, how, dead=dead, alone=True)
    stashed = applied.stash
    salvage = [replace(item) for item in fighter.gear if stashed.get(item.name, 0) > 0]
    known = {*stashed, *(item.name for each in applied.fighters if each.after is None for item in each.before.gear)}
    if since := [item.name for item in fighter.gear if item.name not in known]:
        desk.say(f"takes with them {listed(since)}, gained since the battle. Settle that by hand.", fighter.name)
    gone = replace(gang.memory.departed[-1], cycle=battle.cycle)
    gone.proceeds = Proceeds(gang.id, gear=salvage) if salvage else gone.proceeds
    gone = gang.memory.departed[-1] = raised.departed if raised else gone
    amend_the_fallen(turn, gang, gone, back=False)
    if raised and led and (successor := gang.fighters.get(raised.successor)):
        set_rank(turn, gang, successor, Rank.LEADER)


def _bring_back(desk: Desk, struck: Struck) -> None:
    turn, gang, fighter, id = desk.turn, desk.gang, copied(struck.fighter), struck.fighter.id
    if len(gang.fighters) >= MAX_FIGHTERS:
        desk.say(f"cannot come back: the roster of {gang.name} is full.", fighter.name)
        return
    desk.aside.struck.pop(id, None)
    successor = gang.leader if fighter.rank is Rank.LEADER else None
    if successor:
        went_in = desk.footing.fighters.get(successor.id, successor)
        rank = struck.ranks.get(successor.id, went_in.rank)
        set_rank(turn, gang, successor, Rank.CHAMPION if rank is Rank.LEADER else rank)
    forgotten = Departed(id, fighter.name, "dies of their wounds", turn.game.cycle)
    departed = next((gone for gone in gang.memory.departed if gone.id == id), forgotten)
    desk.aside.raised[id] = Raised(replace(departed), successor.id if successor else 0)
    revive(turn, gang, fighter)
