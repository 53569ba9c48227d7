"""Remember what fleets came to, by their content, so that an edit can leave nothing stale."""

import hashlib
from typing import cast

import msgspec
from django.core.cache.backends.locmem import LocMemCache

from battles.engine.core.fleet import Fleet
from battles.engine.core.legality import Appraisal, appraise
from battles.engine.core.ruleset import RuleSet

_REMEMBERED = LocMemCache("fleet totals", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 2000}})


def totals_of(rules: RuleSet, fleet: Fleet) -> Appraisal:
    """Appraise the fleet without itemising its bills."""
    key = hashlib.sha256(msgspec.json.encode((rules.version, fleet))).hexdigest()
    if (totals := _REMEMBERED.get(key)) is None:
        _REMEMBERED.set(key, totals := appraise(rules, fleet, itemised=False))
    return cast(Appraisal, totals)
