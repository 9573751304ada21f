"""`make soak`: many long campaigns in memory, then stored ones in which play is mixed with everything else."""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain

from engine.model.game import DEFAULT_RULESET
from engine.model.tables import Table, shipped_tables
from engine.rules.kernel.ruleset import rulesets
from engine.rules.kernel.steps import Decision, Ruling, rules_by_name
from tests.soak.checked import CheckedSimulation
from tests.soak.mixed import play_mixed
from tests.soak.rare_turns import RARE_TURNS


def play_campaign(seed, cycles, ruleset=DEFAULT_RULESET):
    simulation = CheckedSimulation(seed, heirlooms=seed % 3 == 2, ruleset=ruleset)
    tables = {id(table): name for name, table in shipped_tables().items()}
    look_up = Table.row

    def watched(table, total):
        row = look_up(table, total)
        if id(table) in tables and sys._getframe(1).f_code.co_name in _ROLLERS:
            simulation.reached.add((tables[id(table)], row.roll))
        return row

    Table.row = watched
    try:
        for _ in chain(simulation.set_up(), simulation.play_until(cycles)):
            pass
    except Exception as error:
        error.add_note(f"In the {ruleset} campaign with seed {seed}")
        raise
    finally:
        Table.row = look_up
    return simulation.reached


# A row counts as reached when it is rolled, not when it is only shown or used for odds.
_ROLLERS = ("roll_row", "roll_scenario")


def everything():
    rows = {(name, row.roll) for name, table in shipped_tables().items() for row in table.rows}
    kinds = {
        name
        for name, kind in rules_by_name().items()
        if issubclass(kind, Decision | Ruling) and kind.ask not in (Decision.ask, Ruling.ask)
    }
    return rows | kinds | RARE_TURNS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=200)
    parser.add_argument("--cycles", type=int, default=20)
    parser.add_argument("--mixed", type=int, default=60, help="how many stored campaigns, of 5 cycles each")
    parser.add_argument("--type", choices=sorted(rulesets()), help="only this kind of campaign")
    options = parser.parse_args()
    kinds = [options.type] if options.type else sorted(rulesets())
    reached, done = set(), Counter()
    with ProcessPoolExecutor() as pool:
        for kind in kinds:
            long, mixed = partial(play_campaign, cycles=options.cycles), partial(play_mixed, cycles=5)
            reached.update(*pool.map(partial(long, ruleset=kind), range(options.campaigns)))
            for upsets, met in pool.map(partial(mixed, ruleset=kind), range(options.mixed)):
                done += upsets
                reached |= met
    missed = everything() - reached
    print(f"For {' and '.join(kinds)}, each:")
    print(f"{options.campaigns} campaigns of up to {options.cycles} cycles: no stall, and every invariant held.")
    print(f"Reached {len(everything() - missed)} of {len(everything())} table rows, kinds of decision and rare turns.")
    print(f"{options.mixed} mixed campaigns kept every property, through: {dict(done.most_common())}")
    if missed and not options.type:
        sys.exit(f"Not reached: {sorted(map(str, missed))}")


if __name__ == "__main__":
    main()
