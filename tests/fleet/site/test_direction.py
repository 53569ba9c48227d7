import pytest
from django.http import HttpResponse
from msgspec.structs import replace

from battles.engine.core.direction import isolated
from battles.engine.core.play import fight, prepare
from battles.engine.registry import GAMES
from battles.forms import TextField
from fleet.cards.lettering import printable
from fleet.site.direction import IsolateNamesMiddleware
from tests.fleet.campaigns.club import Club

DAVID, AHMAD = "דוד לוי", "أحمد"


def shown(text):
    """With brackets in place of the invisible isolates."""
    return text.replace("\u2067", "[").replace("\u2069", "]")


@pytest.mark.parametrize(
    "expected",
    [
        "Émile beat Иван 3–1.",
        f"[{DAVID}] beat [{AHMAD}] 3–1. 2 Jan 2027",
        f"[{DAVID}], [{AHMAD}] and Bo",
        f"[{DAVID}] 3–1 [{AHMAD}]",
        f"[{AHMAD}7] (12)",
        "[שלום, עולם]!",
    ],
)
def test_each_name_is_isolated_once(expected):
    text = expected.replace("[", "").replace("]", "")
    assert shown(isolated(text)) == shown(isolated(isolated(text))) == expected


def test_a_name_cannot_reverse_the_words_after_it():
    assert isolated("Bo\u202e beat Al") == "Bo beat Al"


def test_only_the_words_of_a_page_are_touched():
    kept = (
        f'<input data-if="a > b" value="{DAVID}"><textarea>{DAVID}</textarea>'
        f'<script>"{DAVID}"</script><p dir="auto">{DAVID}<br>{AHMAD}</p>'
    )
    page = HttpResponse(f"{kept}<b>&lt;ג&#x27;ו&gt;</b> 2")
    sent = IsolateNamesMiddleware(lambda request: page)(None)
    assert shown(sent.text) == f"{kept}<b>&lt;[ג&#x27;ו]&gt;</b> 2"


def test_the_news_isolates_its_players(organiser, visit):
    club = Club(organiser, players=0)
    david, ahmad = club.guests(DAVID, AHMAD, fleet=None)
    club.play(david, ahmad, david)
    page = visit(organiser).get(club.campaign.get_absolute_url() + "news/")
    assert f"[{DAVID}] beat [{AHMAD}]" in shown(page.text)


def test_a_name_copied_from_a_page_is_the_same_name():
    assert TextField().clean(isolated(DAVID)) == DAVID


def test_a_story_isolates_its_pilots_and_fleets():
    rules = GAMES["eagles"]
    fleets = (replace(fleet, name=DAVID) for fleet in rules.stock.fleets[:2])
    story = rules.tell(fight(prepare(rules, *fleets, scenario="dogfight"), seed=7))
    assert f"[{DAVID}]" in shown(story.beats[-1].text)


def test_paper_isolates_names(monkeypatch):
    monkeypatch.setattr("fleet.cards.lettering._hosts_repertoire", lambda: set(map(ord, DAVID)))
    assert shown(printable(f"\u202e{DAVID} (12)", set())) == f"[{DAVID}] (12)"
