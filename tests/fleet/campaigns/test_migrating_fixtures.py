"""Fixtures as release 1.2.0 stored them each get the one state that says where they had got to."""

from datetime import timedelta

import msgspec
import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from fleet.campaigns.fixtures import ticks
from fleet.campaigns.models import Fixture
from fleet.campaigns.results.drafts import Draft
from fleet.campaigns.season.log import Sortie
from fleet.play.matches.models import Match

RELEASED = [("campaigns", "0006_requisition_and_briefings"), ("matches", "0001_initial")]
NOW, HOUR = timezone.now(), timedelta(hours=1)
SHIP = Sortie(ship="s1", design="Swift", silhouette="dart", names="Sparrow", points=50)


class OldLadder:
    """Writes rows through the release's own models, with a new pair of players for each game."""

    def __init__(self):
        self.model = MigrationLoader(connection).project_state(RELEASED).apps.get_model
        self.campaign = self.model("campaigns.Campaign").objects.create(
            game="eagles", format="ladder"
        )

    def game(self, status="open", *, match=None, result=None, **columns):
        pair = {s: self.campaign.entries.create(guest=s) for s in "ab" if s not in columns}
        game = self.campaign.fixtures.create(status=status, **pair, **columns)
        if match:
            self.model("matches.Match").objects.create(fixture=game, status=match)
        if result:
            game.results.create(campaign=self.campaign, a=game.a, b=game.b, created=NOW, **result)
        return game

    def tick(self, game, **marks):
        """Each mark is like `a_kills=(value, time)`, and is for that side's one ship."""
        stored = {}
        for name, (value, made) in marks.items():
            side, what = name.split("_")
            tag = ticks.tag_of(getattr(game, f"{side}_id"), SHIP)
            mark = {"value": value, "label": name, "version": 1, "phone": "p", "order": 1}
            stored[f"{tag}.{what}"] = mark | {"made": made}
        sheets = self.model("campaigns.Scoresheet").objects
        sheets.create(fixture=game, marks=msgspec.to_builtins(stored))
        return game


def migrate(*target, **options):
    call_command("migrate", *target, verbosity=0, skip_checks=True, **options)


@pytest.fixture
def old(transactional_db):
    migrate("matches", "0003")
    migrate("campaigns", "0008")
    migrate("campaigns", "0007", fake=True)  # There are no rows yet, so there is nothing to undo.
    migrate("campaigns", "0006")
    yield OldLadder()
    migrate()


def test_every_fixture_of_the_release_keeps_its_place_its_ticks_and_its_report(old):
    ship, flown = msgspec.to_builtins(SHIP), {"kind": "engine", "status": "confirmed"}
    told = {
        "told": ["a", "b"],
        "sorties": {"a": [ship | {"kills": 1}], "b": [ship | {"fate": "destroyed"}]},
    }
    games = {
        "first of a pair": (first := old.game(created=NOW - HOUR)),
        "second of a pair": old.game(a=first.b, b=first.a),
        "ticked": old.tick(old.game(), b_lost=(1, NOW)),
        "unticked": old.tick(old.game(), b_lost=(0, NOW)),
        "reported": old.tick(
            old.game("reported", result=told),
            a_kills=(3, NOW - HOUR),
            b_lost=(1, NOW - HOUR),
            a_lost=(1, NOW + HOUR),
        ),
        "disputed": old.game("reported", result={"status": "disputed"}),
        "on offer": old.game(match="waiting"),
        "mid-match": old.game(match="playing", fought=True),
        "mid-match, reported": old.game("reported", match="playing", result=told, fought=True),
        "mid-match, settled": old.game("settled", match="playing", result={"status": "confirmed"}),
        "flown": old.game("settled", match="finished", result=flown, fought=True),
        "flown, void": old.game(match="finished", result=flown | {"status": "void"}, fought=True),
        "fought, void": old.game(result=flown | {"status": "void"}, fought=True),
        "queued": old.game(match="waiting", queued=True),
    }
    migrate()
    now = {name: Fixture.objects.get(pk=game.pk) for name, game in games.items()}

    # A season that is under way is not measured unless its organiser asks.
    entry = now["ticked"].a
    assert (entry.campaign.surcharges, entry.surcharge, entry.surcharges) == (False, None, [])

    def match_of(game):
        return Match.objects.filter(fixture=game).values_list("status", flat=True).first()

    assert {name: (game.state, match_of(game)) for name, game in now.items()} == {
        "first of a pair": ("open", None),
        "second of a pair": ("open", None),
        "ticked": ("table", None),
        "unticked": ("open", None),
        "reported": ("reported", None),
        "disputed": ("disputed", None),
        "on offer": ("open", "waiting"),
        "mid-match": ("browser", "playing"),
        "mid-match, reported": ("browser", "playing"),
        "mid-match, settled": ("settled", None),
        "flown": ("settled", "finished"),
        "flown, void": ("open", None),
        "fought, void": ("open", None),
        "queued": ("engine", None),
    }
    assert sorted(Match.objects.filter(fixture=None).values_list("status", flat=True)) == [
        "finished",
        "finished",
        "playing",
    ]
    assert [name for name, game in now.items() if game.was_fought_by_engine] == ["fought, void"]
    assert (now["first of a pair"].meeting, now["second of a pair"].meeting) == (1, 0)

    set_aside = now["mid-match, reported"].results.get()
    assert (set_aside.status, "set aside" in str(set_aside.trail.get())) == ("void", True)

    # The report has the last word on earlier ticks, and a later tick is still news to it.
    game = now["reported"]
    marks = {mark.label: mark.value for mark in ticks.marks_of(game).values()}
    assert marks == {"a_kills": 1, "b_lost": 1, "a_lost": 1}
    assert Draft(game.campaign, game.sides, game, game.results.get()).unreported == ["a_lost"]
