from battles.engine.eagles import VERSIONS

RULES = VERSIONS[-1]
