"""The operation that ships with each game. Each is written for that game's first stock fleet.

A plan's `difficulty` is the one figure to turn when prices or missions change.
`tests/benchmarks/operations.py` measures how often each is won.
"""

from fleet.campaigns.formats.operation.stock import eagles, galactica, woehammer

STOCK = {story.PLAN.game: story.PLAN for story in (eagles, galactica, woehammer)}
