from battles.engine.galactica import VERSIONS

RULES = VERSIONS[-1]
