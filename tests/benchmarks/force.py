"""Whether numbers tell: five ships against four of the same design."""

from msgspec.structs import replace

from battles.engine.analysis.forecast import Trials, forecast
from battles.engine.core.fleet import NO_FACTION, Doctrine
from battles.engine.core.play import prepare
from battles.engine.registry import GAMES
from battles.parallel import processes
from tests.benchmarks.engine import run_from_command_line
from tests.benchmarks.report import figure, heading

TARGETS = {"woehammer": 70}
"""The percentage that the five should win, where it is not 75."""


def stock_ships(rules):
    """Each design in the stock fleets, with the least skilled crew that flies it there."""
    ships = [ship for fleet in rules.stock.fleets for ship in fleet.ships]
    ships.sort(key=lambda ship: -rules.rank_of(ship.pilot).stars)
    return dict(sorted({ship.design.name: ship for ship in ships}.items()))


def five_beat_four(rules, ship, battles, mapper):
    """As a percentage of all battles, sides swapped, with no faction traits."""
    plain = replace(
        rules.stock.fleets[0], faction=NO_FACTION, doctrine=Doctrine(), points_limit=None
    )
    five, four = (replace(plain, ships=(ship,) * count) for count in (5, 4))
    as_a = forecast(Trials.of(prepare(rules, five, four), range(0, battles, 2)), mapper)
    as_b = forecast(Trials.of(prepare(rules, four, five), range(1, battles, 2)), mapper)
    return 100 * (as_a.wins("a") + as_b.wins("b")) / battles


def main(games=(), scale=1.0):
    battles = max(2, round(1000 * scale))
    with processes() as mapper:
        for key in games or GAMES:
            rules = GAMES[key]
            heading(f"Five beat four: {rules.name}, {battles:,} battles each")
            for name, ship in stock_ships(rules).items():
                wins = five_beat_four(rules, ship, battles, mapper)
                figure(name, wins, "%", at_least=TARGETS.get(key, 75))


if __name__ == "__main__":
    run_from_command_line(main)
