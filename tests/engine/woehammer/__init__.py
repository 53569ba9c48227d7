from battles.engine.woehammer import VERSIONS

RULES = VERSIONS[-1]
