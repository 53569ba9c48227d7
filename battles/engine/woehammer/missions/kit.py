"""What Woehammer offers to the authors of missions."""

from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.missions.kit import MissionKit, TableSize
from battles.engine.woehammer.missions.stock import MISSIONS
from battles.engine.woehammer.space import TERRAIN, USUAL_TABLE

KIT = MissionKit(
    rule="WH11",
    tables=(
        USUAL_TABLE,
        TableSize("long", "72″ by 48″", width=72, height=48),
        TableSize("small", "36″ square", width=36, height=36),
    ),
    terrain=TERRAIN,
    token=2.6,
    least_radius=2,
    start_radius=7,
    least_start_radius=3,
    options=(DEPLOYMENT,),
    stock=MISSIONS,
)
