"""GH16: missions, as Galactica plays them."""

from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.missions.kit import TableSize
from battles.engine.galactica.hexes import COLUMNS, ROWS
from battles.engine.galactica.missions.grid import HexKit
from battles.engine.galactica.missions.stock import MISSIONS
from battles.engine.galactica.space import TERRAIN

KIT = HexKit(
    rule="GH16",
    tables=tuple(
        TableSize(key, f"{columns} × {rows} hexes", width=columns - 1, height=rows - 1)
        for key, columns, rows in (("standard", COLUMNS, ROWS), ("small", 33, 25))
    ),
    terrain=TERRAIN,
    unit=" hexes",
    grid="hex",
    token=1.3,
    heading_step=60,
    start_radius=4,
    options=(DEPLOYMENT,),
    stock=MISSIONS,
)
