from fractions import Fraction

import pytest
from django.urls import reverse

from battles.engine.analysis.check import crewed
from battles.engine.core.fields import defaults
from battles.engine.core.fleet import NO_FACTION
from battles.engine.core.ruleset import Entrant
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.hosting.heartbeat import beat
from fleet.play.lab.models import Study
from fleet.play.lab.templatetags.lab import percent
from tests.fleet.play.lab.conftest import half_built
from tests.tasks import run_tasks

SOURCE = "come from computer commanders"


def test_a_visitor_gets_the_games_own_odds_for_stock_designs(visit, rules):
    design = Design.objects.stock().filter(game=rules.key).exclude(weapons=[]).last()
    page = visit().get(reverse("lab:odds", args=[rules.key]), {"attacker": design.pk})
    attacker, target = (
        Entrant("a1", "a", crewed(rules, each.snapshot()), NO_FACTION, 1)
        for each in (design, page.context["form"].cleaned_data["target"])
    )
    expected = rules.odds(attacker, 0, target, defaults(rules.situation_fields))
    assert page.context["odds"] == expected
    assert expected.distributions[0].title in page.text


def test_the_odds_page_shows_nothing_of_a_private_design(visit, stranger, pair):
    design = pair.ships.first().design
    Design.objects.filter(pk=design.pk).update(name="Secret weapon")
    page = visit(stranger).get(reverse("lab:odds", args=[pair.game]), {"attacker": design.pk})
    assert page.context["odds"] is None
    assert "Secret weapon" not in page.text


def test_an_unarmed_attacker_is_explained(visit, owner, pair):
    design = pair.ships.first().design
    Design.objects.filter(pk=design.pk).update(weapons=[])
    page = visit(owner).get(reverse("lab:odds", args=[pair.game]), {"attacker": design.pk})
    assert "has no weapons" in page.text


def test_a_forecast_runs_from_its_form_to_its_replays(visit, owner, rules):
    fleet, client = half_built(owner, rules), visit(owner)
    address = f"{reverse('lab:forecast_new')}?a={fleet.pk}"
    form = client.get(address).context["form"]
    fields = [*form, *form.options[-1].form]
    data = {field.html_name: field.value() for field in fields if field.value() is not None}
    data |= {"scenario": rules.scenarios[-1].key, "trials": 6}
    assert data["a"] == fleet.pk != data["b"]
    page = client.post(address, data, follow=True)
    assert "worker is not running" in page.text
    beat()
    assert "Waiting for its turn" in client.get(Study.objects.get().get_absolute_url()).text
    run_tasks()
    study = Study.objects.get()
    page = client.get(study.get_absolute_url())
    assert SOURCE in page.text
    assert "hx-trigger" not in page.text
    for example in study.findings.examples:
        replay = reverse("lab:replay", args=[study.pk, example.seed])
        assert replay in page.text
        assert client.get(replay).status_code == 200
    assert client.get(reverse("lab:replay", args=[study.pk, 7])).status_code == 404


def test_a_bad_forecast_keeps_what_was_typed_and_stores_nothing(visit, owner, pair, any_rules):
    data = {"a": pair.pk, "b": pair.pk, "scenario": any_rules.scenarios[0].key, "trials": 10_001}
    page = visit(owner).post(reverse("lab:forecast_new"), data)
    assert list(page.context["form"].errors) == ["trials"]
    assert 'value="10001"' in page.text
    Fleet.objects.filter(pk=pair.pk).update(points_limit=1)
    assert (
        "over its limit"
        in visit(owner).post(reverse("lab:forecast_new"), data | {"trials": 5}).text
    )
    assert not Study.objects.exists()


def test_one_click_checks_a_design(visit, owner, rules):
    design = Design.objects.stock().filter(game=rules.key).first()
    address = visit(owner).post(reverse("lab:balance", args=[design.pk])).url
    run_tasks()
    page = visit(owner).get(address)
    assert Study.objects.get().findings.price == design.bill.points
    assert SOURCE in page.text


def test_a_full_fleet_is_told_that_nothing_fits(visit, owner, pair):
    Fleet.objects.filter(pk=pair.pk).update(points_limit=pair.appraisal.points)
    assert "0 points left" in visit(owner).post(reverse("lab:fill", args=[pair.pk])).text


def test_a_stranger_finds_nothing(visit, stranger, forecast, pair):
    client, design = visit(stranger), pair.ships.first().design
    replies = [
        client.get(reverse("lab:study", args=[forecast.pk])),
        client.get(reverse("lab:progress", args=[forecast.pk])),
        client.get(reverse("lab:replay", args=[forecast.pk, 1])),
        client.post(reverse("lab:cancel", args=[forecast.pk])),
        client.post(reverse("lab:apply", args=[forecast.pk, 0])),
        client.post(reverse("lab:balance", args=[design.pk])),
        client.post(reverse("lab:fill", args=[pair.pk])),
        client.get(reverse("lab:forecast_new"), {"a": pair.pk}),
    ]
    assert {reply.status_code for reply in replies} == {404}
    form = client.post(reverse("lab:forecast_new"), {"a": pair.pk, "b": pair.pk}).context["form"]
    assert {"a", "b"} <= set(form.errors)
    assert Study.objects.get().running


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0.0%"),
        (Fraction(1, 7776), "<0.1%"),
        (0.375, "37.5%"),
        (0.9999, ">99.9%"),
        (1, "100.0%"),
    ],
)
def test_a_small_chance_is_never_shown_as_none(share, text):
    assert percent(share, 1) == text
