"""The scenario option by which players deploy their own ships, in any game."""

from collections.abc import Mapping

from battles.engine.core.fields import Field, Option, Value

DEPLOYMENT = Field(
    key="deployment",
    label="Deployment",
    kind="choice",
    default="standard",
    options=(Option("standard", "Standard"), Option("players", "Players deploy")),
    help="Start in the usual formation, or take turns to place ships.",
)


def players_deploy(options: Mapping[str, Value]) -> bool:
    return options.get(DEPLOYMENT.key) == "players"


def reported(options: Mapping[str, Value]) -> dict[str, Value]:
    """Leave the standard deployment out of a report's options, so that old reports verify."""
    usual = DEPLOYMENT.key, DEPLOYMENT.default
    return {key: value for key, value in options.items() if (key, value) != usual}
