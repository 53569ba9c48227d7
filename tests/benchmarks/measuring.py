"""How long a fleet's measurement and a faction's check take, on two processes."""

from functools import partial
from itertools import cycle, islice
from time import perf_counter

from msgspec.structs import replace

from battles.engine.analysis.break_even import Results
from battles.engine.analysis.faction_check import FactionCheck
from battles.engine.analysis.measuring import Heat, fight_heat, measure
from battles.engine.registry import ARMIES, GAMES
from battles.parallel import processes
from tests.benchmarks.report import figure, heading

SHIPS = 10
AT_ONCE = 8
"""The lab queues this many parts of a study at a time."""


def fight(job):
    return fight_heat(job) if isinstance(job, Heat) else job.fight()


def ten_ships(armies):
    """One faction, of the first ten ships that the stock ones list."""
    listings = islice(cycle(each for army in armies for each in army.ships), SHIPS)
    ships = tuple(
        replace(each, least=0, design=replace(each.design, name=f"{each.name} {number}"))
        for number, each in enumerate(listings)
    )
    armoury = {weapon.name: weapon for army in armies for weapon in army.armoury}
    return replace(armies[0], ships=ships, aces=(), armoury=tuple(armoury.values()))


def time_fleet(rules, mapper):
    start = perf_counter()
    found = measure(rules, rules.stock.fleets[0], mapper)
    figure(f"{rules.name}: measuring a fleet", perf_counter() - start, "s", at_most=5)
    doubt = 50 * (found.interval[1] - found.interval[0]) / found.measured_points
    figure(f"{rules.name}: its {found.battles:,} battles are good to", doubt, "%", at_most=3.1)


def time_faction(rules, mapper):
    rivals = [army for army in ARMIES if army.game == rules.key]
    check = partial(FactionCheck, rules, ten_ships(rivals), rivals)
    start, first, results = perf_counter(), None, Results()
    while jobs := dict(islice(check(results).pending().items(), AT_ONCE)):
        for part, result in zip(jobs, mapper(fight, jobs.values()), strict=True):
            results += Results({part: result})
            if first is None and check(results).ships[0].finding:
                first = perf_counter() - start
    figure(f"{rules.name}: first figures of a faction of ten ships", first, "s", at_most=3)
    figure(f"{rules.name}: all its figures", perf_counter() - start, "s", at_most=60)


def main():
    heading("Measuring, on two processes")
    with processes(2) as mapper:
        for rules in GAMES.values():
            time_fleet(rules, mapper)
            time_faction(rules, mapper)


if __name__ == "__main__":
    main()
