import re
from datetime import UTC, datetime

from django.conf import settings
from django.template import Context, Template


def test_with_no_script_a_time_names_the_servers_zone(settings):
    settings.TIME_ZONE = "Europe/Paris"
    moment = Context({"moment": datetime(2030, 7, 1, 23, 30, tzinfo=UTC)})
    assert Template("{% load times %}{{ moment|when }}").render(moment) == (
        '<time datetime="2030-07-02T01:30:00+02:00" data-style="time">2 Jul 2030, 01:30 CEST</time>'
    )


def test_no_template_writes_a_time_in_the_servers_zone_alone():
    pages = list(settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"))
    assert pages
    bare = re.compile(r"(?<!night\.local)\|(date|time)\b")  # A night has its club's own zone.
    assert [p.name for p in pages if bare.search(p.read_text("utf-8"))] == []
