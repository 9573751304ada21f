"""Checking a table before it is played by: the shipped ones at start, and any that a campaign brings."""

import importlib
import pkgutil
from collections.abc import Iterable, Iterator
from itertools import starmap

from msgspec import Struct

import engine.model
from engine.model import effects as fx
from engine.model.catalogues import Skills, shipped_wares
from engine.model.dice import D66, outcomes, parse
from engine.model.effects import Amount, Effect
from engine.model.fighter import STATS, Rank
from engine.model.gang_types import GangTypes
from engine.model.limits import MAX_FIGHTERS, MAX_NAME, MAX_NOTE, MAX_NUMBER
from engine.model.names import fold
from engine.model.parts import parts_of
from engine.model.refusal import Refusal
from engine.model.tables import Catalogue, Influence, Row, Table, Tables, catalogue, shipped_tables, span
from engine.model.upgrades import Upgrades
from engine.rules.kernel.steps import TableRule, rules_by_name
from engine.rules.necromunda.gangs.fighters import STAT_LIMITS
from engine.rules.necromunda.tables.effects import DEEPEST

_MOST_FACES = 1_000  # of a table's dice together, which keeps its odds quick to work out
_MOST_ROWS = 200
_MOST_AT_ONCE = 100  # items, rolls or fighters in one effect
_MOST_CHOICES = 25
_MOST_WORK = 5_000  # effects that one roll can lead to, for the largest gang
_LARGEST_BEND = 1_000

_Barred = frozenset[tuple[str, str]]  # ranges to re-roll, each with its table


def table_faults(tables: Tables, id: str, table: Table) -> list[str]:
    """Everything that stops `table` from being played as `id` among these tables, in words for its author."""
    if not 0 < len(table.rows) <= _MOST_ROWS:
        return [f"A table needs from 1 to {_MOST_ROWS} rows; this has {len(table.rows)}."]
    faults = list(_die_faults(table.die))
    can_be_rolled = not faults
    for number, row in enumerate(table.rows, 1):
        where = _where(number, row)
        if not _is_range(row.roll):
            can_be_rolled = False
            faults.append(f"{where}: “{str(row.roll)[:MAX_NAME]}” is not a roll. Write it like 7, 1-4 or 21+.")
        faults += (f"{where}: {fault}" for fault in _influence_faults(row, {id, *shipped_tables()}))
    if can_be_rolled:
        faults += _coverage_faults(table)
    return faults or list(_Workload(tables, id, table).faults())


def effects_faults(tables: Tables, effects: tuple[Effect, ...]) -> list[str]:
    """The same for effects that are in no table, so that nothing leads to them."""
    row = Row(roll=1, name="", effects=effects)
    if faults := list(_influence_faults(row, set(shipped_tables()))):
        return faults
    runaway = _Workload(tables, "", Table("", "D1", (row,))).of_row(row) > _MOST_WORK
    return [f"it could set off more than {_MOST_WORK:,} effects. Use fewer repeats."] if runaway else []


def _where(number: int, row: Row) -> str:
    return f"Row {number} ({row.name[:MAX_NAME]})" if row.name else f"Row {number}"


def _bounds(amount: Amount) -> tuple[int, int]:
    ends = [
        sorted(sign * number * factor * end for end in ((11 if sides == D66 else 1), sides or 1))
        for sign, number, sides, factor in parse(amount)
    ]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def _die_faults(die: str) -> Iterator[str]:
    try:
        faces = sum(term.number * term.sides * term.factor for term in parse(die))
    except Refusal as refusal:
        yield f"The table's dice: {refusal}"
    else:
        if not 0 < faces <= _MOST_FACES:
            yield f"The table's dice: “{die[:MAX_NAME]}” needs at least one die, and {_MOST_FACES:,} faces at most."


def _is_range(roll: str | int) -> bool:
    try:
        return bool(span(roll))
    except ValueError:
        return False


def _coverage_faults(table: Table) -> Iterator[str]:
    spans = [span(row.roll) for row in table.rows]
    if gaps := [total for total in sorted(outcomes(table.die)) if not any(total in covered for covered in spans)]:
        more = f" and {len(gaps) - 10} more" if len(gaps) > 10 else ""
        yield f"No row covers a roll of {', '.join(map(str, gaps[:10]))}{more}."
    for number, (row, later) in enumerate(zip(table.rows, spans, strict=True), 1):
        for other, earlier in enumerate(spans[: number - 1], 1):
            if (shared := max(later.start, earlier.start)) < min(later.stop, earlier.stop):
                yield f"{_where(number, row)}: a roll of {shared} is in row {other} too."
                break


def _influence_faults(source: Influence, known_tables: set[str]) -> Iterator[str]:
    if len(source.name) > MAX_NAME:
        yield f"a name can be {MAX_NAME} characters at most."
    if source.each_round and source.each_round not in known_tables:
        yield f"there is no table called “{source.each_round[:MAX_NAME]}”."
    for bend, amount in source.bends.items():
        if not 0 <= amount <= _LARGEST_BEND:
            yield f"{bend} must be from 0 to {_LARGEST_BEND:,}."
    if not all(0 <= price <= MAX_NUMBER for price in source.prices.values()):
        yield f"a price must be from 0 to {MAX_NUMBER:,}."
    for part in parts_of(source):
        if isinstance(part, str) and len(part) > MAX_NOTE:
            yield f"a text can be {MAX_NOTE:,} characters at most."
        elif isinstance(part, Effect):
            yield from _effect_faults(part, known_tables)


def _effect_faults(effect: Effect, known_tables: set[str]) -> Iterator[str]:
    match effect:
        case fx.Credits() | fx.Reputation() | fx.Heat() | fx.Resource() | fx.Xp() | fx.Say() | fx.KeepNote():
            yield from amount_faults(effect.amount, -MAX_NUMBER, MAX_NUMBER)
        case fx.GearBudget():
            yield from amount_faults(effect.amount, 0, MAX_NUMBER)
            yield from amount_faults(effect.cycles, 0, _MOST_AT_ONCE)
        case fx.ForACycle():
            yield from amount_faults(effect.survivor_xp, 0, MAX_NUMBER)
        case fx.CommonGoods():
            yield from amount_faults(effect.budget, 0, MAX_NUMBER)
        case fx.GainItem() | fx.ChooseItem() | fx.Recruit() | fx.Fighters():
            yield from amount_faults(effect.count, 1 if isinstance(effect.count, int) else 0, _MOST_AT_ONCE)
    match effect:
        case fx.RollOn():
            yield from amount_faults(effect.times, 0, _MOST_AT_ONCE)
            if effect.table not in known_tables:
                yield f"there is no table called “{effect.table[:MAX_NAME]}”."
            yield from (
                f"“{roll[:MAX_NAME]}” is not a range to re-roll." for roll in effect.reroll if not _is_range(roll)
            )
        case fx.Gear() | fx.Recruit() if not 0 <= effect.cost <= MAX_NUMBER:
            yield f"a cost must be from 0 to {MAX_NUMBER:,}."
        case fx.GainItem() | fx.Skill() | fx.Gear() if not 0 < len(effect.name.strip()) <= MAX_NAME:
            yield f"an item or a skill needs a name of 1 to {MAX_NAME} characters."
        case fx.Identify() if not 0 < len(effect.kind.strip()) <= MAX_NAME:
            yield f"a kind needs a name of 1 to {MAX_NAME} characters."
        case fx.Recruit() if effect.rank in (Rank.LEADER, Rank.HIRED_GUN):
            yield "a leader or a hired gun cannot be recruited."
        case fx.Recruit() if effect.type and not 0 < len(effect.type.strip()) <= MAX_NAME:
            yield f"a recruit's type needs a name of 1 to {MAX_NAME} characters."
        case fx.Recruit() if not effect.type and (effect.only_one or effect.rank not in (Rank.JUVE, Rank.GANGER)):
            yield "only a juve or a ganger can be recruited without a type and a cost."
        case fx.Learn() if effect.set and not catalogue(Skills).set_named(effect.set):
            yield f"there is no skill set called “{effect.set[:MAX_NAME]}”."
        case fx.Upgrade() if effect.list not in (lists := catalogue(Upgrades).lists):
            yield f"there are no upgrades called “{effect.list[:MAX_NAME]}”. Use one of {', '.join(lists)}."
        case fx.Profile() if not all(starmap(_is_a_column, effect.stats.items())):
            yield f"a profile needs six values, each within its limits, for any of {', '.join(STATS)}."
        case fx.Either() if not 0 < len(effect.choices) <= _MOST_CHOICES:
            yield f"“either” needs from 1 to {_MOST_CHOICES} choices."
        case fx.Either() if not all(0 < len(choice.label.strip()) <= MAX_NAME for choice in effect.choices):
            yield f"a choice needs a label of 1 to {MAX_NAME} characters."
        case fx.Stat() if effect.stat not in STATS:
            yield f"there is no characteristic called “{effect.stat[:MAX_NAME]}”. Use one of {', '.join(STATS)}."
        case fx.Special() if not issubclass(rules_by_name().get(effect.name, object), TableRule):
            yield f"there is no rule called “{effect.name[:MAX_NAME]}” for a table to use."


def _is_a_column(stat: str, values: tuple[int, ...]) -> bool:
    limits = STAT_LIMITS.get(stat)
    return limits is not None and len(values) == 6 and all(min(limits) <= value <= max(limits) for value in values)


def amount_faults(amount: Amount, least: int, most: int) -> Iterator[str]:
    try:
        low, high = _bounds(amount)
    except Refusal as refusal:
        yield str(refusal)
    else:
        if low < least or high > most:
            yield f"“{str(amount)[:MAX_NAME]}” must come to between {least:,} and {most:,}."


class _Workload:
    """The most effects that one roll can lead to, through every table that it calls."""

    def __init__(self, tables: Tables, id: str, table: Table) -> None:
        self._id = id
        self._tables = {key: tables[key] for key in shipped_tables()} | {id: table}
        self._known: dict[tuple[str, _Barred, int], int] = {}

    def faults(self) -> Iterator[str]:
        limit = f"could set off more than {_MOST_WORK:,} effects. Use fewer repeats."
        runaway = [
            f"{_where(number, row)}: it {limit}"
            for number, row in enumerate(self._tables[self._id].rows, 1)
            if self.of_row(row) > _MOST_WORK
        ]
        yield from runaway
        for caller in () if runaway else self._tables.values():
            if any(self.of_row(row) > _MOST_WORK for row in caller.rows):
                yield f"{caller.name} leads to this table, and one roll there {limit}"

    def of_row(self, row: Row) -> int:
        return self._of_effects((*row.effects, *row.before_battle, *row.after_battle, *row.wrap_up), frozenset(), 0)

    def _of_effects(self, effects: Iterable[Effect], barred: _Barred, depth: int) -> int:
        return sum(1 + self._following(effect, barred, depth) for effect in effects)

    def _following(self, effect: Effect, barred: _Barred, depth: int) -> int:
        match effect:
            case fx.RollOn() if depth < DEEPEST:
                barred |= {(effect.table, roll) for roll in effect.reroll}
                return _bounds(effect.times)[1] * (1 + self._of_table(effect.table, barred, depth + 1))
            case fx.Special() if depth < DEEPEST:
                rule = rules_by_name()[effect.name]
                table = rule.leads_to if issubclass(rule, TableRule) else ""
                return self._of_table(table, barred, depth + 1) if table else 0
            case fx.Fighters() if effect.pick == "each":
                return MAX_FIGHTERS * self._of_effects(effect.then, barred, depth)
            case fx.Fighters() | fx.Recruit():
                return _bounds(effect.count)[1] * (1 + self._of_effects(effect.then, barred, depth))
            case fx.ChooseItem():
                return effect.count
            case fx.Either():
                return max(self._of_effects(choice.then, barred, depth) for choice in effect.choices)
            case fx.Scar():
                return self._of_effects((*effect.then, *(effect.again or ())), barred, depth)
        return 0

    def _of_table(self, id: str, barred: _Barred, depth: int) -> int:
        if len(self._known) > _MOST_WORK:
            return _MOST_WORK + 1  # too many ways through the tables even to count
        if (key := (id, barred, depth)) not in self._known:
            table, ranges = self._tables[id], [span(roll) for on, roll in barred if on == id]
            totals = [total for total in outcomes(table.die) if not any(total in each for each in ranges)]
            rows = [row for row in table.rows if not totals or any(total in span(row.roll) for total in totals)]
            self._known[key] = max((self._of_effects(row.effects, barred, depth) for row in rows), default=0)
        return self._known[key]


def _catalogues() -> list[Catalogue]:
    rules_by_name()
    for module in pkgutil.iter_modules(engine.model.__path__, "engine.model."):
        importlib.import_module(module.name)
    return [catalogue(kind) for kind in Catalogue.__subclasses__()]


def _unknown_wares(data: Struct) -> Iterator[str]:
    wares = shipped_wares()
    for part in parts_of(data):
        names = [part.name] if isinstance(part, fx.GainItem) else part.prices if isinstance(part, Influence) else []
        yield from (f"“{name}” is not in items.toml." for name in names if fold(name) not in wares)
        if isinstance(part, fx.ChooseItem) and not any(part.tagged in ware.tags for ware in wares.values()):
            yield f"Nothing in items.toml is tagged “{part.tagged}”."


def check_shipped_data() -> None:
    """Raise a ValueError that lists every fault in data/."""
    tables, faults = shipped_tables(), list[str]()
    for id, table in tables.items():
        faults += (
            f"tables/{id}.toml: {fault}" for fault in (*table_faults(Tables({}), id, table), *_unknown_wares(table))
        )
    for data in _catalogues():
        sources = (part for part in parts_of(data) if isinstance(part, Influence))
        found = [f"{source.name}: {fault}" for source in sources for fault in _influence_faults(source, set(tables))]
        if isinstance(data, Skills):
            effects = (part for part in parts_of(data.on_equipping) if isinstance(part, Effect))
            found += (fault for effect in effects for fault in _effect_faults(effect, set(tables)))
        faults += (f"{data.file}: {fault}" for fault in (*found, *_unknown_wares(data)))
    for kind in catalogue(GangTypes).types:
        if kind.favours and kind.favours not in tables:
            faults.append(f"{GangTypes.file}: {kind.name}: there is no table called “{kind.favours}”.")
    if faults:
        raise ValueError("\n".join(["The data files have faults:", *faults]))
