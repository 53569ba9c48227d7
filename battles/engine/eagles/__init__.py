"""Eagles: starfighter dogfights, flown with movement sticks."""

from battles.engine.eagles.rules import Eagles

RULES = Eagles()
