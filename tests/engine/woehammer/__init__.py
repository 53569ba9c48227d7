from battles.engine.woehammer import VERSIONS

VERSION_2, RULES = VERSIONS[0], VERSIONS[-1]
