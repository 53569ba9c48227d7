"""EH14: missions, as Eagles plays them."""

from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.missions.kit import MissionKit, TableSize
from battles.engine.eagles.geometry import TABLE
from battles.engine.eagles.missions.stock import STOCK_MISSIONS
from battles.engine.eagles.terrain import TERRAIN

KIT = MissionKit(
    rule="EH14",
    tables=(TableSize("standard", "36″ × 36″", width=TABLE, height=TABLE),),
    terrain=TERRAIN,
    start_radius=4,
    options=(DEPLOYMENT,),
    stock=STOCK_MISSIONS,
)
