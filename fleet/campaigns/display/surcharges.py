"""What an entry's page says of its surcharge."""

from fleet.campaigns.models import Entry
from fleet.campaigns.season.squadron import Squadron
from fleet.play.lab import measurements
from fleet.play.lab.models import Measured


def surcharge_context(entry: Entry, squadron: Squadron) -> dict[str, object]:
    """A fleet that measured fair has nothing to explain, and costs no query."""
    is_plainly_fair = entry.surcharge == 0 and not entry.surcharge_ruled
    has_evidence = entry.measurement and not is_plainly_fair
    row = Measured.objects.filter(key=entry.measurement).first() if has_evidence else None
    points = squadron.pinned.points
    if row and entry.is_being_measured:
        measurements.revive(row, user=entry.campaign.owner_id, points=points)
    context: dict[str, object] = {"reading": row.reading(points) if row else None}
    if squadron.is_over_by_surcharge:
        prices, home = squadron.charged(squadron.ships), squadron.left_out_of(squadron.ships)
        context["reserve_choices"] = [(f, prices[f.key], f.key in home) for f in squadron.ships]
        context["excess"] = squadron.excess(squadron.ships)
    return context
