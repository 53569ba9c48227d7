from battles.engine.core.fleetfile import write_fleet
from battles.engine.registry import GAMES
from fleet.campaigns.formats.operation.plan.parts import Enemy


def stock_enemy(game: str, name: str, fleet: str, strength: int) -> Enemy:
    """Make an enemy whose ships come from the stock fleet of that name."""
    model = next(each for each in GAMES[game].stock.fleets if each.name == fleet)
    return Enemy(name=name, fleet=write_fleet(model), strength=strength)
