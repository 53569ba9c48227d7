"""Work out each fixture's one state from its status, its flags, its ticks and its match."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import accumulate
from typing import Any

from django.db import migrations

UNREPORTED = ("open", "table", "browser", "engine")


def fill(apps: Any, schema_editor: object) -> None:
    _see_to_matches(apps)
    _write_reports_on_sheets(apps)
    fixtures = apps.get_model("campaigns.Fixture").objects
    fixtures.filter(state="open", queued=True).update(state="engine")
    fixtures.filter(state="reported", results__status="disputed").update(state="disputed")
    for sheet in apps.get_model("campaigns.Scoresheet").objects.filter(fixture__state="open"):
        if any(mark["value"] for mark in sheet.marks.values()):
            fixtures.filter(pk=sheet.fixture_id).update(state="table")
    for campaign in apps.get_model("campaigns.Campaign").objects.all():
        _number(campaign)


def _see_to_matches(apps: Any) -> None:
    """A fixture keeps a match that is on offer, is being flown or has settled it, and no other."""
    matches = apps.get_model("matches.Match").objects
    for match in matches.exclude(fixture=None).select_related("fixture"):
        fixture = match.fixture
        if match.status == "finished":
            flown = fixture.results.filter(kind="engine")
            flown.update(in_browser=True)
            belongs = flown.filter(status="confirmed").exists()
        elif match.status == "waiting":
            belongs = fixture.state == "open" and not fixture.queued
        elif belongs := fixture.state in ("open", "reported"):
            _void_waiting_report(fixture)
            fixture.state = "browser"
            fixture.save(update_fields=["state"])
        if not belongs:
            lapses = {"status": "finished", "turn": ""} if match.status == "waiting" else {}
            matches.filter(pk=match.pk).update(fixture=None, **lapses)


def _void_waiting_report(fixture: Any) -> None:
    """The match was going to replace it. An organiser can restore it."""
    for result in fixture.results.filter(status__in=("pending", "disputed")):
        result.status = "void"
        result.save(update_fields=["status"])
        text = "A report was set aside, because its game was being flown in the browser."
        result.trail.create(campaign_id=result.campaign_id, text=text)


def _write_reports_on_sheets(apps: Any) -> None:
    """A report that gave a side's ships had the last word on the ticks that were made before it."""
    for sheet in apps.get_model("campaigns.Scoresheet").objects.all():
        if not (result := sheet.fixture.results.exclude(status="void").first()):
            continue
        version = max((mark["version"] for mark in sheet.marks.values()), default=0) + 1
        for name, value in _told(result):
            mark = sheet.marks.get(name)
            is_older = mark and datetime.fromisoformat(mark["made"]) <= result.created
            if is_older and mark["value"] != value:
                mark.update(value=value, version=version, phone="report", order=0)
        sheet.save()


def _told(result: Any) -> Iterator[tuple[str, int]]:
    """Give each mark's name and value, for the sides whose ships the report has told of."""
    for side in result.told:
        entry = getattr(result, f"{side}_id")
        if side in result.scores:
            yield f"score.{entry}", result.scores[side]
        for ship in result.sorties.get(side, ()):
            identity = repr((entry, ship["ship"], ship["design"], ship["names"]))
            tag = hashlib.sha256(identity.encode()).hexdigest()[:12]
            yield f"{tag}.kills", ship.get("kills", 0)
            yield f"{tag}.lost", int(ship.get("fate") == "destroyed")
            yield f"{tag}.escaped", int(ship.get("fate") == "escaped")


def _number(campaign: Any) -> None:
    """Give each fixture and result the length that the log had, and number a ladder's meetings."""
    events = sorted(
        event
        for rows in (campaign.pins, campaign.purchases, campaign.results.filter(b=None))
        for event in rows.exclude(place=None).values_list("created", "place")
    )
    times, lengths = [time for time, _ in events], [0, *accumulate((p for _, p in events), max)]
    results = list(campaign.results.only("campaign", "created"))
    fixtures = list(campaign.fixtures.order_by("created", "pk"))
    for row in (*results, *fixtures):
        row.log_length = lengths[bisect_right(times, row.created)]
    meetings, waiting = Counter[frozenset[str]](), set()
    for fixture in (each for each in fixtures if each.round is None):
        pair = frozenset((fixture.a_id, fixture.b_id))
        if fixture.state in UNREPORTED:
            if pair in waiting:
                continue  # A pair's second unreported game keeps no number, and so stays allowed.
            waiting.add(pair)
        meetings[pair] += 1
        fixture.meeting = meetings[pair]
    campaign.results.bulk_update(results, ["log_length"], batch_size=200)
    campaign.fixtures.bulk_update(fixtures, ["log_length", "meeting"], batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_fixture_states"), ("matches", "0001_initial")]

    operations = [migrations.RunPython(fill)]
