"""EH14: missions, as Eagles plays them."""

from battles.engine.core.missions.kit import MissionKit, TableSize
from battles.engine.eagles.geometry import TABLE
from battles.engine.eagles.terrain import ASTEROID, CLOUD, MINES

KIT = MissionKit(
    rule="EH14",
    tables=(TableSize("standard", "36″ × 36″", width=TABLE, height=TABLE),),
    terrain=(ASTEROID, CLOUD, MINES),
    start_radius=4,
)
