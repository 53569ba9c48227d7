from fractions import Fraction
from math import log

from django import template

from battles.banners import Banner
from battles.engine.analysis.doubts import doubts
from battles.engine.analysis.measuring import Measurement
from battles.engine.core.fleet import Design
from battles.engine.core.ruleset import RuleSet
from fleet.collection.army_lists.drafts import read_draft
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet
from fleet.play.lab import banners, measurements
from fleet.play.lab.advice import Buy, FactionReport
from fleet.play.lab.factions import as_checked
from fleet.play.lab.models import Study

register = template.Library()

GAUGE_REACH = 1.6
"""A gauge runs this factor to each side of the price."""


@register.filter
def percent(share: float | Fraction, digits: int = 0) -> str:
    """Write a share as a percentage. Only the impossible is 0%, and only the certain 100%."""
    least = 0.1**digits / 100
    if 0 < share < least:
        return f"<{least:.{digits}%}"
    if 1 - least < share < 1:
        return f">{1 - least:.{digits}%}"
    return f"{float(share):.{digits}%}"


@register.filter
def unsigned(share: float) -> float:
    return abs(share)


@register.filter
def between(interval: tuple[float, float], digits: int = 0) -> str:
    return f"{100 * interval[0]:.{digits}f}–{interval[1]:.{digits}%}"


@register.filter
def signed(percentage: int) -> str:
    return f"{percentage:+}%".replace("-", "−")


@register.inclusion_tag("play/lab/measured_price.html")
def measured_price(fleet: Fleet) -> dict[str, object]:
    row = measurements.find(fleet.rules, fleet.snapshot())
    return {"found": row and row.reading(fleet.totals.points)}


@register.simple_tag
def formula_doubts(rules: RuleSet, design: Design, points: int) -> list[str]:
    return list(doubts(rules, design, points))


@register.simple_tag
def with_advice(study: Study, report: FactionReport) -> list[tuple[Buy, str]]:
    """Pair each ship with what its author may do about the advice: `take`, `taken` or nothing."""
    own = Faction.objects.filter(owner=study.owner_id, pk=study.question.faction_id)
    has_advice = any(buy.advice is not None for buy in report.ships) and not study.outdated
    draft = read_draft(faction) if has_advice and (faction := own.first()) else None

    def state(buy: Buy) -> str:
        now = draft and as_checked(report, buy, draft.army, draft.design_ids)
        if not now or buy.advice is None:
            return ""
        return "taken" if now.adjust == buy.advice else "take"

    return [(buy, state(buy)) for buy in report.ships]


@register.simple_tag
def banners_of(study: Study) -> list[Banner]:
    return banners.of_study(study)


@register.inclusion_tag("play/lab/gauge.html")
def gauge(found: Measurement) -> dict[str, object]:
    def place(points: float) -> float:
        return min(max(0.5 + log(points / found.points, GAUGE_REACH) / 2, 0.02), 0.98)

    half_band = place(found.line) - 0.5
    shares = {
        "fair_from": 0.5 - half_band,
        "fair_width": 2 * half_band,
        "low": place(found.interval[0]),
        "measured": place(found.measured_points),
        "high": place(found.interval[1]),
    }
    return {key: f"{share:.2%}" for key, share in shares.items()} | {
        "is_fair": found.verdict == "fair"
    }


@register.inclusion_tag("play/lab/bar.html")
def bar(
    share: float | Fraction, interval: tuple[float, ...] = (), side: str | None = "a"
) -> dict[str, object]:
    """Draw a bar across a share of its cell's width, with a whisker for an interval."""
    whisker = [f"{end:.2%}" for end in interval]
    return {"width": f"{float(share):.2%}", "whisker": whisker, "side": side}
